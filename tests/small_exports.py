"""A few records of every kind, small enough to work each figure out by hand.

September has seven actions: five confirmed (t1 to t4, t7), two of them without evidence (t2, t7),
one closed by hand (t5) and one in the backlog (t6). t8 was blocked, and t0 is from August.
"""

from audit_logs import chain
from given import (
    after,
    attempt,
    execution,
    model_call,
    outcome,
    resolution,
    review,
    settlement,
    trace,
    unconfirmed,
    write_records,
)

TRACES = [
    trace("t0", at="2026-08-01T12:00:00Z"),
    trace("t1", basis="read_back", ref="order-1"),
    trace("t2"),
    trace("t3", "error"),
    unconfirmed("t4"),
    unconfirmed("t5"),
    unconfirmed("t6", agent="b"),
    trace("t7", agent="b", at="2026-09-30T20:00:00Z"),
    trace("t8", "policy_blocked"),
]
RECORDS = {
    "agents": [{"agentId": "a", "confirmationWindowHours": 24, "outcomeStrictness": "monitor"}],
    "traces": TRACES,
    "resolutions": [resolution("t4"), resolution("t5", basis="reconciliation", source="user")],
    "read_back_attempts": [attempt("t6")],
    "executions": [
        execution("e0", at="2026-08-15T12:00:00Z"),
        *(execution("e1"), execution("e2", agent="b"), execution("e3")),
        execution("e4", "succeeded"),
    ],
    "settlements": [
        *(settlement("e0"), settlement("e1"), settlement("e2", False)),
        settlement("e1", False, after(hours=2)),
    ],
    "outcomes": [
        outcome("o1", "awaiting_human_review", method="human_approval"),
        outcome("o2", "awaiting_human_review", method="human_approval", agent="b"),
        outcome("o3", run="r1", value=2.5),
    ],
    "reviews": [review("o1"), review("o2", "rejected")],
    "model_executions": [model_call("r1", 0.25)],
    "audit_events": chain("jcs", "log"),
}


def write_exports(folder, **instead):
    """A file for each kind. `traces=[...]` replaces that kind's records, and None leaves it out."""
    for kind, records in (RECORDS | instead).items():
        if records is not None:
            write_records(folder / f"{kind}.jsonl", records)
    return folder
