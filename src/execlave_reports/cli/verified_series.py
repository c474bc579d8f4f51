"""Prints what verifying a folder of reports found."""

import json
from collections.abc import Callable, Iterator

from execlave_reports.assurance.series import SeriesReport, VerifiedSeries
from execlave_reports.assurance.verification import STATUSES, Verified
from execlave_reports.cli.output import one_line, say, say_table
from execlave_reports.cli.recomputed import say_recomputation
from execlave_reports.cli.signatures import OWN_WORD, signature_line
from execlave_reports.errors import Exit
from execlave_reports.jsontext import camel_case

VERDICTS = {
    Exit.OK: "Verified: keys that you trust signed each report, and each continues the last.",
    Exit.FAILED: "FAILED: do not rely on this series.",
    Exit.UNVERIFIED: "NOT FULLY VERIFIED: nothing was found wrong, but a part was not checked.",
}
HEADERS = (
    *("Period", "Check", "Conclusion", "Actions", "Coverage %", "Backlog", "Chains"),
    *("Signed by", "Restated", "Settings changed"),
)


class _Count(int):
    """Groups its digits, and is still a number to the table."""

    def __str__(self) -> str:
        return f"{self:,d}"


def say_series(series: VerifiedSeries) -> None:
    say(VERDICTS[series.exit])
    for line in (*(problem.message for problem in series.problems), *series.unchecked):
        say(one_line(f"  - {line}"))
    keys = _keys(series)
    if months := [report for report in series.reports if report.stands]:
        say()
        say_table(HEADERS, [_row(series, report, list(keys)) for report in months])
        say()
    for number, (key, file) in enumerate(keys.items(), 1):
        say(one_line(f"Key {number}: {key} " + (f"(trusted) {file}" if file else "(NOT trusted)")))
    for report in series.reports:
        for signed in report.verified.signature.signatures:
            say(one_line(f"Signed {report.folder.name}: {signature_line(signed, list(keys))}"))
    if any(s.signed_at for report in series.reports for s in report.verified.signature.signatures):
        say(OWN_WORD)
    for report in series.reports:
        for event in _events(report):
            say(one_line(f"{report.folder.name} {event}"))
    for line in series.notes:
        say(one_line(line))
    for report in series.reports:
        if report.verified.recomputation is not None:
            say(f"\n{one_line(report.folder.name)}")
            say_recomputation(report.verified.recomputation)


def _keys(series: VerifiedSeries) -> dict[str, str | None]:
    """By fingerprint, the file of each key that is trusted."""
    found = (s for report in series.reports for s in report.verified.signature.signatures)
    return {s.fingerprint: s.key_file for s in found if s.checked and s.fingerprint}


def _row(series: VerifiedSeries, report: SeriesReport, keys: list[str]) -> list[object]:
    signature, figures = report.verified.signature, report.figures
    signers = (*signature.signers, *signature.untrusted_signers)
    restart = ", restarted" if figures["chains_restarted"] else ""
    return [
        one_line(figures["period"] or ""),
        STATUSES[series.month_exit(report)],
        figures["conclusion"] and one_line(figures["conclusion"].replace("_", " ")),
        figures["actions"] and _Count(figures["actions"]),
        figures["coverage_pct"],
        figures["backlog"] and _Count(figures["backlog"]),
        one_line(f"{figures['audit_chains'] or '-'}{restart}"),
        ", ".join(f"key {keys.index(key) + 1}" for key in signers),
        one_line(report.folder.name) if report.restates else None,
        len(report.settings_changed) or None,
    ]


def _events(report: SeriesReport) -> Iterator[str]:
    if report.restates:
        yield f"restates {report.restates[-1]}: {report.stated('supersedes.reason', str)}"
    if reason := report.figures["chains_restarted"]:
        chains = report.stated("previous.chainsRestarted.chains", list) or ()
        names = ", ".join(str(each.get("chain")) for each in chains if isinstance(each, dict))
        yield f"restarted the audit chains {names}: {reason}"
    for change in report.settings_changed:
        old, new = (_setting(change.get(side)) for side in ("old", "new"))
        yield f"changed the setting {change.get('key')} from {old} to {new}"


def _setting(value: object) -> str:
    return "none" if value is None else json.dumps(value, ensure_ascii=False, default=str)


def series_summary(
    series: VerifiedSeries, summary: Callable[[Verified], dict[str, object]]
) -> dict[str, object]:
    """`summary` gives what is said of a single report."""
    reports = [
        {"folder": report.folder.name}
        | {camel_case(name): value for name, value in report.figures.items()}
        | summary(report.verified)
        | {
            "status": STATUSES[report.exit],
            "exitCode": int(report.exit),
            "problems": [problem.message for problem in report.problems]
            or report.verified.signature.problems,
            "restates": report.restates,
            "supersededBy": report.superseded_by,
            "settingsChanged": report.settings_changed,
            "chainsRestarted": report.stated("previous.chainsRestarted", dict),
        }
        for report in series.reports
    ]
    return {
        "status": STATUSES[series.exit],
        "exitCode": int(series.exit),
        "problems": [problem.message for problem in series.problems],
        "unchecked": series.unchecked,
        "notes": series.notes,
        "reports": reports,
    }
