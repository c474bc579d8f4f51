"""Stages one kind's tables. Clean files take one pass; others take the further ones they need."""

from collections import defaultdict
from collections.abc import Sequence

import duckdb

from execlave_reports import progress
from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.csv_files import scan_csv
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.stage.staging import Staging
from execlave_reports.ingest.table import Table
from execlave_reports.kinds import Kind
from execlave_reports.settings import Input


class KindStager:
    def __init__(self, connection: Connection, kind: Kind, names: Names, settings: Input) -> None:
        self._connection = connection
        self._kind = kind
        self._names = names
        self._settings = settings

    def stage(self, tables: list[Table]) -> None:
        for table in tables:
            table.conventions = {
                "date_order": self._settings.date_order or "unknown",
                "decimal_mark": self._first_mark(table),
            }
        self._insert(tables)
        if self._learn_conventions(tables):
            self._connection.execute(f"delete from stored.{self._kind.name}")
            self._insert(tables)
        for step in ("number_rows", "set_aside"):
            self._connection.execute(sql_file(f"staging/{step}").format(kind=self._kind.name))

    def _first_mark(self, table: Table) -> str:
        mark = self._settings.decimal_mark
        # A number in JSON or Parquet has a point, whatever the settings say of typed text.
        if mark is None or (mark == "comma" and table.scan is not scan_csv):
            return "unknown" if table.is_regional else "likely_point"
        return mark

    def _stagings(self, tables: list[Table]) -> list[Staging]:
        groups = defaultdict(list)
        for table in tables:
            groups[table.scan, table.layout, *table.conventions.values()].append(table)
        return [
            Staging(self._kind, group, self._names, self._settings) for group in groups.values()
        ]

    def _insert(self, tables: list[Table]) -> None:
        for staging in self._stagings(tables):
            try:
                with progress.watching(
                    f"Reading {self._kind.name}", self._connection.query_progress
                ):
                    if _are_many_and_small(staging.tables):
                        self._connection.execute(staging.gather())
                    self._connection.execute(f"{staging.insert()}; drop table if exists gathered")
            except (duckdb.InterruptException, duckdb.OutOfMemoryException):
                raise
            except duckdb.Error as error:
                self._tidy(staging.tables, error)
                self._insert(list(staging.tables))

    @staticmethod
    def _tidy(tables: Sequence[Table], error: duckdb.Error) -> None:
        tidiers = [table.tidy for table in tables if table.tidy]
        if not tidiers:
            # DuckDB's own message may quote a row, and so a prompt.
            shown = ", ".join(table.shown for table in tables[:3])
            raise ReportsError(
                f"{shown} cannot be read ({type(error).__name__}). Export it again."
            ) from error
        for tidy in tidiers:
            tidy()

    def _learn_conventions(self, tables: list[Table]) -> bool:
        """Where a time or an amount went unread, lets its file settle the order and the mark."""
        unread = self._connection.execute(
            f"select distinct file_id from stored.{self._kind.name} "
            "where problem like '[%' and (problem ->> 1) in ('time', 'amount')"
        )
        file_ids = {file_id for (file_id,) in unread.fetchall()}
        learned = False
        for staging in self._stagings([table for table in tables if table.file_id in file_ids]):
            survey = sql_file("staging/survey_conventions").format(
                texts=staging.texts(),
                times=", ".join(["''", *staging.text_columns("time")]),
                amounts=", ".join(["''", *staging.text_columns("amount")]),
                is_regional=staging.tables[0].is_regional,
            )
            for index, order, mark, has_point in self._connection.execute(survey).fetchall():
                table = staging.tables[index]
                # Settings decide only what a file leaves open: a folder may mix two regions.
                mark = mark or (None if has_point else self._settings.decimal_mark)
                for name, shown in (("date_order", order), ("decimal_mark", mark)):
                    if shown and shown != table.conventions[name]:
                        table.conventions[name], learned = shown, True
        return learned


def _are_many_and_small(tables: Sequence[Table]) -> bool:
    """Typing has a cost for each batch of rows, and each file is at least one batch."""
    return len(tables) > 50 and sum(t.path.stat().st_size for t in tables) < 100_000 * len(tables)
