"""Loaded records, seen in one period and scope."""

import os
from collections.abc import Collection
from pathlib import Path

from execlave_reports.ingest.load import Loaded
from execlave_reports.report.body import Body
from execlave_reports.report.destination import FORMATS, check_request
from execlave_reports.report.folder import write_folder
from execlave_reports.scope import Scope
from execlave_reports.settings import Settings
from execlave_reports.signing import PrivateKey
from execlave_reports.warehouse.selection import checked_scope
from execlave_reports.warehouse.session import Session


class Dataset:
    def __init__(self, loaded: Loaded, scope: Scope, settings: Settings) -> None:
        self._loaded = loaded
        scope = checked_scope(loaded.database.connect(), scope)
        self.session = Session(loaded.database, scope, settings)

    @property
    def passed_over(self) -> tuple[Path, ...]:
        return self._loaded.passed_over

    def write_report(
        self,
        out: str | os.PathLike[str],
        key: PrivateKey | None,
        formats: Collection[str] = FORMATS,
    ) -> Body:
        check_request(Path(out), formats)
        return write_folder(self.session, Path(out), key, formats, {})
