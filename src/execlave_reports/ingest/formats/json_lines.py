"""Reads JSON Lines with DuckDB. A first pass finds every key of every row, so none is missed."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

import duckdb

from execlave_reports.engine.database import Connection, scratch_file
from execlave_reports.engine.sql import identifier, literal, sql_file
from execlave_reports.ingest.formats.json_tidy import tidy_json
from execlave_reports.ingest.limits import MB, NESTING
from execlave_reports.ingest.table import PROBLEM, Scan, Table, path_list

USUAL_ROW_BYTES = 16 * MB
SPLUNK = ("splunk",)
SPLUNK_KEYS = {"event", "time", "host", "source", "sourcetype", "index", "fields"}


def survey_json(connection: Connection, tables: list[Table], scratch: Path) -> None:
    """Fills in each table's columns, and points irregular tables at a tidied copy."""
    if not tables:
        return
    try:
        irregular = _survey(connection, tables)
    except duckdb.InvalidInputException:  # a row longer than usual
        irregular = [(table, False) for table in tables]
    # A line's repeated keys show only once the line can be parsed, hence a second round.
    for _ in range(2):
        for table, has_repeated_keys in irregular:
            tidy_json(table, scratch_file(scratch), has_repeated_keys)
        again = _survey(connection, [table for table, _ in irregular])
        irregular = [(table, True) for table, has_repeated_keys in again if has_repeated_keys]
    wrapped = [table for table in tables if is_splunk(table.columns)]
    _survey(connection, wrapped, record="json ->> 'event'")
    for table in wrapped:
        table.layout = SPLUNK
        table.has_envelope_time = True


def scan_json(tables: Sequence[Table]) -> Scan:
    keys = list({key.lower(): key for table in tables for key in table.columns}.values())
    if tables[0].layout == SPLUNK:
        pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in _all_keys(tables)]
        events = _read_json(tables, ["event", "time"])
        values = f"try(json_extract_string(event, [{', '.join(map(literal, pointers))}]))"
        source = f"(select *, {values} as cells from {events})"
        cells = {key: [f"cells[{n}]"] for n, key in enumerate(_all_keys(tables), 1)}
        return Scan(source, cells, identifier(PROBLEM), envelope_time='"time"')
    return Scan(_read_json(tables, keys), {k: [identifier(k)] for k in keys}, identifier(PROBLEM))


def read_objects(tables: Sequence[Table]) -> str:
    return f"read_json_objects({_options(tables)}, ignore_errors = true)"


def _all_keys(tables: Sequence[Table]) -> list[str]:
    return list(dict.fromkeys(key for table in tables for key in table.columns))


def _read_json(tables: Sequence[Table], keys: list[str]) -> str:
    columns = ", ".join(f"{literal(key)}: 'varchar'" for key in [*keys, PROBLEM])
    options = f"{_options(tables)}, case_insensitive_keys = true, columns = {{{columns}}}"
    return f"(select file_index, * from read_json({options}))"


def _options(tables: Sequence[Table]) -> str:
    longest = max(USUAL_ROW_BYTES, *(table.longest_row + 2 for table in tables))
    return (
        f"{path_list(tables)}, format = 'newline_delimited', compression = 'uncompressed', "
        f"maximum_object_size = {longest}"
    )


def is_splunk(given: Iterable[str]) -> bool:
    keys = {key.lower() for key in given}
    return "event" in keys and len(keys & SPLUNK_KEYS) > len(keys - SPLUNK_KEYS)


def _survey(
    connection: Connection, tables: list[Table], record: str = "json"
) -> list[tuple[Table, bool]]:
    """Returns the tables that need tidying, and whether a row of each repeats a key."""
    if not tables:
        return []
    sql = sql_file("staging/survey_json").format(
        source=read_objects(tables), record=record, nesting=NESTING
    )
    irregular = []
    for index, keys, rows, size, is_odd, has_repeated_keys in connection.execute(sql).fetchall():
        table = tables[index]
        table.columns = tuple(key for key in keys if key != PROBLEM)
        if is_odd or has_repeated_keys or not has_one_row_per_line(table.path, rows, size):
            irregular.append((table, has_repeated_keys))
    return irregular


def has_one_row_per_line(path: Path, rows: int, size: int = 0) -> bool:
    """DuckDB skips blank lines, which would shift row numbers. The sizes show if there are any."""
    with path.open("rb") as stream:
        end = stream.seek(0, 2)
        stream.seek(max(0, end - 4096))
        tail = stream.read()
        padding = tail[len(tail.rstrip()) :]
        if end - len(padding) == size + rows - 1:
            return True
        stream.seek(0)
        line_ends = sum(chunk.count(b"\n") for chunk in iter(partial(stream.read, MB), b""))
    return line_ends - padding.count(b"\n") == rows - 1
