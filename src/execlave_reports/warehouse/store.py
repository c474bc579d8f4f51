"""The warehouse file: a plain DuckDB database with the stored tables and documented views."""

from pathlib import Path

import duckdb

from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds
from execlave_reports.warehouse.catalog import catalog, column_notes
from execlave_reports.warehouse.database import Connection
from execlave_reports.warehouse.schema import schema_sql
from execlave_reports.warehouse.sql import literal

CATALOG = "warehouse_file"
FORMAT_VERSION = 1
# Fixed, so that a newer DuckDB here does not write files that other tools cannot open.
STORAGE_VERSION = "v1.2.0"


def create(connection: Connection, path: Path) -> None:
    connection.execute(
        f"attach {_name(path)} as {CATALOG} (storage_version '{STORAGE_VERSION}'); use {CATALOG};"
        f"{schema_sql()}"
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


def attach(connection: Connection, path: Path, read_only: bool) -> None:
    foreign = ReportsError(
        f"{path} is not a warehouse of execlave-reports, or is damaged. "
        "Give one that `load` wrote, or load the exports into a new file."
    )
    newer = ReportsError(f"{path} was written by a newer version. Upgrade execlave-reports.")
    try:
        mode = "read_only" if read_only else "read_write"
        connection.execute(f"attach {_name(path)} as {CATALOG} (type duckdb, {mode})")
        [(version,)] = connection.execute(
            f"select format from {CATALOG}.stored.warehouse"
        ).fetchall()
    except (duckdb.Error, ValueError) as error:
        if any(sign in str(error) for sign in ("lock", "another process", "already attached")):
            raise ReportsError(
                f"{path} is open in another program. Close it there, or wait for its load to end."
            ) from None
        raise (newer if "version number" in str(error) else foreign) from None
    if version != FORMAT_VERSION:
        raise newer if isinstance(version, int) and version > FORMAT_VERSION else foreign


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
