import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from execlave_reports.cli.output import say, say_json
from execlave_reports.errors import Exit

if TYPE_CHECKING:
    from execlave_reports.signing import Verification

STATUSES = {Exit.OK: "verified", Exit.FAILED: "failed", Exit.UNVERIFIED: "unverified"}
VERDICTS = {
    Exit.OK: "Verified: a key that you trust signed this report, and no file has changed since.",
    Exit.FAILED: "FAILED: do not rely on this report.",
    Exit.UNVERIFIED: "NOT FULLY VERIFIED: the files match the signature, but anyone can sign.",
}
HOW_TO_TRUST = (
    "Ask the signer for their key's fingerprint, by a route you already trust, and compare it\n"
    "with the one above. Or get their .pub file that way, and run this again with --trust FILE."
)
PERIOD = ("label", "timezone", "start", "end")
SCOPE = ("organization", "agent", "environment")


@click.command("verify")
@click.argument("report_dir", type=click.Path(path_type=Path))
@click.option(
    "--trust",
    type=click.Path(path_type=Path),
    help="The signer's public key, or a folder of keys, which you got apart from the report.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def command(report_dir: Path, trust: Path | None, as_json: bool) -> None:
    """Check who signed a report, and that no file has changed.

    Exits 0 if it is verified, 1 if a check failed, 2 for bad input, and 3 if the files are intact
    but there was no key from outside the report folder to trust.

    \b
    Example:
      execlave-reports verify reports/2026-09 --trust keys/compliance.key.pub
    """
    from execlave_reports.signing import verify_folder

    result = verify_folder(report_dir, trust)
    if as_json:
        say_json(_summary(result))
    else:
        say_verification(result)
    sys.exit(int(result.exit))


def say_verification(result: "Verification") -> None:
    say(VERDICTS[result.exit])
    for problem in result.problems:
        say(f"  - {problem}")
    rows = [] if result.report is None else _describe(result.report)
    rows += [("Signed by", f"{key} (trusted)") for key in result.signers]
    rows += [("Signed by", f"{key} (NOT trusted)") for key in result.untrusted_signers]
    if rows:
        say()
    for label, value in rows:
        say(f"{label + ':':<14}{value}")
    if result.exit is Exit.UNVERIFIED:
        say(f"\n{HOW_TO_TRUST}")


def _describe(report: dict[str, object]) -> list[tuple[str, str]]:
    label, zone, start, end = (_text(report, "period", key) for key in PERIOD)
    scope = [(key, _text(report, "scope", key)) for key in SCOPE]
    covers = ", ".join(f"{key} {value}" if value else f"all {key}s" for key, value in scope)
    rows = {
        "Organization": _text(report, "settings", "organization", "name"),
        "Period": (label or "not stated") + (f" (time zone {zone})" if zone else ""),
        "From": start and end and f"{start} up to {end}",
        "Scope": covers if isinstance(report.get("scope"), dict) else "not stated",
        "As of": _text(report, "asOf") or "not stated",
    }
    return [(name, value) for name, value in rows.items() if value]


def _summary(result: "Verification") -> dict[str, object]:
    report = result.report
    return {
        "status": STATUSES[result.exit],
        "exitCode": int(result.exit),
        "problems": result.problems,
        "signers": result.signers,
        "untrustedSigners": result.untrusted_signers,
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
