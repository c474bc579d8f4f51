"""The ways in. This module is light: DuckDB is imported when there is something to read."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from execlave_reports.assurance.sampling_statistics import sample_size as sample_size
from execlave_reports.chains.checkpoint import Checkpoint, as_checkpoint, read_checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.load import Source, as_path, load_sources
from execlave_reports.ingest.sources.frames import Frame, as_files
from execlave_reports.kinds import kinds
from execlave_reports.scope import ALL_TIME, Scope, parse_instant, parse_period
from execlave_reports.settings import Settings
from execlave_reports.settings_file import read_settings

if TYPE_CHECKING:
    from execlave_reports.assurance.recompute import Recomputation
    from execlave_reports.assurance.sampling_evaluation import Evaluation
    from execlave_reports.assurance.series import VerifiedSeries
    from execlave_reports.assurance.verification import Verified
    from execlave_reports.dataset import Dataset
    from execlave_reports.ingest.removal import Removed
    from execlave_reports.report_sample import ReportSample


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


def remove_files(*names: str, into: Source) -> "Removed":
    """Takes files out of the warehouse `into`, by name or digest, as `load --remove` does."""
    from execlave_reports.ingest import removal

    return removal.remove_files([os.fspath(name) for name in names], Path(into))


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
    timestamp_roots: Source | None = None,
    sources: Sequence[Source] | Source = (),
    previous: Source | None = None,
    run_checks: bool = False,
) -> "Verified":
    """Checks a report's signature and files. With `sources`, also performs it again from them.

    The SQL of the signer's own checks is run only with `run_checks`.
    """
    from execlave_reports.assurance.verification import Verified
    from execlave_reports.signing import verify_folder
    from execlave_reports.signing.extras import token_check

    exports = _several(sources)
    if previous is not None and not exports:
        raise ReportsError("--previous is used to recompute the report, so it needs --source.")
    tokens = token_check(as_path(timestamp_roots))
    signature = verify_folder(Path(folder), as_path(trust), signers, tokens)
    if not exports or signature.report is None:
        return Verified(signature)
    given = _checkpoint(previous, trust)
    shelves = [path.resolve().parent for path in (Path(folder), given and given.folder) if path]
    with _reperforming(exports, shelves, trust, run_checks) as again:
        return Verified(signature, again(as_checkpoint(Path(folder), signature), given))


def verify_series(
    folder: Source,
    trust: Source | None = None,
    *,
    signers: int = 1,
    timestamp_roots: Source | None = None,
    sources: Sequence[Source] | Source = (),
    start: str | None = None,
    through: str | None = None,
    run_checks: bool = False,
) -> "VerifiedSeries":
    """Checks every report in a folder or a pack, and that each continues the last.

    `start` and `through` are the first and last period that must be there, such as "2026-07".
    With `sources`, also performs each report again. The result's `months` is a data frame.
    """
    from execlave_reports.assurance.series import VerifiedSeries, in_order
    from execlave_reports.assurance.series_links import judge
    from execlave_reports.assurance.series_shelf import audit_span, read_series
    from execlave_reports.assurance.unpack import opened_shelf
    from execlave_reports.assurance.verification import Verified
    from execlave_reports.signing.extras import token_check

    first, last = audit_span(start, through)
    tokens = token_check(as_path(timestamp_roots))
    with opened_shelf(Path(folder)) as opened:
        shelf = read_series(opened.reports, as_path(trust), signers, first, tokens)
        links = judge(shelf.signed, first, last)
        verified = {each.folder: Verified(each.verification) for each in shelf.audited}
        if exports := _several(sources):
            with _reperforming(exports, [opened.reports], trust, run_checks) as again:
                for each in (each for each in shelf.audited if each.verification.report):
                    report = as_checkpoint(each.folder, each.verification)
                    try:
                        verified[each.folder] = Verified(each.verification, again(report, None))
                    except ReportsError as error:  # the other months can still be checked
                        name = each.folder.name
                        shelf.unchecked.append(f"{name} was not recomputed: {error}")
    problems = [*shelf.problems, *links.problems]
    months = [[report.folder for report in month] for month in links.months]
    named = {opened.shown / path.name: result for path, result in verified.items()}
    reports, notes = in_order(months, named, problems), (*shelf.notes, *opened.notes)
    return VerifiedSeries(reports, tuple(problems), tuple(shelf.unchecked), notes)


def sample_report(
    folder: Source,
    sources: Sequence[Source] | Source,
    population: str,
    size: int,
    seed: str,
    out: Source | None = None,
) -> "ReportSample":
    """Draws from the population that a report signed. The result's `sample` is None for another."""
    from execlave_reports.assurance.beside import Beside
    from execlave_reports.assurance.exports import Exports
    from execlave_reports.assurance.holdings import Holdings
    from execlave_reports.report_sample import ReportSample, draw_as_signed
    from execlave_reports.signing import verify_folder

    signature = verify_folder(Path(folder), None)
    if signature.report is None:
        return ReportSample(None, signature.problems)
    report = as_checkpoint(Path(folder), signature)
    with closing(Holdings(_several(sources))) as holdings:
        exports = Exports(holdings, Beside([report.folder.resolve().parent], None))
        return draw_as_signed(exports, report, population, size, seed, as_path(out))


def evaluate(file: Source, confidence: float, tolerable: float) -> "Evaluation":
    """The exact upper bound of the deviation rate, from a sample's `result` column. In percent."""
    from execlave_reports.assurance.sampling_evaluation import evaluate_file

    return evaluate_file(Path(file), confidence, tolerable)


@contextmanager
def _reperforming(
    sources: Sequence[Source], shelves: list[Path], trust: Source | None, run_checks: bool
) -> Iterator[Callable[[Checkpoint, Checkpoint | None], "Recomputation"]]:
    from execlave_reports.assurance.holdings import Holdings

    with closing(Holdings(sources)) as holdings:  # hashes while DuckDB is imported
        from execlave_reports.assurance.beside import Beside
        from execlave_reports.assurance.exports import Exports
        from execlave_reports.reperform import reperform

        exports = Exports(holdings, Beside(shelves, as_path(trust)))
        yield partial(reperform, exports, run_checks=run_checks)


def _several(sources: Sequence[Source] | Source) -> Sequence[Source]:
    return [sources] if isinstance(sources, str | os.PathLike) else sources


def _start(events_from: str | datetime | None) -> datetime | None:
    return None if events_from is None else parse_instant(events_from, "--events-from")


def _checkpoint(previous: Source | Checkpoint | None, trust: Source | None) -> Checkpoint | None:
    if previous is None or isinstance(previous, Checkpoint):
        return previous
    return read_checkpoint(Path(previous), as_path(trust))
