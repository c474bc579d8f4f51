"""The ways in. This module is light: DuckDB is imported when there is something to read."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from execlave_reports.chains.checkpoint import Checkpoint, read_checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.ingest.load import Source, load_sources
from execlave_reports.scope import ALL_TIME, Scope, parse_instant, parse_period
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
    previous: Source | None = None,
    trust: Source | None = None,
    events_from: str | datetime | None = None,
) -> "Dataset":
    moment = parse_instant(as_of)
    scope = Scope(
        parse_period(period, timezone, moment),
        moment,
        organization,
        agent,
        environment,
        _start(events_from),
    )
    settings = read_settings(settings)
    checkpoint = _checkpoint(previous, trust)
    loaded = load_sources(sources, settings, accept_rejects)

    from execlave_reports.dataset import Dataset

    return Dataset(loaded, scope, checkpoint)


def verify_chains(
    *sources: Source,
    previous: Source | None = None,
    trust: Source | None = None,
    events_from: str | datetime | None = None,
    recipe: str | None = None,
    settings: Settings | Source | None = None,
    accept_rejects: bool = False,
) -> dict[str, Any]:
    """Checks the audit chains in the sources, and passes over their other records.

    Gives what a report holds under `auditChains`, with the files that were read under `inputs`.
    """
    settings = read_settings(settings)
    if recipe is not None:
        settings = replace(settings, chains=replace(settings.chains, recipe=recipe))
    recipes(settings)  # refuses an unknown name before anything is read
    scope = Scope(ALL_TIME, parse_instant(None), events_from=_start(events_from))
    checkpoint = _checkpoint(previous, trust)
    loaded = load_sources(sources, settings, accept_rejects, "pins" if checkpoint else "links")

    from execlave_reports.report.chains import check_chains

    return check_chains(loaded.database, scope, loaded.settings, checkpoint)


def _start(events_from: str | datetime | None) -> datetime | None:
    return None if events_from is None else parse_instant(events_from, "--events-from")


def _checkpoint(previous: Source | None, trust: Source | None) -> Checkpoint | None:
    if previous is None:
        return None
    return read_checkpoint(Path(previous), None if trust is None else Path(trust))
