"""Holds our coverage against the vendor's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from execlave_reports.errors import ReportsError
from execlave_reports.scope import parse_instant

# Where to look first when a figure differs.
LEADS = {
    "total": "Traces are missing from one side, or the two cover another period or scope.",
    "confirmed": "One side knows later resolutions, or the export of resolutions lacks `source`.",
    "backlog": "One side knows later resolutions. Try --as-of at the time of the vendor's report.",
    "unevidencedSuccess": "The export of traces may lack effectEvidence.",
    "windowFrom": "The periods differ. Check --period and --timezone.",
    "windowTo": "The periods differ. Check --period and --timezone.",
    "scope": "One side is of one agent. Make our report with --agent.",
}


@dataclass(frozen=True)
class Line:
    key: str
    ours: Any
    theirs: Any
    agrees: bool
    lead: str | None


def is_ours(body: Mapping[str, Any]) -> bool:
    return str(body.get("format")).startswith("execlave-reports/")


def reconcile(ours: Mapping[str, Any], vendors: Mapping[str, Any]) -> list[Line]:
    """Compares the figures that both state."""
    own = {**ours["confirmationCoverage"], **(ours.get("timeToConfirmation") or {})}
    theirs = vendors["confirmationCoverage"]
    shared = [key for key in own if key in theirs]
    if not {"coveragePct", "total"} & set(shared):
        raise ReportsError("The vendor's confirmationCoverage has no coveragePct and no total.")
    lines = []
    for key in shared:
        agrees = _comparable(key, own[key]) == _comparable(key, theirs[key])
        lines.append(Line(key, own[key], theirs[key], agrees, None if agrees else LEADS.get(key)))
    return lines


def _comparable(key: str, value: Any) -> Any:
    return (
        parse_instant(value, key) if key.startswith("window") and isinstance(value, str) else value
    )
