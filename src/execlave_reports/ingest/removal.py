"""Takes files out of a warehouse: all of them, or none."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from execlave_reports.engine.database import Connection, Database, plain_errors
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.settle import settle
from execlave_reports.warehouse import store
from execlave_reports.warehouse.holdings import Holding, holdings, meant_by
from execlave_reports.warehouse.layout import declared
from execlave_reports.warehouse.migrations import migrate


@dataclass(frozen=True)
class Removed:
    files: list[dict[str, str | None]]  # the `name` and `sha256` of each
    rejected: int  # bad rows and conflicts in the files that are left
    log: Path | None  # where the change is, if the file itself had no room for it


def remove_files(names: Sequence[str], warehouse: Path) -> Removed:
    if not names:
        raise ReportsError("Give the name or digest of a file to remove.")
    if not warehouse.is_file():
        raise ReportsError(f"There is no warehouse {warehouse}. Give one that `load` wrote.")
    with plain_errors(), closing(Database()) as database:
        connection = database.connect()
        store.attach(connection, warehouse, read_only=False)
        with store.changing(connection):
            migrate(connection, store.CATALOG)
            held = holdings(connection)
            gone = [each for name in names for each in meant_by(name, held, warehouse)]
            _delete(connection, gone)
            store.unsettle(connection, store.CATALOG)
            settle(connection)
            [(rejected,)] = connection.execute("select sum(rejected) from stored.files").fetchall()
    files = dict.fromkeys((each.file, each.sha256) for each in gone)
    listed = [{"name": name, "sha256": digest or None} for name, digest in files]
    return Removed(listed, rejected or 0, store.log_left(warehouse))


def _delete(connection: Connection, gone: Sequence[Holding]) -> None:
    file_ids = [each.file_id for each in gone if each.file_id is not None]
    for table, columns in declared(connection).items():
        if "file_id" in dict(columns):
            connection.execute(
                f"delete from stored.{table} where file_id in (select unnest(?::integer[]))",
                [file_ids],
            )
    for each in (each for each in gone if each.file_id is None):
        connection.execute(
            "delete from stored.passed_over where name = ? and coalesce(sha256, '') = ?",
            [each.file, each.sha256],
        )
    if not holdings(connection):  # no file is left that was read with them
        connection.execute("update stored.warehouse set settings = '{}'")
