"""What the lanes work with: the database to fill, and each table with the way it is read."""

from collections.abc import Iterator
from dataclasses import dataclass

import duckdb

from execlave_reports import progress
from execlave_reports.engine.database import Connection, Database
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.table import Table
from execlave_reports.settings import Settings


@dataclass(frozen=True)
class Bench:
    database: Database
    connection: Connection
    settings: Settings
    names: Names
    file_ids: Iterator[int]

    def accepts(self, kind: str, insert: str) -> bool:
        """Runs a statement that may fail, and then stores nothing."""
        try:
            with progress.watching(f"Reading {kind}", self.connection.query_progress):
                self.connection.execute(insert)
        except (duckdb.InterruptException, duckdb.OutOfMemoryException):
            raise
        except duckdb.Error:
            return False
        return True

    def forget(self, kind: str, readings: "list[Reading]") -> None:
        """Takes the tables' rows out again, before another try."""
        ids = ", ".join(str(reading.file_id) for reading in readings)
        self.connection.execute(
            f"delete from stored.{kind} where file_id in ({ids});"
            f"delete from row_problems where file_id in ({ids})"
        )


@dataclass(frozen=True)
class Reading:
    file_id: int
    table: Table
    kind: str | None
    date_order: str = "unknown"
    decimal_mark: str = "likely_point"

    @property
    def conventions(self) -> dict[str, str]:
        return {"date_order": self.date_order, "decimal_mark": self.decimal_mark}
