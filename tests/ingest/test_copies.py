"""Duplicates count once, thin copies are merged, and copies that disagree are conflicts."""

import pytest
from given import (
    NOON,
    after,
    attempt,
    execution,
    model_call,
    outcome,
    pick,
    resolution,
    review,
    settlement,
    trace,
    write_records,
)

from execlave_reports.errors import ReportsError

LATER = after(hours=1)
# A record of each kind, and two optional fields.
KINDS = {
    "traces": (trace(), "modelName", "spanType"),
    "resolutions": (resolution(), "id", "effectRef"),
    "agents": ({"agentId": "a"}, "name", "id"),
    "read_back_attempts": (attempt(), "detail", "origin"),
    "executions": (execution(), "tool", "approvedBy"),
    "settlements": (settlement(), "role", "note"),
    "outcomes": (outcome(), "taskType", "runId"),
    "reviews": (review(), "reviewedBy", "reviewedBy"),
    "model_executions": (model_call(), "id", "provider"),
}


@pytest.fixture
def exports(given, tmp_path):
    """`exports(kind, [...], [...])` loads a file for each list: 0.jsonl, 1.jsonl and so on."""

    def load(kind, *files, **options):
        for number, records in enumerate(files):
            write_records(tmp_path / f"{number}.jsonl", records)
        return given(f"{kind}={tmp_path}", **options)

    return load


def counts(found):
    return [pick(row, "rows loaded duplicates rejected") for row in found.rows("inputs")]


@pytest.mark.parametrize("kind", KINDS)
def test_equal_and_thinner_copies_make_one_record_with_every_value(exports, kind):
    bare, one, other = KINDS[kind]
    found = exports(kind, [bare], [bare | {one: "xyz"}], [bare | {other: "xyz"}], [bare])
    assert list(found.one(kind).values()).count("xyz") == len({one, other})
    assert counts(found) == [(1, 1, 0, 0), *[(1, 0, 1, 0)] * 3]
    assert len(found.found("copies_differ")) == 1


def calls(*costs, ids="", **more):
    names = ids or [None] * len(costs)
    return [model_call(cost=cost, id=id, **more) for cost, id in zip(costs, names, strict=True)]


@pytest.mark.parametrize(
    ("files", "costs"),
    [
        ([calls(1, 1), calls(1, 1, 1)], [1, 1, 1]),
        ([calls(1, 1, ids="xx")], [1]),
        ([calls(1, None)], [0, 1]),
        ([calls(1, 2, ids="xy"), calls(2, 1)], [1, 2]),
        ([calls(1, 1, ids="xy"), calls(1, 1, 1)], [1, 1, 1]),
        ([calls(1, 1, ids="xy"), calls(1, 1, ids="yz"), calls(1, 1, 1)], [1, 1, 1]),
        ([calls(1, 2, None, ids="xyz"), calls(None, 2)], [0, 1, 2]),
        ([calls(1, 2, provider="p"), calls(2, 3)], [1, 2, 3]),
        ([calls(None, None, ids="xy"), calls(1, 2)], [1, 2]),
    ],
)
def test_model_calls_are_counted_within_a_file_and_matched_across_files(exports, files, costs):
    found = exports("model_executions", *files)
    assert sorted(c or 0 for c in found.column("model_executions", "estimated_cost_usd")) == costs


def test_equal_exports_of_calls_with_gaps_claim_no_merge(exports):
    found = exports("model_executions", calls(1, None), calls(None))
    assert counts(found) == [(2, 2, 0, 0), (1, 0, 1, 0)]
    assert found.found("copies_differ") == []


def test_copies_with_no_id_find_their_resolutions(exports):
    named = [resolution(id="r1", source="user"), resolution(id="r2", source="agent")]
    found = exports("resolutions", named, [resolution(source="agent"), resolution(source="user")])
    assert found.by("resolutions", "id", "source") == {"r1": "user", "r2": "agent"}
    assert counts(found) == [(2, 2, 0, 0), (2, 0, 2, 0)]


def test_a_thin_copy_joins_its_own_version_of_an_agent(exports):
    old, new = ({"agentId": "a", "updatedAt": at} for at in (NOON, LATER))
    found = exports("agents", [old | {"name": "Old"}, new | {"name": "New"}], [new])
    assert sorted(found.column("agents", "name")) == ["New", "Old"]


def test_an_undated_copy_of_a_dated_version_is_no_conflict(exports):
    dated = [
        outcome(updatedAt=NOON, cost=1),
        outcome(updatedAt=LATER, cost=2),
        outcome(status="failure", updatedAt=after(hours=2)),
    ]
    assert counts(exports("outcomes", dated, [outcome(cost=2)])) == [(3, 3, 0, 0), (1, 0, 1, 0)]


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("executions", execution(status="sending"), execution(status="failed")),
        ("executions", execution(updatedAt=NOON), execution(status="failed", updatedAt=LATER)),
        ("outcomes", outcome(status="pending"), outcome()),
        ("outcomes", outcome(), outcome(status="disputed")),
        ("agents", {"agentId": "a", "name": "One"}, {"agentId": "a", "name": "Two"}),
        ("resolutions", resolution(id="r1"), resolution(id="r2")),
        ("settlements", settlement(note="one"), settlement(note="two")),
    ],
)
def test_versions_and_distinct_records_are_all_kept(exports, kind, first, second):
    assert counts(exports(kind, [first], [second])) == [(1, 1, 0, 0)] * 2


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("executions", execution(status="succeeded"), execution(status="failed")),
        ("outcomes", outcome(updatedAt=NOON), outcome(status="failure", updatedAt=NOON)),
        ("outcomes", outcome(updatedAt=NOON), outcome(status="failure")),
        ("model_executions", model_call(id="x", cost=1), model_call(id="x", cost=2)),
        ("model_executions", model_call(id="x"), model_call("other", id="x")),
    ],
)
def test_a_conflict_is_refused_or_left_out_whole(exports, kind, first, second):
    with pytest.raises(ReportsError, match=r"2 rows.*\n.*0.jsonl, row 1 and .*1.jsonl, row 1"):
        exports(kind, [first], [second])
    found = exports(kind, accept_rejects=True)
    assert (found.rows(kind), counts(found)) == ([], [(1, 0, 0, 1)] * 2)


def test_a_conflict_takes_every_version_and_leaves_no_merge_behind(exports):
    versions = [execution(status="approved"), execution(status="failed"), execution(tool="t")]
    found = exports("executions", versions, [execution(), execution("e2")], accept_rejects=True)
    assert found.column("executions", "execution_id") == ["e2"]
    assert counts(found) == [(3, 0, 0, 3), (2, 1, 0, 1)]
    assert found.found("copies_differ") == []


def test_a_conflict_is_named_once_though_a_copy_has_no_id(exports):
    with pytest.raises(ReportsError, match="3 rows") as refusal:
        exports(
            "resolutions",
            [resolution(id="r1"), resolution(id="r1", status="error")],
            [resolution()],
        )
    assert str(refusal.value).count("the versions of") == 1
