"""The earlier months of a report's `history`, copied from the reports that signed them."""

import json
from typing import Any

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.session import Session

Body = dict[str, Any]
COPIED = ("total", "confirmed", "unevidencedSuccess", "coveragePct", "evidencedPct", "backlog")


def give_earlier_months(session: Session, previous: Checkpoint | None) -> None:
    """A baseline may have been restated since the previous report quoted it, and so it wins."""
    if previous is not None:
        own = [_month(report.body) for report in (*previous.baselines, previous)]
        months = {month["period"]: month for month in (*(previous.body.get("history") or ()), *own)}
        months.pop(session.scope.period.label, None)
        session.set_variable("earlier_months", "json", json.dumps(list(months.values())))


def _month(body: Body) -> Body:
    """Reports of 0.1.0 have no `history` of their own, and no conclusion."""
    if body.get("history"):
        return dict(body["history"][-1])
    coverage, derived = (body.get(key) or {} for key in ("confirmationCoverage", "derivedOutcomes"))
    is_resolved = any(f["kind"] == "resolutions" and f["rows"] for f in body.get("inputs", ()))
    return {
        "period": body["period"]["label"],
        "periodStart": body["period"]["start"],
        "contradicted": derived.get("contradicted") if is_resolved else None,
    } | {key: coverage.get(key) for key in COPIED}
