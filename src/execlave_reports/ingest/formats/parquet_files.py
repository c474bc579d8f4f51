"""Reads Parquet, with each column as the text that the other formats would hold."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import duckdb

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import identifier
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.scans import path_list
from execlave_reports.ingest.table import EMPTY, PROBLEM, File, Scan, Table

AS_TEXT = {
    **dict.fromkeys(("struct", "map", "list", "array", "variant"), "to_json({})::varchar"),
    "timestamp with time zone": "{}::timestamp::varchar",
    "blob": "decode({})",
}


def open_parquet(file: File, path: Path, connection: Connection) -> Table:
    table = Table(file, path, "parquet", kind=file.kind)
    try:
        relation = connection.sql(f"from read_parquet({path_list([table])})")
    except duckdb.Error:
        raise ReportsError(
            f"{file.path} is a damaged or cut-off Parquet file. Export it again."
        ) from None
    types = (f"{sql_type.id}:{sql_type}" for sql_type in relation.types)
    return replace(table, columns=tuple(relation.columns), types=tuple(types))


def hides_index(table: Table) -> bool:
    """A column of this name takes the place of DuckDB's own, so the table is read alone."""
    return table.format == "parquet" and "file_index" in map(str.lower, table.columns)


def scan_parquet(tables: Sequence[Table]) -> Scan:
    columns, types = tables[0].columns, (kind.partition(":")[0] for kind in tables[0].types)
    texts = (
        f"{AS_TEXT.get(sql_type, '{}::varchar').format(identifier(column))} as c{number}"
        for number, (column, sql_type) in enumerate(zip(columns, types, strict=True))
    )
    is_empty = " and ".join(f"{identifier(column)} is null" for column in columns)
    problem = identifier(PROBLEM) if PROBLEM in columns else f"if({is_empty}, '{EMPTY}', null)"
    source = (
        f"(select {'0 as ' if hides_index(tables[0]) else ''}file_index, {', '.join(texts)}, "
        f"{problem} as row_problem "
        f"from read_parquet({path_list(tables)}))"
    )
    return Scan(source, {column: [f"c{n}"] for n, column in enumerate(columns)}, "row_problem")


def text_rows(connection: Connection, table: Table) -> Iterator[Sequence[str]]:
    with connection.cursor() as cursor:
        cursor.execute(
            f"select * exclude (file_index, row_problem) from {scan_parquet([table]).source}"
        )
        while batch := cursor.fetchmany(2048):
            yield from batch
