"""Reads JSON Lines with DuckDB. A first pass finds every key of every row, so none is missed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import duckdb

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import identifier, literal, sql_file
from execlave_reports.ingest.formats.json_tidy import tidy_json
from execlave_reports.ingest.formats.scans import has_lines, path_list
from execlave_reports.ingest.limits import MB, NESTING
from execlave_reports.ingest.table import PROBLEM, Scan, Table

USUAL_ROW_BYTES = 16 * MB


def survey_json(connection: Connection, tables: Sequence[Table], scratch: Path) -> list[Table]:
    """The tables with all their columns, the irregular ones as tidied copies."""
    try:
        done, irregular = _survey(connection, tables)
    except duckdb.InvalidInputException:  # a row longer than usual
        done, irregular = [], [(table, False) for table in tables]
    # A line's repeated keys show only once the line can be parsed, hence a second round.
    for _ in range(2):
        tidied = [tidy_json(table, scratch, check_keys) for table, check_keys in irregular]
        regular, irregular = _survey(connection, tidied)
        done += [*regular, *(table for table, repeats in irregular if not repeats)]
        irregular = [(table, True) for table, repeats in irregular if repeats]
    return [*done, *(table for table, _ in irregular)]


def scan_json(tables: Sequence[Table]) -> Scan:
    keys = list({key.lower(): key for table in tables for key in table.columns}.values())
    columns = ", ".join(f"{literal(key)}: 'varchar'" for key in [*keys, PROBLEM])
    options = f"{json_options(tables)}, case_insensitive_keys = true, columns = {{{columns}}}"
    source = f"(select file_index, * from read_json({options}))"
    return Scan(source, {key: [identifier(key)] for key in keys}, identifier(PROBLEM))


def json_options(tables: Sequence[Table]) -> str:
    longest = max(USUAL_ROW_BYTES, *(table.longest_row + 2 for table in tables))
    return (
        f"{path_list(tables)}, format = 'newline_delimited', compression = 'uncompressed', "
        f"maximum_object_size = {longest}"
    )


def _survey(
    connection: Connection, tables: Sequence[Table]
) -> tuple[list[Table], list[tuple[Table, bool]]]:
    """The regular tables, and the others, each with whether a row of it repeats a key."""
    if not tables:
        return [], []
    source = f"read_json_objects({json_options(tables)}, ignore_errors = true)"
    sql = sql_file("staging/survey_json").format(source=source, nesting=NESTING)
    shapes = {index: shape for index, *shape in connection.execute(sql).fetchall()}
    regular, irregular = [], []
    for index, table in enumerate(tables):
        keys, rows, size, is_odd, has_repeated_keys = shapes.get(index, ((), 0, 0, True, False))
        table = replace(table, columns=tuple(key for key in keys if key != PROBLEM))
        if is_odd or has_repeated_keys or not has_lines(table.path, rows, size):
            irregular.append((table, has_repeated_keys))
        else:
            regular.append(table)
    return regular, irregular
