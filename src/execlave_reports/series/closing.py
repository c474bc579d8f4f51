"""Which month is closed or restated next, on what terms, and what stops it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from execlave_reports.atomic.scratch import locked
from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.report.body import Body
from execlave_reports.report.folder import Composed
from execlave_reports.report.shelf import report_folders
from execlave_reports.scope import is_month, iso, parse_instant, parse_period
from execlave_reports.series.books import Books, trusted_file
from execlave_reports.series.months import Month, closed_months
from execlave_reports.signing import PrivateKey


@dataclass(frozen=True)
class Closing:
    books: Books
    out: Path
    selection: dict[str, Any]  # the options of `load`
    supersedes: Path | None
    shelf: list[Path]  # the reports that there were when it was planned

    def check_key(self, key: PrivateKey | None) -> None:
        if key and not trusted_file(trust := self.selection["trust"], key):
            raise ReportsError(
                f"This key's public half is not in {trust}, so the report would not verify. If it "
                "is your new key, run `init` with it on the same folder, which adds it."
            )

    def write(self, composed: Composed) -> Body:
        with locked(self.books.reports):
            if report_folders(self.books.reports) != self.shelf:
                raise ReportsError(
                    f"{self.books.reports} has changed since this command started, so nothing was "
                    "signed. Someone else may have closed the month. Look there first."
                )
            return composed.write()


def plan(books: Books, given: Mapping[str, Any], restate: str | None, is_draft: bool) -> Closing:
    """`given` are options of `load`. Those that are None follow the last report."""
    chosen = {name: value for name, value in given.items() if value is not None}
    chosen = {"settings": books.settings, "trust": books.trusted} | chosen
    _check_set_up(books, chosen)
    shelf = report_folders(books.reports)
    months = closed_months(books.reports, chosen["trust"])
    period = _as_month("--period", chosen.pop("period", None))
    if restate is None:
        old, label = None, _next_month(months, period)
        name, inherited = label, _terms(months[-1].report.body) if months else {}
    else:
        old = _to_restate(months, _as_month("--restate", restate), period)
        label, name = old.label, f"{old.label}-r{old.edition + 1}"
        inherited = _terms(old.report.body) | {"as_of": old.report.body["asOf"]}
    previous = _previous([month.report for month in months if month.label < label])
    if old and previous is None and (before := old.report.body.get("previous")):
        raise ReportsError(
            f"{old.report.folder} continues the report of {before['period']['label']}, and so must "
            f"its restatement. Put that report back in {books.reports}."
        )
    selection: dict[str, Any] = {"timezone": "UTC"} | inherited | chosen
    selection.update(period=label, previous=previous)
    if not is_draft:
        _check_ended(label, selection["timezone"], selection.get("as_of"))
    out = (books.drafts if is_draft else books.reports) / name
    return Closing(books, out, selection, old.report.folder if old else None, shelf)


def check_chains_present(composed: Composed) -> None:
    """A signed break stays until it is mended, so a forgotten file must not become one."""
    session = composed.session
    if "pins" not in session.given:
        return
    [absent] = session.fetch(sql_file("chains/absent_pins"))
    if not absent["chains"]:
        return
    offer = ""
    if day := absent["events_from"]:
        offer = f" If the exports now start later on purpose, add --events-from {day}."
    raise ReportsError(
        f"The exports lack audit chains that an earlier report pinned: {absent['chains']:,}, such "
        f"as {absent['example']!r}. Nothing was signed. Put their files back with the exports."
        f"{offer} If they are lost, add --restart-chains with the reason. The report states either."
    )


def _check_set_up(books: Books, chosen: Mapping[str, Any]) -> None:
    own = (books.root, chosen["settings"], books.exports, books.reports, chosen["trust"])
    for path in own:
        if not path.exists():
            raise ReportsError(
                f"{path} does not exist. Check the name, or run `init`, which makes the folder "
                "and adds what it lacks."
            )


def _as_month(option: str, given: str | None) -> str | None:
    if given is not None and not is_month(given.strip()):
        raise ReportsError(f"{option} {given!r} is not a month. Write it like 2026-09.")
    return given and given.strip()


def _next_month(months: list[Month], asked: str | None) -> str:
    if not months:
        if asked is None:
            raise ReportsError("No month is closed yet. Name the first, like --period 2026-09.")
        return asked
    last = months[-1].label
    due = f"{parse_period(last, 'UTC', parse_instant(None)).end_day:%Y-%m}"
    if asked is None or asked == due:
        return due
    if any(month.label == asked for month in months):
        raise ReportsError(
            f"{asked} is already closed. To correct it, use --restate {asked} with --reason."
        )
    raise ReportsError(
        f"The last closed month is {last}, so the next is {due}, not {asked}. Months are closed in "
        "order, and none is skipped. Leave --period out."
    )


def _to_restate(months: list[Month], label: str | None, period: str | None) -> Month:
    if period not in (None, label):
        raise ReportsError("--restate names the month. Leave --period out.")
    for month in months:
        if month.label == label:
            return month
    closed = ", ".join(month.label for month in months) or "none"
    raise ReportsError(f"{label} is not closed, so it cannot be restated. Closed months: {closed}.")


def _terms(body: Body) -> dict[str, Any]:
    terms = {"timezone": body["period"]["timezone"], "events_from": body.get("eventsFrom")}
    return terms | dict(body["scope"])


def _previous(earlier: list[Checkpoint]) -> Checkpoint | None:
    if not earlier:
        return None
    *before, last = earlier
    alike = (each for each in before if each.body["scope"] == last.body["scope"])
    return replace(last, baselines=tuple(alike))


def _check_ended(label: str, timezone: str, as_of: str | None) -> None:
    now, moment = parse_instant(None), parse_instant(as_of)
    end = parse_period(label, timezone, moment).end
    if now < end:
        raise ReportsError(
            f"{label} is the next month to close, and it has not ended: it runs until {iso(end)}. "
            "To see how it stands, add --draft."
        )
    if moment < end:
        raise ReportsError(
            f"{label} had not ended at --as-of {iso(moment)}. Give {iso(end)} or later."
        )
