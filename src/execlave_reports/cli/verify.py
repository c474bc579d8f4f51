import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from execlave_reports.assurance.verification import STATUSES, Verified
from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json
from execlave_reports.cli.recomputed import recomputation_summary, say_recomputation
from execlave_reports.cli.signatures import OWN_WORD, signature_rows, signature_summary
from execlave_reports.errors import Exit, ReportsError

if TYPE_CHECKING:
    from execlave_reports.signing import Verification

VERDICTS = {
    Exit.OK: "Verified: a key that you trust signed this report, and no file has changed since.",
    Exit.FAILED: "FAILED: do not rely on this report.",
    Exit.UNVERIFIED: "NOT FULLY VERIFIED: the files match the signature, but anyone can sign.",
}
SIGNATURE_ONLY = VERDICTS | {
    Exit.OK: "The signature is by a key that you trust, and no file has changed."
}
NO_TIME = "NOT FULLY VERIFIED: a key that you trust signed these files, but a timestamp is missing."
HOW_TO_TRUST = (
    "Ask the signer for their key's fingerprint, by a route you already trust, and compare it\n"
    "with the one above. Or get their .pub file that way, and run this again with --trust FILE."
)
PERIOD = ("label", "timezone", "start", "end")
SCOPE = ("organization", "agent", "environment")


@click.command("verify")
@click.argument("report_dir", type=click.Path(path_type=Path))
@options.trust
@click.option(
    "--signers", type=click.IntRange(1), metavar="N", default=1, help="Demand N trusted keys."
)
@click.option(
    "--timestamp-roots",
    type=options.PATH,
    metavar="PEM",
    help="Demand a timestamp on each signature, from an authority under these certificates.",
)
@click.option(
    "--source",
    "sources",
    metavar="SOURCE",
    multiple=True,
    help="Also recompute every figure, listing and page from these exports. Repeatable.",
)
@click.option(
    "--run-checks", is_flag=True, help="With --source, also run the SQL of the signer's own checks."
)
@options.previous
@click.option("--from", "start", metavar="PERIOD", help="The month at which a series must start.")
@click.option("--through", metavar="PERIOD", help="The month that a series must reach.")
@options.as_json
def command(
    report_dir: Path, as_json: bool, start: str | None, through: str | None, **choices: Any
) -> None:
    """Check who signed a report, and that no file has changed.

    Given a folder of reports, check each one, and that no month is missing, doubled or replaced.

    With --source, also check that the exports give the figures. One folder of all exports serves
    for every month. The reports that one continues are found beside it, or by --previous.

    Exits 0 if it is verified, 1 if a check failed, 2 for bad input, and 3 if something could not
    be checked, as when there was no key from outside the report folder to trust.

    \b
    Examples:
      execlave-reports verify reports/2026-09 --trust officer.pem.pub
      execlave-reports verify reports/ --trust trusted/ --through 2026-12 \\
        --source exports/
    """
    from execlave_reports.api import verify_report
    from execlave_reports.assurance.series_shelf import is_shelf

    if choices["run_checks"] and not choices["sources"]:
        raise ReportsError("--run-checks is used to recompute the report, so it needs --source.")
    if is_shelf(report_dir) or start is not None or through is not None:
        sys.exit(int(_verify_series(report_dir, as_json, start=start, through=through, **choices)))
    result = verify_report(report_dir, **choices)
    if as_json:
        say_json(_whole_summary(result))
    elif result.recomputation is None:
        say_verification(result.signature)
    else:
        say_recomputation(result.recomputation)
        say()
        say_verification(result.signature, SIGNATURE_ONLY)
    sys.exit(int(result.exit))


def _verify_series(folder: Path, as_json: bool, previous: Path | None, **choices: Any) -> Exit:
    from execlave_reports.api import verify_series
    from execlave_reports.cli.verified_series import say_series, series_summary

    if previous is not None:
        raise ReportsError("--previous is for a single report. A series holds its own.")
    series = verify_series(folder, **choices)
    if as_json:
        say_json(series_summary(series, _whole_summary))
    else:
        say_series(series)
    return series.exit


def _whole_summary(result: Verified) -> dict[str, object]:
    status = {"status": STATUSES[result.exit], "exitCode": int(result.exit)}
    return summary(result.signature) | status | recomputation_summary(result.recomputation)


def say_verification(result: "Verification", verdicts: dict[Exit, str] = VERDICTS) -> None:
    lacks_only_time = result.exit is Exit.UNVERIFIED and bool(result.signers)
    say(NO_TIME if lacks_only_time else verdicts[result.exit])
    for problem in result.problems:
        say(f"  - {problem}")
    rows = [] if result.report is None else _describe(result.report)
    rows += [row for signed in result.signatures for row in signature_rows(signed)]
    if rows:
        say()
    for label, value in rows:
        say(f"{label + ':':<14}{value}")
    if any(signed.signed_at for signed in result.signatures):
        say(f"\n{OWN_WORD}")
    if result.exit is Exit.UNVERIFIED and not lacks_only_time:
        say(f"\n{HOW_TO_TRUST}")


def _describe(report: dict[str, object]) -> list[tuple[str, str]]:
    label, zone, start, end = (_text(report, "period", key) for key in PERIOD)
    scope = [(key, _text(report, "scope", key)) for key in SCOPE]
    covers = ", ".join(f"{key} {value}" if value else f"all {key}s" for key, value in scope)
    chains = _text(report, "auditChains", "verdict")
    rows = {
        "Organization": _text(report, "settings", "organization", "name"),
        "Period": (label or "not stated") + (f" (time zone {zone})" if zone else ""),
        "From": start and end and f"{start} up to {end}",
        "Scope": covers if isinstance(report.get("scope"), dict) else "not stated",
        "As of": _text(report, "asOf") or "not stated",
        # "Verified" is about the files, and must not be read as "the report found nothing".
        "Audit chains": chains and f"{chains}, as the report states",
        "Restated": _text(report, "supersedes", "reason"),
    }
    return [(name, value) for name, value in rows.items() if value]


def summary(result: "Verification") -> dict[str, object]:
    report = result.report
    return {
        "status": STATUSES[result.exit],
        "exitCode": int(result.exit),
        "problems": result.problems,
        "signers": result.signers,
        "untrustedSigners": result.untrusted_signers,
        "signatures": [signature_summary(signed) for signed in result.signatures],
        "organizationName": _text(report, "settings", "organization", "name"),
        "period": {key: _text(report, "period", key) for key in PERIOD} if report else None,
        "scope": {key: _text(report, "scope", key) for key in SCOPE} if report else None,
        "asOf": _text(report, "asOf"),
        "files": result.digests,
    }


def _text(value: object, *path: str) -> str | None:
    """The text at a path, on one line: a stranger's report must not add lines to our verdict."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    if not isinstance(value, str):
        return None
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value)
