"""Builders for given/expect tests. A record is a dict, spelled as the vendor exports it."""

import json
import tomllib
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from execlave_reports.report.body import figures
from execlave_reports.settings_file import settings_from

SAMPLES = Path(__file__).parent / "samples"
PERIOD = "2026-09"
AS_OF = "2026-10-05T00:00:00Z"
NOON = "2026-09-15T12:00:00Z"
UNCONFIRMED = "effect_unconfirmed"


def after(start=NOON, **delta):
    """`after(minutes=5)` is five minutes after a trace's default time."""
    return (datetime.fromisoformat(start) + timedelta(**delta)).isoformat()


def record(**fields):
    return {name: value for name, value in fields.items() if value is not None}


def trace(id="t1", status="success", at=NOON, agent="a", basis=None, ref=None, ack=None, **more):
    """By default a success with no evidence. `more` takes the export's own field names."""
    evidence = record(basis=basis, effectRef=ref, acknowledgementId=ack) or None
    fields = {"traceId": id, "agentId": agent, "timestamp": at, "status": status}
    return record(**fields | {"effectEvidence": evidence} | more)


def unconfirmed(id="t1", **fields):
    """An action that was acknowledged, and whose effect nobody has seen yet."""
    return trace(id, UNCONFIRMED, **{"basis": "acknowledgement", "ack": f"ack-{id}"} | fields)


def resolution(trace_id="t1", status="success", basis="callback", at=None, recorded=None, **more):
    """By default it confirms, ten minutes after a trace's default time. `at` is observedAt."""
    observed = at or (None if recorded else after(minutes=10))
    fields = {"traceId": trace_id, "resolvedStatus": status, "basis": basis}
    return record(**fields | {"observedAt": observed, "recordedAt": recorded} | more)


def attempt(trace_id="t1", answer="pending", at=None, **more):
    fields = {"traceId": trace_id, "attemptedAt": at or after(minutes=5), "answer": answer}
    return record(**fields | more)


def execution(id="e1", status="unknown", at=NOON, agent="a", **more):
    return record(executionId=id, agentId=agent, timestamp=at, status=status, **more)


def settlement(execution_id="e1", happened=True, at=None, by="approver-1", **more):
    """By default ten minutes after an execution's default time."""
    fields = {"executionId": execution_id, "happened": happened, "settledBy": by}
    return record(**fields, settledAt=at or after(minutes=10), **more)


def outcome(id="o1", status="success", at=NOON, agent="a", method="webhook", **more):
    """`cost`, `value` and `run` are short for the export's names."""
    short = {"cost": "costUsd", "value": "businessValueEstimate", "run": "runId"}
    fields = {"id": id, "agentId": agent, "completedAt": at, "status": status}
    fields |= {short.get(name, name): value for name, value in more.items()}
    return record(**fields, verificationMethod=method)


def review(outcome_id="o1", decision="approved", at=None, **more):
    return record(outcomeId=outcome_id, decision=decision, reviewedAt=at or after(hours=1), **more)


def model_call(run="r1", cost=None, model="m", **more):
    return record(runId=run, modelName=model, estimatedCostUsd=cost, **more)


def settings(text):
    """Settings as a user would write them."""
    return settings_from(tomllib.loads(text, parse_float=Decimal), "settings")


def lines(records):
    return "".join(json.dumps(each) + "\n" for each in records)


def write_records(path, records):
    """Writes JSON Lines. No records are written as `[]`, because an empty file is refused."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((lines(records) or "[]").encode())
    return path


def pick(row, names):
    """`pick(row, "total backlog")` is the tuple of those two values."""
    return tuple(row[name] for name in names.split())


class Given:
    """What the queries make of some records. Numbers with a fraction come back as floats."""

    def __init__(self, dataset):
        self.dataset = dataset
        self.session = dataset.session

    @cached_property
    def body(self):
        return _plain(figures(self.session))

    def rows(self, query):
        return _plain(self.session.rows(query))

    def one(self, query):
        [row] = self.rows(query)
        return row

    def column(self, query, name="trace_id"):
        return [row[name] for row in self.rows(query)]

    def by(self, query, key, names):
        """`by("queue", "trace_id", "state")` maps each id to that value, or to several."""
        picked = {row[key]: pick(row, names) for row in self.rows(query)}
        return {id: values if " " in names else values[0] for id, values in picked.items()}

    def found(self, code):
        """The ids that a finding is about."""
        return [row["record_id"] for row in self.rows("findings") if row["code"] == code]


def _plain(value):
    """Decimal("91.4") does not equal 91.4, which would make every expectation noisy."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value
