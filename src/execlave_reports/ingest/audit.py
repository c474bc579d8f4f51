"""Reads audit events, and checks each one's content while its text is still at hand."""

import csv
import json
from collections import defaultdict
from itertools import groupby, islice
from pathlib import Path

import duckdb

from execlave_reports import progress
from execlave_reports.chains.recipes import Recipes, fitting
from execlave_reports.engine.database import Connection, Database
from execlave_reports.engine.sql import pattern, sql_file
from execlave_reports.ingest.audit_files import KIND
from execlave_reports.ingest.audit_sql import FastPass
from execlave_reports.ingest.formats.json_lines import SPLUNK, has_one_row_per_line
from execlave_reports.ingest.formats.json_tidy import tidy_json
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.table import Table
from execlave_reports.settings import Settings


class AuditReader:
    def __init__(self, database: Database, connection: Connection, settings: Settings) -> None:
        self._database = database
        self._connection = connection
        self._settings = settings

    def stage(self, tables: list[Table], with_digests: bool) -> None:
        """Only a pin needs each event's digest, so a bare check can do without."""
        self._connection.execute(sql_file("staging/python_json_macros"))
        originals = {table.file_id: table.path for table in tables}
        irregular = self._fast_pass(tables, with_digests)
        repaired = {}
        if irregular:
            self._connection.execute(f"delete from stored.{KIND}")
            for table in irregular:
                repaired[table.file_id] = tidy_json(table, self._database.scratch_file(), False)
            self._fast_pass(tables, with_digests)
        self._connection.execute(sql_file("staging/number_rows").format(kind=KIND))
        for file_id, rows in repaired.items():
            self._connection.execute(
                sql_file("chains/mark_repaired"), {"file_id": file_id, "rows": json.dumps(rows)}
            )
        self._connection.execute(sql_file("staging/set_aside").format(kind=KIND))
        self._exact_pass({table.file_id: table for table in tables}, originals)

    def _candidates(self, table: Table) -> Recipes:
        return fitting(self._settings, table.columns)

    def _fast_pass(self, tables: list[Table], with_digests: bool) -> list[Table]:
        """Returns the tables that need tidying."""
        groups = defaultdict(list)
        for table in tables:
            groups[next(iter(self._candidates(table))), table.layout].append(table)
        try:
            for (name, _), group in groups.items():
                fast_pass = FastPass(name, self._candidates(group[0])[name])
                with progress.watching("Checking events", self._connection.query_progress):
                    self._connection.execute(fast_pass.insert(group, with_digests))
        except duckdb.InvalidInputException:  # a row longer than usual
            if any(table.longest_row for table in tables):
                raise
            return tables
        counts = self._connection.execute(
            f"select file_id, (count(*), count(problem)) from stored.{KIND} group by file_id"
        )
        staged = dict(counts.fetchall())
        return [
            table
            for table in tables
            if staged[table.file_id][1]
            or not has_one_row_per_line(table.path, staged[table.file_id][0])
        ]

    def _exact_pass(self, tables: dict[int, Table], originals: dict[int, Path]) -> None:
        unproven = self._connection.execute(
            f"select file_id, row, rowid from stored.{KIND} where content = 'unproven' order by all"
        ).fetchall()
        if not unproven:
            return
        from execlave_reports.chains.content import judge

        path = self._database.scratch_file()
        with path.open("w", encoding="utf-8", newline="") as stream:
            results = csv.writer(stream)
            counted = progress.counting("Checking events exactly", unproven)
            for file_id, rows in groupby(counted, lambda found: found[0]):
                table = tables[file_id]
                candidates, is_wrapped = self._candidates(table), table.layout == SPLUNK
                with originals[file_id].open("rb", buffering=MB) as lines:
                    read = 0
                    for _, row, row_id in rows:
                        line, read = next(islice(lines, row - read - 1, None)), row
                        results.writerow((row_id, *judge(line, candidates, is_wrapped)))
        self._connection.execute(sql_file("chains/record_results"), {"path": pattern(path)})
