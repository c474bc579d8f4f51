"""What verifying a folder of reports found: about each report, and about the links between them."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from execlave_reports.assurance.series_links import Problem
from execlave_reports.assurance.verification import STATUSES, Verified, worst
from execlave_reports.errors import Exit

if TYPE_CHECKING:
    import polars as pl

# Each column of `months` that is a signed figure, with its type and its place in report.json.
STATED: dict[str, tuple[type, str]] = {
    "period": (str, "period.label"),
    "conclusion": (str, "conclusion.result"),
    "actions": (int, "confirmationCoverage.total"),
    "coverage_pct": (float, "confirmationCoverage.coveragePct"),
    "backlog": (int, "confirmationCoverage.backlog"),
    "unevidenced_success": (int, "confirmationCoverage.unevidencedSuccess"),
    "audit_chains": (str, "auditChains.verdict"),
    "chains_restarted": (str, "previous.chainsRestarted.reason"),
}


@dataclass(frozen=True)
class SeriesReport:
    folder: Path
    verified: Verified
    problems: tuple[Problem, ...]  # those of the series that it shows
    restates: tuple[str, ...]  # the folders of its month's earlier reports, oldest first
    superseded_by: str | None
    stands: bool  # for its month

    @property
    def exit(self) -> Exit:
        return Exit.FAILED if self.problems else self.verified.exit

    def stated(self, place: str, kind: type) -> Any:
        """A signed value. None if it is absent, as in an older report, or not of that type."""
        value: Any = self.verified.signature.report
        for key in place.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        value = float(value) if kind is float and type(value) is int else value
        return value if type(value) is kind else None

    @property
    def figures(self) -> dict[str, Any]:
        return {name: self.stated(place, kind) for name, (kind, place) in STATED.items()}

    @property
    def settings_changed(self) -> list[dict[str, Any]]:
        listed = self.stated("previous.settingsChanged", list) or ()
        return [change for change in listed if isinstance(change, dict)]


@dataclass(frozen=True)
class VerifiedSeries:
    reports: tuple[SeriesReport, ...]  # by period, each before its restatement. Failed ones last.
    problems: tuple[Problem, ...]
    unchecked: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def exit(self) -> Exit:
        own = Exit.FAILED if self.problems else Exit.UNVERIFIED if self.unchecked else Exit.OK
        return worst(own, *(report.exit for report in self.reports))

    @property
    def ok(self) -> bool:
        return self.exit is Exit.OK

    def __bool__(self) -> bool:
        return self.ok

    def month_exit(self, report: SeriesReport) -> Exit:
        """Of a report and those that it restates."""
        older = (each for each in self.reports if each.folder.name in report.restates)
        return worst(report.exit, *(each.exit for each in older))

    @property
    def months(self) -> "pl.DataFrame":
        """A row for each month, from its latest restatement."""
        import polars as pl

        schema: dict[str, Any] = {name: kind for name, (kind, _) in STATED.items()}
        schema |= {"folder": str, "status": str, "restatements": int}
        schema |= {"signers": pl.List(pl.String), "settings_changed": pl.List(pl.String)}
        rows = [
            (
                *report.figures.values(),
                report.folder.name,
                STATUSES[self.month_exit(report)],
                len(report.restates),
                list(report.verified.signature.signers),
                [str(change.get("key")) for change in report.settings_changed],
            )
            for report in self.reports
            if report.stands
        ]
        return pl.DataFrame(rows, schema, orient="row")


def in_order(
    months: list[list[str]], verified: dict[Path, Verified], problems: list[Problem]
) -> tuple[SeriesReport, ...]:
    """`months` has the names of each month's folders."""
    folders = {folder.name: folder for folder in verified}
    placed = {name for month in months for name in month}
    return tuple(
        SeriesReport(
            folders[name],
            verified[folders[name]],
            tuple(problem for problem in problems if problem.folder == name),
            tuple(month[:number]),
            next(iter(month[number + 1 :]), None),
            name in placed and name == month[-1],
        )
        for month in (*months, *([name] for name in folders if name not in placed))
        for number, name in enumerate(month)
    )
