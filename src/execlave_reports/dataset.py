"""Loaded records, seen in one period and scope."""

import os
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.chains.tables import add_chain_tables
from execlave_reports.ingest.load import Loaded
from execlave_reports.report.body import Body, predecessor
from execlave_reports.report.destination import FORMATS, check_request, check_target
from execlave_reports.report.folder import write_folder
from execlave_reports.scope import ALL_TIME, Scope
from execlave_reports.signing import PrivateKey
from execlave_reports.warehouse.explain import Explanation, explain
from execlave_reports.warehouse.export import export
from execlave_reports.warehouse.selection import checked_scope
from execlave_reports.warehouse.session import Session


class Dataset:
    def __init__(self, loaded: Loaded, scope: Scope, previous: Checkpoint | None = None) -> None:
        self._loaded = loaded
        scope = checked_scope(loaded.database.connect(), scope)
        self.session = Session(loaded.database, scope, loaded.settings)
        self._previous = previous
        add_chain_tables(self.session, previous)

    @property
    def passed_over(self) -> tuple[Path, ...]:
        return self._loaded.passed_over

    def export(self, name_or_sql: str, out: str | os.PathLike[str]) -> int:
        """Writes a query's rows as CSV, JSON, Parquet or xlsx, and returns their number."""
        check_target(Path(out), self._loaded.paths)
        return export(self.session.connection, self.session.statement(name_or_sql), Path(out))

    def explain(self, record_id: str) -> Explanation:
        """The timeline of one trace, execution or outcome, and why it counts as it does."""
        scope = replace(self.session.scope, period=ALL_TIME, agent=None, environment=None)
        return explain(Session(self._loaded.database, scope, self.session.settings), record_id)

    def write_report(
        self,
        out: str | os.PathLike[str],
        key: PrivateKey | None,
        formats: Collection[str] = FORMATS,
    ) -> Body:
        check_request(Path(out), formats)
        return write_folder(self.session, Path(out), key, formats, self._stated())

    def _stated(self) -> Body:
        return {"previous": self._previous and predecessor(self._previous, self.session.scope)}
