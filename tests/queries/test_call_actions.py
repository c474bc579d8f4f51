"""Tool calls in telemetry count as actions, and a system of record confirms them."""

import pytest
from given import NOON, after, pick, record, resolution, settings, trace, unconfirmed

from execlave_reports.engine.explain import explain

SETTINGS = """
[tools.lookup]
reads = true
[tools.refund]
[systems.payments]
agents = ["bot", "a"]
"""


def call(id, receipt=None, at=NOON, tool="refund", agent="bot", trace_id="run", **more):
    names = {"spanName": tool, "toolName": tool, "agentName": agent, "role": "tool"}
    return record(traceId=trace_id, spanId=id, startedAt=at, receipt=receipt, **names, **more)


def effect(reference, status="succeeded", at=NOON):
    return record(reference=reference, status=status, occurredAt=at and after(at, minutes=4))


CALLS = [
    call("paid", "r1"),
    call("paid-again", "r1", at=after(minutes=1)),
    call("bounced", "r2"),
    call("bounced-again", "r2", at=after(minutes=1)),
    call("missing", "r3"),
    call("silent"),
    call("pending", "r4"),
    call("undated", "r5"),
    call("called-back", "r6"),
    call("failed", isError=True),
    call("read", tool="lookup"),
    call("uncovered", "r7", agent="other"),
]
EFFECTS = [
    effect("r1"),
    effect("r2", "failed"),
    effect("r4", "pending"),
    effect("r5", at=None),
    effect("r7"),
    effect("ack-t1"),
]


@pytest.fixture
def mixed(given):
    return given(
        spans=CALLS,
        traces=[unconfirmed("t1"), trace("t2")],
        resolutions=[resolution("run", spanId="called-back")],
        effects=EFFECTS,
        settings=settings(SETTINGS),
    )


def test_telemetry_alone_gives_coverage_and_a_queue(given):
    found = given(spans=CALLS, settings=settings(SETTINGS))
    assert pick(found.body["confirmationCoverage"], "total confirmed backlog") == (11, 1, 10)
    assert len(found.rows("queue")) == 10
    assert found.found("missing_basis") == found.found("not_supplied") == []


def test_a_conclusive_match_confirms_one_call_and_no_trace(mixed):
    confirmed = {
        row["span_id"] or row["trace_id"]: pick(row, "current_outcome minutes_to_confirmation")
        for row in mixed.rows("actions")
        if row["is_confirmed"]
    }
    assert confirmed == {
        "paid": ("success", 4),
        "bounced": ("error", 4),
        "undated": ("success", None),
        "called-back": ("success", 10),
        "failed": ("error", None),
        "t2": ("success", None),
    }
    assert pick(mixed.body["confirmationCoverage"], "total confirmed backlog") == (13, 6, 7)
    assert mixed.column("confirmed_failed", "span_id") == ["bounced"]

    names = "covered corroborated duplicateClaims refuted notFound inconclusive unmatchable"
    assert pick(mixed.body["corroboration"], names) == (10, 2, 1, 2, 3, 1, 1)
    assert mixed.body["corroboration"]["backlogClosable"] == 1

    reasons = {each["subject"]: each["count"] for each in mixed.one("conclusion")["reasons"]}
    assert reasons["reported_effect_missing"] == 4  # both that bounced, missing and called-back

    [paid] = explain(mixed.session, "run/paid").standings
    assert "It is corroborated: the system of record has the effect." in paid.reasons


def test_an_effect_after_as_of_confirms_nothing(given):
    late = [effect("r1", at="2026-10-06T00:00:00Z")]
    found = given(spans=CALLS[:1], effects=late, settings=settings(SETTINGS))
    assert pick(found.body["confirmationCoverage"], "confirmed backlog") == (0, 1)


def test_calls_are_kept_to_their_organization_and_agent(given):
    spans = [
        call("ours", organizationId="one"),
        call("ours-by-trace"),
        call("second", agent="other", trace_id="second", organizationId="one"),
        call("theirs", trace_id="far", organizationId="two"),
    ]
    found = given(spans=spans, organization="one", agent="bot")
    assert found.column("actions", "span_id") == ["ours", "ours-by-trace"]
