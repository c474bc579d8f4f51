"""Loaded records, seen in one period and scope."""

import os
from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from execlave_reports.ingest.load import Loaded, Source, load_sources
from execlave_reports.report.body import Body
from execlave_reports.report.folder import FORMATS, check_request, write_folder
from execlave_reports.scope import Scope, parse_instant, parse_period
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


def load(
    *sources: Source,
    period: str | None = None,
    as_of: str | datetime | None = None,
    timezone: str = "UTC",
    agent: str | None = None,
    environment: str | None = None,
    organization: str | None = None,
    settings: Settings | None = None,
    accept_rejects: bool = False,
) -> Dataset:
    moment = parse_instant(as_of)
    scope = Scope(parse_period(period, timezone, moment), moment, organization, agent, environment)
    settings = settings or Settings()
    return Dataset(load_sources(sources, settings, accept_rejects), scope, settings)
