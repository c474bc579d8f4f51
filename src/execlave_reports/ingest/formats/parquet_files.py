"""Reads Parquet, with each column as the text that the other formats would hold."""

from collections.abc import Sequence
from pathlib import Path

import duckdb

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import identifier
from execlave_reports.ingest.sources.discover import SourceFile
from execlave_reports.ingest.table import EMPTY, NotRecordsError, Scan, Table, path_list

AS_TEXT = {
    **dict.fromkeys(("struct", "map", "list", "array", "variant"), "to_json({})::varchar"),
    **dict.fromkeys(("double", "float"), r"regexp_replace({}::varchar, '\.0$', '')"),
    "timestamp with time zone": "{}::timestamp::varchar",
    "blob": "decode({})",
}


def open_parquet(file: SourceFile, path: Path, connection: Connection) -> Table:
    table = Table(file, path, scan_parquet, kind=file.kind)
    try:
        relation = connection.sql(f"from read_parquet({path_list([table])})")
    except duckdb.Error:
        raise NotRecordsError(
            f"{file.path} is a damaged or cut-off Parquet file. Export it again."
        ) from None
    table.columns = tuple(relation.columns)
    table.layout = (table.columns, *(sql_type.id for sql_type in relation.types))
    if _hides_index(table):
        table.layout = (path, *table.layout[1:])  # so that it is read alone
    return table


def _hides_index(table: Table) -> bool:
    """A column of this name takes the place of DuckDB's own."""
    return "file_index" in map(str.lower, table.columns)


def scan_parquet(tables: Sequence[Table]) -> Scan:
    columns, types = tables[0].columns, tables[0].layout[1:]
    texts = (
        f"{AS_TEXT.get(str(sql_type), '{}::varchar').format(identifier(column))} as c{number}"
        for number, (column, sql_type) in enumerate(zip(columns, types, strict=True))
    )
    is_empty = " and ".join(f"{identifier(column)} is null" for column in columns)
    source = (
        f"(select {'0 as ' if _hides_index(tables[0]) else ''}file_index, {', '.join(texts)}, "
        f"if({is_empty}, '{EMPTY}', null) as row_problem "
        f"from read_parquet({path_list(tables)}))"
    )
    return Scan(source, {column: [f"c{n}"] for n, column in enumerate(columns)}, "row_problem")
