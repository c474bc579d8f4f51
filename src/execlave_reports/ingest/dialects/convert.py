"""Converters: dialects whose records a select makes, as tables with a kind's own fields.

A select reads `{source}`, which has the dialect's columns and `problem`. It keeps the order of
rows, so it has no join. It gives the kind's fields and `problem`, and for spans `result`, the text
that a tool returned. The first may give `belongs_to`: another kind, or a name to pass over.
`attributes.py` fills in `{dimensions}`.
"""

from dataclasses import replace
from pathlib import Path

import duckdb

from execlave_reports import progress
from execlave_reports.engine.database import Connection, scratch_file
from execlave_reports.engine.sql import identifier, literal, pattern, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.dialects.attributes import with_dimensions
from execlave_reports.ingest.dialects.declared import Dialect, dialects
from execlave_reports.ingest.dialects.results import with_results_read
from execlave_reports.ingest.dialects.unwrap import json_objects
from execlave_reports.ingest.formats.json_lines import json_options
from execlave_reports.ingest.formats.json_rows import write_rows
from execlave_reports.ingest.formats.json_tidy import tidy_json
from execlave_reports.ingest.formats.parquet_files import open_parquet
from execlave_reports.ingest.ledger import Entry, passed_over
from execlave_reports.ingest.table import EMPTY, PROBLEM, Table
from execlave_reports.settings import Settings

UNREADABLE = (duckdb.InvalidInputException, duckdb.ConversionException)


def convert(
    table: Table, settings: Settings, connection: Connection, scratch: Path
) -> list[Table | Entry]:
    """A table that no converter claims, or that the user calls another kind, goes on as it is."""
    for name in (d.unread for d in dialects().values() if d.unread and d.fits(table.columns)):
        return [_unread(table, name, table.part)]
    claims = [name for name, d in dialects().items() if d.selects and d.fits(table.columns)]
    if not claims or table.file.kind not in (None, *dialects()[claims[0]].selects):
        return [table]
    dialect, table = dialects()[claims[0]], replace(table, dialects=(*table.dialects, claims[0]))
    for name in ("result_macros", *dialect.macros):
        connection.execute(sql_file(f"dialects/{name}"))
    if table.format != "json":
        rows = json_objects(table, connection, must_be_whole=True)
        table = replace(table, path=write_rows(rows, scratch))
    converter = _Converter(dialect, settings, connection, scratch)
    try:
        try:
            return converter.tables(table)
        except UNREADABLE:
            return converter.tables(tidy_json(table, scratch, check_keys=False))
    except UNREADABLE:  # DuckDB's own message may quote a row, and so a prompt
        raise ReportsError(
            f"{table.shown}: a field is given twice, or has another form than in this kind of "
            f"file: {dialect.about} Export it again."
        ) from None


class _Converter:
    def __init__(
        self, dialect: Dialect, settings: Settings, connection: Connection, scratch: Path
    ) -> None:
        self._dialect, self._settings = dialect, settings
        self._connection, self._scratch = connection, scratch

    def tables(self, table: Table) -> list[Table | Entry]:
        own_kind = next(iter(self._dialect.selects))
        own = self._select(table, own_kind)
        owners = self._owners(own)
        others = sorted(filter(None, owners))
        made: list[Table | Entry] = []
        if None in owners or not others:
            kept = f"from {_parquet(own)} where belongs_to is null"
            made.append(self._saved(table, own_kind, kept) if others else own)
        for name in others:
            part = f"{table.part} {name}".strip() if owners[1:] else table.part
            if name in self._dialect.selects:
                made.append(replace(self._select(table, name), part=part))
            else:
                made.append(_unread(table, name, part))
        return made

    def _owners(self, table: Table) -> list[str | None]:
        if "belongs_to" not in table.columns:
            return [None]
        distinct = self._connection.execute(f"select distinct belongs_to from {_parquet(table)}")
        return [owner for (owner,) in distinct.fetchall()]

    def _select(self, table: Table, kind: str) -> Table:
        sql = sql_file(f"dialects/{self._dialect.selects[kind]}").strip().removesuffix(";")
        sql = sql.replace("{source}", self._source(table))
        sql = with_dimensions(sql, self._settings.dimensions, self._dialect.places)
        sql = with_results_read(sql, self._settings.tools) if kind == "spans" else sql
        named = f"select * rename (problem as {identifier(PROBLEM)}) from ({sql}\n)"
        return self._saved(table, kind, named)

    def _source(self, table: Table) -> str:
        if not self._dialect.columns:
            return (
                f"(select json as record, json ->> {literal(PROBLEM)} as problem "
                f"from read_json_objects({json_options([table])}) "
                f"where problem is distinct from '{EMPTY}')"
            )
        types = {**self._dialect.columns, PROBLEM: "varchar"}
        columns = ", ".join(f"{literal(key)}: {literal(shape)}" for key, shape in types.items())
        for name, shape in self._dialect.shapes.items():
            columns = columns.replace(f"{{{name}}}", shape)
        return (
            f"(select * rename ({identifier(PROBLEM)} as problem) "
            f"from read_json({json_options([table])}, records = true, columns = {{{columns}}}) "
            f"where {identifier(PROBLEM)} is distinct from '{EMPTY}')"
        )

    def _saved(self, table: Table, kind: str, select: str) -> Table:
        path = scratch_file(self._scratch)
        options = "format parquet, compression uncompressed, row_group_size 30720"
        with progress.watching(f"Converting {kind}", self._connection.query_progress):
            self._connection.execute(f"copy ({select}) to {literal(str(path))} ({options})")
        saved = open_parquet(table.file, path, self._connection)
        return replace(
            saved,
            part=table.part,
            kind=kind,
            dialects=table.dialects,
            declared_total=table.declared_total,
        )


def _unread(table: Table, name: str, part: str) -> Entry:
    message = f"{table.shown} holds {name}, which are not read. Export the traces."
    return passed_over(table.file, name, part, message=message)


def _parquet(table: Table) -> str:
    return f"read_parquet({literal(pattern(table.path))}, hive_partitioning = false)"
