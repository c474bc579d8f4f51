"""Writes a query's rows to a file. Users' text stays text in each format."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from duckdb.sqltypes import DuckDBPyType

from execlave_reports.atomic import staged
from execlave_reports.engine.database import Connection, named_rows, plain_errors, sql_errors
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.engine.workbook import write_workbook
from execlave_reports.errors import ReportsError
from execlave_reports.jsontext import encode_json

NESTED = ("struct", "map", "list", "array")
INSTANT = "timestamp with time zone"
TEXTS = ("varchar", "enum", "blob", "union", "variant")
SHEET_ROWS, SHEET_COLUMNS = 1_048_575, 16_384


def export(connection: Connection, select: str, path: Path) -> int:
    """Picks the format by the file's suffix, and returns the number of rows."""
    writer = WRITERS.get(path.suffix.lower())
    if writer is None:
        raise ReportsError(f"Cannot tell the format of {path}. End it in {', '.join(WRITERS)}.")
    with staged(path) as built, sql_errors():
        return writer(connection, select, built)


def write_csv(connection: Connection, select: str, path: Path) -> int:
    casts = dict.fromkeys(TEXTS, "inert({}::varchar)") | {INSTANT: "iso({})"}
    casts |= dict.fromkeys(NESTED, "inert(to_json({})::varchar)")
    cells = _recast(connection, select, casts, partial(_inert, connection))
    options = "format csv, compression 'none', timestampformat '%Y-%m-%dT%H:%M:%S.%gZ'"
    return _copy(connection, cells, path, options)


def write_parquet(connection: Connection, select: str, path: Path) -> int:
    return _copy(connection, select, path, "format parquet")


def write_json(connection: Connection, select: str, path: Path) -> int:
    rows = json_rows(connection, select)
    path.write_bytes(encode_json(rows))
    return len(rows)


def json_rows(connection: Connection, select: str) -> list[dict[str, object]]:
    return named_rows(connection.execute(_recast(connection, select, {INSTANT: "iso({})"})))


def write_xlsx(
    connection: Connection, select: str, path: Path, notes: Mapping[str, object] | None = None
) -> int:
    """`notes` go on a second sheet."""
    casts = dict.fromkeys(NESTED, "to_json({})") | {INSTANT: "{}::timestamp", "blob": "{}::varchar"}
    result = connection.execute(_recast(connection, select, casts | {"uuid": "{}::varchar"}))
    names = [column[0] for column in result.description]
    rows = result.fetchmany(SHEET_ROWS + 1)
    if len(rows) > SHEET_ROWS or len(names) > SHEET_COLUMNS:
        raise ReportsError(
            f"A sheet holds at most {SHEET_ROWS:,} rows and {SHEET_COLUMNS:,} columns. "
            "Write CSV or Parquet."
        )
    write_workbook(path, names, rows, notes or {})
    return len(rows)


WRITERS: dict[str, Callable[[Connection, str, Path], int]] = {
    ".csv": write_csv,
    ".json": write_json,
    ".parquet": write_parquet,
    ".xlsx": write_xlsx,
}


def _recast(
    connection: Connection,
    select: str,
    casts: Mapping[str, str],
    header: Callable[[str], str] = str,
) -> str:
    """The same rows, with each column of a listed type put through that type's expression."""
    relation = connection.sql(f"select * from ({select}\n)")
    columns: list[tuple[str, DuckDBPyType]] = list(
        zip(relation.columns, relation.types, strict=True)
    )
    cells = (
        f"{casts.get(kind.id, '{}').format(identifier(name))} as {identifier(header(name))}"
        for name, kind in columns
    )
    return f"select {', '.join(cells)} from ({select}\n)"


def _inert(connection: Connection, name: str) -> str:
    if name.isidentifier():
        return name
    return str(connection.execute(f"select inert({literal(name)})").fetchall()[0][0])


def _copy(connection: Connection, select: str, path: Path, options: str) -> int:
    with plain_errors():
        copied = connection.execute(f"copy ({select}\n) to {literal(str(path))} ({options})")
        return int(copied.fetchall()[0][0])
