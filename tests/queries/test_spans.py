"""A trace may have several spans. Each is an action, and a resolution reaches at most one."""

import random

import pytest
from given import after, attempt, pick, resolution, settings, trace, unconfirmed


def span(id, ack=None, **more):
    """An unconfirmed span of the trace t1."""
    return unconfirmed(spanId=id, ack=ack or f"ack-{id}", **more)


def details(found, code):
    return [row["detail"] for row in found.rows("findings") if row["code"] == code]


DONE = trace(spanId="done")
OTHER = trace(spanId="other", basis="read_back", ref="r-other")


@pytest.mark.parametrize(
    ("spans", "says", "reached"),
    [
        ([span("a"), span("b")], {"acknowledgementId": "ack-b"}, "b"),
        ([span("a", ref="r"), span("b")], {"effectRef": "r", "acknowledgementId": "new"}, "a"),
        ([span("a"), OTHER], {"effectRef": "r-other"}, "other"),
        ([span("a"), DONE], {}, "a"),
        ([span("a"), DONE], {"effectRef": "new"}, "a"),
        ([DONE], {"effectRef": "new"}, "done"),
        ([span("a", "x"), span("b", "x")], {"acknowledgementId": "x", "spanId": "b"}, "b"),
        ([span("a"), span("b", at=after(days=30))], {}, "a"),
        ([span("a"), span("b")], {}, None),
        ([span("a"), span("b")], {"effectRef": "new"}, None),
        ([span("a", "x"), span("b", "x"), DONE], {"acknowledgementId": "x"}, None),
        ([span("a", ref="r"), span("b")], {"effectRef": "r", "acknowledgementId": "ack-b"}, None),
        ([DONE, OTHER], {}, None),
    ],
)
def test_a_resolution_reaches_one_span_or_is_ambiguous(given, spans, says, reached):
    found = given(traces=spans, resolutions=[resolution(**says)])
    resolved = [row["span_id"] for row in found.rows("actions") if row["is_resolved"]]
    assert resolved == ([reached] if reached else [])
    assert details(found, "ambiguous_resolution") == (
        [] if reached else ["It could be about 2 spans"]
    )
    assert found.found("orphan_record") == []


def test_an_ambiguous_resolution_is_still_checked_for_its_own_faults(given):
    odd = resolution(at=after(hours=2), recorded=after(hours=1), detail="x" * 2001)
    found = given(traces=[span("a"), span("b")], resolutions=[odd])
    assert details(found, "impossible_time") == ["Observed after it was recorded"]
    assert details(found, "field_too_long") == ["detail is over 2,000 characters"]


def test_a_record_with_no_span_id_can_be_the_one_that_is_resolved(given):
    found = given(traces=[unconfirmed(), DONE], resolutions=[resolution(status="error")])
    assert found.by("actions", "span_id", "current_outcome") == {None: "error", "done": "success"}


def test_a_resolution_of_a_span_that_no_export_has_resolves_no_other(given):
    found = given(traces=[span("a")], resolutions=[resolution(spanId="b")])
    assert found.one("coverage")["backlog"] == 1
    assert found.found("orphan_record") == ["t1"]


def test_the_scope_does_not_change_where_a_resolution_goes(given):
    records = {"traces": [span("a"), span("b", agent="b"), trace("t2", agent="c")]}
    found = given(**records, resolutions=[resolution()], agent="b")
    assert (found.one("coverage")["backlog"], found.found("ambiguous_resolution")) == (1, ["t1"])
    assert (
        given(**records, resolutions=[resolution()], agent="c").found("ambiguous_resolution") == []
    )


def test_spans_that_end_differently_do_not_contradict_each_other(given):
    found = given(
        traces=[span("a"), span("b", toolName="refund"), span("c")],
        resolutions=[
            resolution(acknowledgementId="ack-a"),
            resolution(status="error", acknowledgementId="ack-b"),
        ],
    )
    assert pick(found.one("derived_outcomes"), "resolved contradicted") == (2, 0)
    assert pick(found.one("confirmed_failed"), "span_id tool_name resolutions") == (
        "b",
        "refund",
        "2026-09-15T12:10:00.000Z error (callback)",
    )
    assert "t1/c" in found.one("escalations")["title"]


def test_attempts_count_for_their_own_span(given):
    answer = {"basis": "reconciliation", "source": "system"}
    found = given(
        traces=[span(id) for id in "abcd"],
        read_back_attempts=[attempt(spanId="a"), attempt(answer="success", spanId="c")],
        resolutions=[resolution(**answer, acknowledgementId=f"ack-{id}") for id in "cd"],
    )
    assert found.by("queue", "span_id", "attempt_count") == {"a": 1, "b": 0}
    assert details(found, "read_back_unsupported") == ["No attempt answered success (span d)"]


def test_an_attempt_that_names_no_span_supports_any_that_it_could_be_about(given):
    found = given(
        traces=[span("a"), span("b")],
        read_back_attempts=[attempt(answer="success")],
        resolutions=[
            resolution(basis="reconciliation", source="system", acknowledgementId="ack-a")
        ],
    )
    assert found.found("read_back_unsupported") == []


def test_each_span_is_corroborated_by_its_own_effect(given):
    found = given(
        traces=[trace(spanId=id, basis="read_back", ref=f"r-{id}") for id in "abc"]
        + [DONE, span("late")],
        resolutions=[resolution(effectRef="r-late")],
        effects=[
            {"reference": reference, "status": status}
            for reference, status in [("r-a", "paid"), ("r-b", "failed"), ("r-late", "paid")]
        ],
    )
    assert found.column("corroborated", "span_id") == ["a", "late"]
    assert found.by("uncorroborated", "span_id", "result system_says") == {
        "b": ("refuted", "r-b failed"),
        "c": ("not_found", None),
        "done": ("unmatchable", None),
    }


def test_an_exception_for_a_trace_covers_its_spans(given):
    text = '[[exceptions]]\nid = "t1"\nowner = "owner-1"\nreason = "Known"\nexpiry = 2026-12-31'
    found = given(traces=[span("a"), span("b")], settings=settings(text))
    assert found.one("exceptions")["rows_covered"] == 2


@pytest.mark.parametrize("seed", range(3))
def test_spans_with_receipts_count_as_separate_traces_would(given, seed):
    chance = random.Random(seed)
    spans, traces, routed, direct = [], [], [], []
    for number in range(60):
        own, shared = f"s{number}", f"t{chance.randrange(25)}"
        status = chance.choice(["success", "error", "effect_unconfirmed", "policy_blocked"])
        fields = {"status": status, "basis": "acknowledgement", "ack": own}
        spans.append(trace(shared, spanId=own, **fields))
        traces.append(trace(own, **fields))
        for minutes in chance.sample(range(1, 99), chance.randrange(3)):
            said = chance.choice(["success", "error"]), chance.choice(["callback", "manual"])
            routed.append(resolution(shared, *said, after(minutes=minutes), acknowledgementId=own))
            direct.append(resolution(own, *said, after(minutes=minutes)))
    together, apart = (
        given(traces=spans, resolutions=routed),
        given(traces=traces, resolutions=direct),
    )
    for figure in ("coverage", "derived_outcomes", "time_to_confirmation", "finding_counts"):
        assert together.rows(figure) == apart.rows(figure)
