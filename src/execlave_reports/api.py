"""The ways in. This module is light: DuckDB is imported when there is something to read."""

import os
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from execlave_reports.chains.checkpoint import Checkpoint, read_checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.load import Source, as_path, load_sources
from execlave_reports.ingest.sources.frames import Frame, as_files
from execlave_reports.kinds import kinds
from execlave_reports.scope import ALL_TIME, Scope, parse_instant, parse_period
from execlave_reports.settings import Settings
from execlave_reports.settings_file import read_settings, settings_from

if TYPE_CHECKING:
    from execlave_reports.assurance.series import VerifiedSeries
    from execlave_reports.assurance.verification import Verified
    from execlave_reports.dataset import Dataset


def load(
    *sources: Source | Frame,
    period: str | None = None,
    as_of: str | datetime | None = None,
    timezone: str = "UTC",
    agent: str | None = None,
    environment: str | None = None,
    organization: str | None = None,
    settings: Settings | Source | None = None,
    accept_rejects: bool = False,
    previous: Source | Checkpoint | None = None,
    trust: Source | None = None,
    events_from: str | datetime | None = None,
    **by_kind: Source | Frame,
) -> "Dataset":
    """Reads and checks files, folders, a warehouse and data frames.

    The options are those of the `report` command. Where the fields do not show a source's kind,
    name it: `load(traces=frame)`.
    """
    if unknown := by_kind.keys() - kinds().keys():
        raise TypeError(f"load() has no option, and there is no kind of record, {min(unknown)!r}.")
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
    with as_files(sources, by_kind, settings.input) as paths:
        loaded = load_sources(paths, settings, accept_rejects)

    from execlave_reports.dataset import Dataset

    return Dataset(loaded, scope, checkpoint, as_path(trust))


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

    Gives what a report holds under `auditChains`, with the files that were read under `inputs`
    and those that were not under `passedOver`.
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


def verify_report(
    folder: Source,
    trust: Source | None = None,
    *,
    signers: int = 1,
    sources: Sequence[Source] | Source = (),
    previous: Source | None = None,
) -> "Verified":
    """Checks a report's signature and files. With `sources`, also performs it again from them."""
    from execlave_reports.assurance.verification import Verified
    from execlave_reports.signing import verify_folder

    exports = [sources] if isinstance(sources, str | os.PathLike) else sources
    if previous is not None and not exports:
        raise ReportsError("--previous is used to recompute the report, so it needs --source.")
    signature = verify_folder(Path(folder), as_path(trust), signers)
    if not exports or signature.report is None:
        return Verified(signature)
    report, names = signature.report, signature.digests
    choices = _signed_choices(report, folder)
    choices.update(previous=previous, trust=trust)
    _checkpoint(previous, trust)  # a fault in it must not pass for a file that is refused

    from execlave_reports.assurance.earlier import read_as_signed
    from execlave_reports.assurance.recompute import Recomputation, recompute
    from execlave_reports.assurance.shape import check_shape
    from execlave_reports.render.preloading import preloading
    from execlave_reports.report.continuity import signed_pin_changes

    check_shape(report, Path(folder))
    with preloading([kind for kind in ("html", "pdf") if f"report.{kind}" in names]):
        data, refused = read_as_signed(lambda given: load(*given, **choices), exports, report)
        data = data and data.with_pins(signed_pin_changes(data.session, report))
        result = (
            Recomputation()
            if data is None
            else recompute(data.session, report, Path(folder), names, data.previous)
        )
    result.unchecked.extend(refused)
    if data is not None and data.loaded.warehouse:
        result = result.resting_on(data.loaded.warehouse)
    return Verified(signature, result)


def verify_series(
    folder: Source,
    trust: Source | None = None,
    *,
    signers: int = 1,
    sources: Sequence[Source] | Source = (),
    start: str | None = None,
    through: str | None = None,
) -> "VerifiedSeries":
    """Checks every report in a folder, and that each continues the last.

    `start` and `through` are the first and last period that must be there, such as "2026-07".
    With `sources`, also performs each report again. The result's `months` is a data frame.
    """
    from execlave_reports.assurance.series import VerifiedSeries, in_order
    from execlave_reports.assurance.series_links import judge
    from execlave_reports.assurance.series_shelf import audit_span, read_series
    from execlave_reports.assurance.verification import Verified

    first, last = audit_span(start, through)
    shelf = read_series(Path(folder), as_path(trust), signers, first)
    links = judge(shelf.signed, first, last)
    verified = {each.folder: Verified(each.verification) for each in shelf.audited}
    if sources:
        verified = {
            path: verify_report(path, trust, signers=signers, sources=sources) for path in verified
        }
    problems = [*shelf.problems, *links.problems]
    months = [[report.folder for report in month] for month in links.months]
    reports = in_order(months, verified, problems)
    return VerifiedSeries(reports, tuple(problems), tuple(shelf.unchecked), tuple(shelf.notes))


def _signed_choices(signed: dict[str, Any], folder: Source) -> dict[str, Any]:
    """The arguments of `load` that a report was made with."""
    if signed.get("format") != "execlave-reports/1":
        raise ReportsError(f"{folder} is in a format that this version cannot recompute. Upgrade.")
    try:
        # A report never chooses templates to run on the auditor's machine.
        page = signed["settings"]["page"] | {"templates": None}
        return {
            "period": signed["period"]["label"],
            "timezone": signed["period"]["timezone"],
            "as_of": signed["asOf"],
            "events_from": signed["eventsFrom"],
            **{name: signed["scope"][name] for name in ("organization", "agent", "environment")},
            "settings": settings_from(signed["settings"] | {"page": page}, f"{folder}'s settings"),
            # A report on one organization does not state the others' rejected rows.
            "accept_rejects": signed["scope"]["organization"] is not None
            or any(file["rejected"] for file in signed["inputs"]),
        }
    except (KeyError, TypeError):
        raise ReportsError(f"{folder} lacks the parameters that recomputing it needs.") from None


def _start(events_from: str | datetime | None) -> datetime | None:
    return None if events_from is None else parse_instant(events_from, "--events-from")


def _checkpoint(previous: Source | Checkpoint | None, trust: Source | None) -> Checkpoint | None:
    if previous is None or isinstance(previous, Checkpoint):
        return previous
    return read_checkpoint(Path(previous), as_path(trust))
