"""Takes records out of their wrappers, into JSON Lines that keep each one's text and row."""

import json
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Raw

from execlave_reports.engine.database import Connection
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.dialects.declared import Dialect, dialects
from execlave_reports.ingest.formats import json_rows
from execlave_reports.ingest.formats.api_pages import check_whole
from execlave_reports.ingest.formats.csv_files import cell_rows
from execlave_reports.ingest.formats.json_rows import Members, items_of, members_of, unquoted
from execlave_reports.ingest.formats.parquet_files import text_rows
from execlave_reports.ingest.table import PROBLEM, WRAPPER_TIME, Table

MOST_WRAPPERS = 6
TIME_KEY = b', "%s": ' % WRAPPER_TIME.encode()


def unwrap(table: Table, links: Collection[bytes], connection: Connection, scratch: Path) -> Table:
    """Wrappers may nest. `links` are the keys that mark an audit event, which must not change."""
    for _ in range(MOST_WRAPPERS):
        name = _claimed_by(table, connection)
        if name is None:
            break
        dialect = dialects()[name]
        is_mixed = not dialect.fits(table.columns)
        records = (
            record
            for row in json_objects(table, connection)
            for record in (
                [row] if is_mixed and not _fits(row, dialect) else _records(row, dialect, links)
            )
        )
        path = json_rows.write_rows(records, scratch)
        table = Table(
            table.file,
            path,
            "json",
            json_rows.first_keys(path, table.shown),
            table.part,
            table.kind,
            table.is_list,
            (*table.dialects, name),
            declared_total=table.declared_total,
        )
    return table


def _claimed_by(table: Table, connection: Connection) -> str | None:
    """The keys must fit, and lead to something in one of the first rows."""
    fitting = {name: each for name, each in dialects().items() if each.fits(table.columns)}
    if any(each.selects for each in fitting.values()):
        return None
    if not fitting:
        return _among_plain_rows(table, connection)
    first = list(islice(filter(None, json_objects(table, connection)), json_rows.FIRST_ROWS))
    for row in first if any(each.rows for each in fitting.values()) else ():
        with suppress(ValueError, RecursionError):
            check_whole(members_of(row), table.shown)
    claims = [name for name, each in fitting.items() if any(_leads(row, each) for row in first)]
    if len(claims) > 1:
        raise ReportsError(
            f"{table.shown}: its rows are wrapped in two ways, as {' and as '.join(claims)}. "
            "Save each kind of row in a file of its own."
        )
    return next(iter(claims), None)


def _among_plain_rows(table: Table, connection: Connection) -> str | None:
    """A log of requests and answers has wrapped rows between plain ones."""
    for name, each in dialects().items() if table.format == "json" else ():
        if each.record and set(each.requires) <= set(table.columns):
            first = islice(filter(None, json_objects(table, connection)), json_rows.FIRST_ROWS)
            if any(_fits(row, each) and _leads(row, each) for row in first):
                return name
    return None


def _fits(row: bytes, dialect: Dialect) -> bool:
    with suppress(ValueError, RecursionError):
        return dialect.fits(members_of(json_rows.disguised(row)))
    return False


def _leads(row: bytes, dialect: Dialect) -> bool:
    with suppress(ValueError, RecursionError):
        members = msgspec.json.decode(json_rows.disguised(row), type=Members)
        found = _at(members, dialect.record or dialect.rows)
        return found is not None and unquoted(found)[:1] == (b"{" if dialect.record else b"[")
    return False


def json_objects(
    table: Table, connection: Connection, must_be_whole: bool = False
) -> Iterator[bytes]:
    """Each row as a JSON object. A title and a header are blank lines, to keep row numbers."""
    if table.format == "json":
        yield from json_rows.rows_of(table.path, table.shown)
        return
    is_csv = table.format == "csv"
    rows = cell_rows(table) if is_csv else text_rows(connection, table)
    yield from [b""] * (table.first_row - 1)
    for cells in islice(rows, 1 if table.untidied else table.first_row - 1, None):
        filled = {name: cell for name, cell in zip(table.columns, cells, strict=False) if cell}
        if must_be_whole and filled and is_csv and not table.untidied:
            if any(cell.strip() for cell in cells[len(table.columns) :]):
                filled = {PROBLEM: "extra_cells"}
            elif len(cells) < len(table.columns):
                filled = {PROBLEM: "cut_off"}
        yield json.dumps(filled).encode() if filled else b""


def _records(row: bytes, dialect: Dialect, links: Collection[bytes]) -> list[bytes]:
    """A row that is not wrapped as the dialect says goes on as it is, to be judged as a record."""
    try:
        return _taken(row, dialect, links)
    except (ValueError, RecursionError):
        with suppress(ValueError, RecursionError):
            return list(
                map(json_rows.undisguised, _taken(json_rows.disguised(row), dialect, links))
            )
    return [row]


def _taken(row: bytes, dialect: Dialect, links: Collection[bytes]) -> list[bytes]:
    members = members_of(row)
    if (rows := _at(members, dialect.rows)) and (header := _at(members, dialect.header)):
        return _zipped(header, rows)
    found = _at(members, dialect.record)
    if found is None:
        return [b"" if dialect.closing in members else row]
    record = unquoted(found)
    if not record.startswith(b"{"):
        return [row]
    time = _at(members, dialect.time) or members.get(WRAPPER_TIME)
    if time and record.endswith(b"}") and b'"' in record and not any(k in record for k in links):
        return [b"".join((record[:-1], TIME_KEY, time, b"}"))]
    return [record]


def _at(members: Members, pointer: str | None) -> Raw | None:
    if pointer is None:
        return None
    key, _, rest = pointer[1:].partition("/")
    found = members.get(key) or next((v for k, v in members.items() if k.lower() == key), None)
    return _at(members_of(found), f"/{rest}") if found and rest else found


def _zipped(header: Raw, rows: Raw) -> list[bytes]:
    columns = msgspec.json.decode(header, type=list[str | dict[str, object]])
    keys = [json.dumps(c if isinstance(c, str) else c.get("name")).encode() for c in columns]
    return [
        b"{%s}" % b",".join(map(b":".join, zip(keys, items_of(row), strict=True)))
        for row in items_of(rows)
    ]
