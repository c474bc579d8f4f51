"""The warehouse file: a plain DuckDB database with the stored tables and documented views."""

from pathlib import Path

import duckdb
import msgspec

from execlave_reports.engine.catalog import catalog, column_notes
from execlave_reports.engine.database import Connection
from execlave_reports.engine.schema import schema_sql
from execlave_reports.engine.sql import literal
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds
from execlave_reports.settings import Settings

CATALOG = "warehouse_file"
FORMAT_VERSION = 1
# Fixed, so that a newer DuckDB here does not write files that other tools cannot open.
STORAGE_VERSION = "v1.2.0"
HELD = ("set lock", "another process", "already attached")


def create(connection: Connection, path: Path) -> None:
    connection.execute(
        f"attach {_name(path)} as {CATALOG} (type duckdb, storage_version '{STORAGE_VERSION}');"
        f"use {CATALOG}; {schema_sql()}"
        f"create table stored.warehouse as select {FORMAT_VERSION} as format, '{{}}' as settings;"
    )
    for name in (*kinds(), "inputs"):
        query = catalog()[name]
        connection.execute(f"create view {name} as {query.sql}")
        connection.execute(f"comment on view {name} is {literal(query.about)}")
        notes = column_notes(query)
        for column in connection.table(name).columns:
            connection.execute(f'comment on column {name}."{column}" is {literal(notes[column])}')
    connection.execute("use memory")


def attach(connection: Connection, path: Path, read_only: bool) -> Settings:
    """Returns the settings that the warehouse remembers.

    It looks before it opens for writing, because that alone can change someone else's database.
    """
    foreign = ReportsError(
        f"{path} is not a warehouse of execlave-reports, or is damaged. "
        "Give one that `load` wrote, or load the exports into a new file."
    )
    newer = ReportsError(f"{path} was written by a newer version. Upgrade execlave-reports.")
    try:
        _attach(connection, path, "read_only")
        about = f"from {CATALOG}.stored.warehouse"
        [(version,)] = connection.execute(f"select format {about}").fetchall()
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise newer
        [(text,)] = connection.execute(f"select settings {about}").fetchall()
        settings = msgspec.json.decode(text, type=Settings)
    except (duckdb.Error, msgspec.DecodeError, TypeError, ValueError) as error:
        raise (newer if "version number" in _reason(error, path) else foreign) from None
    if version != FORMAT_VERSION or _layout(connection, CATALOG) != _layout(connection, "memory"):
        raise foreign
    if not read_only:
        connection.execute(f"detach {CATALOG}")
        _attach(connection, path, "read_write")
    return settings


def log_of(path: Path) -> Path:
    """Where DuckDB keeps what is committed but not yet in the file."""
    return path.with_name(f"{path.name}.wal")


def append(connection: Connection, source: str, target: str) -> None:
    """Copies rows as they were read, and clears what was concluded about copies among them."""
    for table in ("files", "bad_rows", *kinds()):
        connection.execute(f"insert into {target}.stored.{table} from {source}.stored.{table}")
    for kind in kinds():
        connection.execute(
            f"delete from {target}.stored.{kind} where standing = 'merged';"
            f"update {target}.stored.{kind} set standing = null where standing is not null"
        )


def _name(path: Path) -> str:
    return literal(str(path.absolute()))


def _attach(connection: Connection, path: Path, mode: str) -> None:
    try:
        connection.execute(f"attach {_name(path)} as {CATALOG} (type duckdb, {mode})")
    except duckdb.Error as error:
        if any(sign in _reason(error, path) for sign in HELD):
            raise ReportsError(
                f"{path} is open in another program. Close it there, or wait for its load to end."
            ) from None
        if "Permission denied" in _reason(error, path):
            raise ReportsError(f"{path}: Permission denied.") from None
        raise


def _layout(connection: Connection, database: str) -> list[list[tuple[str, str]]]:
    tables = ("files", "bad_rows", "conflicts", "merges", *kinds())
    try:
        empty = (f"from {database}.stored.{table} limit 0" for table in tables)
        return [[(c[0], str(c[1])) for c in connection.execute(sql).description] for sql in empty]
    except duckdb.CatalogException:
        return []


def _reason(error: Exception, path: Path) -> str:
    return str(error).replace(str(path.absolute()), "")
