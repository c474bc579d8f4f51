"""The ways in. This module is light: DuckDB is imported when there is something to read."""

from datetime import datetime
from typing import TYPE_CHECKING

from execlave_reports.ingest.load import Source, load_sources
from execlave_reports.scope import Scope, parse_instant, parse_period
from execlave_reports.settings import Settings
from execlave_reports.settings_file import read_settings

if TYPE_CHECKING:
    from execlave_reports.dataset import Dataset


def load(
    *sources: Source,
    period: str | None = None,
    as_of: str | datetime | None = None,
    timezone: str = "UTC",
    agent: str | None = None,
    environment: str | None = None,
    organization: str | None = None,
    settings: Settings | Source | None = None,
    accept_rejects: bool = False,
) -> "Dataset":
    moment = parse_instant(as_of)
    scope = Scope(parse_period(period, timezone, moment), moment, organization, agent, environment)
    settings = read_settings(settings)
    loaded = load_sources(sources, settings, accept_rejects)

    from execlave_reports.dataset import Dataset

    return Dataset(loaded, scope, settings)
