"""The warehouse file: a plain DuckDB database with the stored tables and documented views."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb
import msgspec

from execlave_reports.engine.database import Connection
from execlave_reports.engine.schema import schema_sql
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds
from execlave_reports.settings import Settings
from execlave_reports.warehouse.counts import check_counts
from execlave_reports.warehouse.layout import declared, layout_of, write_views
from execlave_reports.warehouse.migrations import FORMAT_VERSION, format_of, has_layout, migrate

CATALOG = "warehouse_file"
# Fixed, so that a newer DuckDB here does not write files that other tools cannot open.
STORAGE_VERSION = "v1.2.0"
HELD = ("set lock", "another process", "already attached")
CONCLUSIONS = ("conflicts", "merges")  # tables that are worked out again after every load


def create(connection: Connection, path: Path) -> None:
    connection.execute(
        f"attach {_name(path)} as {CATALOG} (type duckdb, storage_version '{STORAGE_VERSION}');"
        f"use {CATALOG}; {schema_sql()}"
        f"create table stored.warehouse as select {FORMAT_VERSION} as format, '{{}}' as settings;"
    )
    write_views(connection, CATALOG)
    connection.execute("use memory")


def attach(connection: Connection, path: Path, read_only: bool) -> Settings:
    """Returns the settings that the warehouse remembers.

    It looks before it opens for writing, because that alone can change someone else's database.
    A file of an earlier format is read through a migrated copy, and migrated itself by `append`.
    """
    foreign = ReportsError(
        f"{path} is not a warehouse of execlave-reports, or is damaged. "
        "Give one that `load` wrote, or load the exports into a new file."
    )
    newer = ReportsError(f"{path} was written by a newer version. Upgrade execlave-reports.")
    try:
        _attach(connection, path, "read_only")
        version = format_of(connection, CATALOG)
        if version > FORMAT_VERSION:
            raise newer
        [(text,)] = connection.execute(
            f"select settings from {CATALOG}.stored.warehouse"
        ).fetchall()
        settings = msgspec.json.decode(text, type=Settings)
    except (duckdb.Error, msgspec.DecodeError, TypeError, ValueError) as error:
        raise (newer if "version number" in _reason(error, path) else foreign) from None
    if not has_layout(connection, CATALOG, version):
        raise foreign
    check_counts(connection, CATALOG, path)
    if not read_only:
        connection.execute(f"detach {CATALOG}")
        _attach(connection, path, "read_write")
    elif version < FORMAT_VERSION:
        _replace_with_copy(connection)
    return settings


def log_of(path: Path) -> Path:
    """Where DuckDB keeps what is committed but not yet in the file."""
    return path.with_name(f"{path.name}.wal")


def log_left(path: Path) -> Path | None:
    return log_of(path) if log_of(path).exists() else None


@contextmanager
def changing(connection: Connection) -> Iterator[None]:
    """One transaction on the file. After an error, closing the database undoes it."""
    # The commit must be the one step that decides, so no checkpoint may ride on it.
    connection.execute(f"use {CATALOG}; set checkpoint_threshold = '1TB'; begin")
    yield
    connection.execute("commit")
    with suppress(duckdb.Error):  # the change is safe in the log, which the next use folds in
        connection.execute("checkpoint")


def append(connection: Connection, source: str, target: str) -> None:
    """Copies rows as they were read, and clears what was concluded about copies among them.

    A file of an earlier format is migrated here, so that a load that fails leaves it as it was.
    """
    if target == CATALOG:
        migrate(connection, target)
    for table in (table for table in declared(connection) if table not in CONCLUSIONS):
        connection.execute(f"insert into {target}.stored.{table} from {source}.stored.{table}")
    unsettle(connection, target)


def unsettle(connection: Connection, target: str) -> None:
    """Leaves the rows as they were read."""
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


def _replace_with_copy(connection: Connection) -> None:
    """The copy is in memory, and goes to the temporary folder when that runs short."""
    connection.execute("attach ':memory:' as warehouse_copy; create schema warehouse_copy.stored")
    for table in layout_of(connection, CATALOG):
        name = f"stored.{identifier(table)}"
        connection.execute(f"create table warehouse_copy.{name} as from {CATALOG}.{name}")
    connection.execute(f"detach {CATALOG}; alter database warehouse_copy set alias to {CATALOG}")
    migrate(connection, CATALOG)


def _reason(error: Exception, path: Path) -> str:
    return str(error).replace(str(path.absolute()), "")
