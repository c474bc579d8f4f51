"""Writes a query's rows to a file. Users' text stays text in each format."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from duckdb.sqltypes import DuckDBPyType

from execlave_reports.atomic import staged
from execlave_reports.engine.database import Connection, named_rows, plain_errors, sql_errors
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.errors import ReportsError
from execlave_reports.jsontext import encode_json

NESTED = ("struct", "map", "list", "array")
INSTANT = "timestamp with time zone"
SHEET_ROWS = 1_048_575


def export(connection: Connection, select: str, path: Path) -> int:
    """Picks the format by the file's suffix, and returns the number of rows."""
    writer = WRITERS.get(path.suffix.lower())
    if writer is None:
        raise ReportsError(f"Cannot tell the format of {path}. End it in {', '.join(WRITERS)}.")
    with staged(path) as built, sql_errors():
        return writer(connection, select, built)


def write_csv(connection: Connection, select: str, path: Path) -> int:
    texts = {"varchar": "inert({}::varchar)", "enum": "inert({}::varchar)", INSTANT: "iso({})"}
    cells = _recast(connection, select, texts | dict.fromkeys(NESTED, "to_json({})"))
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
    from xlsxwriter import Workbook

    casts = dict.fromkeys(NESTED, "to_json({})") | {INSTANT: "{}::timestamp", "blob": "{}::varchar"}
    result = connection.execute(_recast(connection, select, casts | {"uuid": "{}::varchar"}))
    names = [column[0] for column in result.description]
    rows = result.fetchmany(SHEET_ROWS + 1)
    if len(rows) > SHEET_ROWS:
        raise ReportsError(f"A sheet holds at most {SHEET_ROWS:,} rows. Write CSV or Parquet.")
    options = {"nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    with Workbook(path, options | {"constant_memory": True}) as book:
        sheets: dict[str, list[Sequence[object]]] = {
            "Rows": [names, *rows],
            "About": [*(notes or {}).items()],
        }
        for title, lines in ((title, lines) for title, lines in sheets.items() if lines):
            sheet = book.add_worksheet(title)
            # Left to itself, the library turns text into formulas and links.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            sheet.set_column(0, len(lines[0]) - 1, 24)
            for number, line in enumerate(lines):
                is_header = line is names
                sheet.write_row(
                    number, 0, line, book.add_format({"bold": True}) if is_header else None
                )
        book.worksheets()[0].freeze_panes(1, 1)
        book.worksheets()[0].autofilter(0, 0, len(rows), len(names) - 1)
    return len(rows)


WRITERS: dict[str, Callable[[Connection, str, Path], int]] = {
    ".csv": write_csv,
    ".json": write_json,
    ".parquet": write_parquet,
    ".xlsx": write_xlsx,
}


def _recast(connection: Connection, select: str, casts: Mapping[str, str]) -> str:
    """The same rows, with each column of a listed type put through that type's expression."""
    relation = connection.sql(f"select * from ({select}\n)")
    columns: list[tuple[str, DuckDBPyType]] = list(
        zip(map(identifier, relation.columns), relation.types, strict=True)
    )
    cells = (f"{casts.get(kind.id, '{}').format(name)} as {name}" for name, kind in columns)
    return f"select {', '.join(cells)} from ({select}\n)"


def _copy(connection: Connection, select: str, path: Path, options: str) -> int:
    with plain_errors():
        copied = connection.execute(f"copy ({select}\n) to {literal(str(path))} ({options})")
        return int(copied.fetchall()[0][0])
