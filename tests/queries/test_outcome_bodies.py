"""Outcomes that lack an id or a time, as ProofLedger's SDK sends them and gets them back."""

import random
from datetime import datetime
from itertools import permutations

import pytest
from given import NOON, after, model_call, outcome, pick, review, write_records

from execlave_reports.errors import ReportsError

RUN = {"runId": "r1", "agentId": "a", "model": "m", "status": "pending", "startedAt": NOON}


def sent(**fields):
    return outcome(**{"id": None, "at": None, "run": "r1", "taskType": "buy"} | fields)


def returned(id="o1", **fields):
    return outcome(id, **{"at": None, "run": "r1"} | fields)


def files(folder, **contents):
    return [write_records(folder / f"{name}.jsonl", rows) for name, rows in contents.items()]


def counts(found):
    return found.by("inputs", "name", "loaded duplicates rejected")


@pytest.mark.parametrize(
    ("own", "ended", "hours"),
    [(None, None, 0), (None, after(hours=1), 1), (after(hours=2), NOON, 2)],
)
def test_the_time_is_its_own_else_the_runs_end_else_its_start(given, own, ended, hours):
    found = given(outcomes=[sent(at=own)], runs=[RUN | {"endedAt": ended}])
    assert found.one("period_outcomes")["completed_at"] == datetime.fromisoformat(
        after(hours=hours)
    )


@pytest.mark.parametrize("row", [sent(run="other"), returned(run=None)])
def test_with_no_run_the_time_is_missing(given, row):
    with pytest.raises(
        ReportsError, match=r"outcomes.jsonl, row 2: .*time is missing. Add the exp"
    ):
        given(outcomes=[outcome("dated", "failure"), row], runs=[RUN])


def test_both_bodies_of_an_undated_outcome_are_rejected(given, tmp_path):
    found = given(*files(tmp_path, s=[sent()], r=[returned()]), accept_rejects=True)
    assert counts(found) == {"r.jsonl": (0, 0, 1), "s.jsonl": (0, 0, 1)}
    assert found.column("rejected_rows", "cause") == ["no_time", "no_time"]
    assert found.rows("outcomes") == []


def test_only_a_verified_outcome_may_lack_an_id(given):
    with pytest.raises(ReportsError, match="row 2: id is empty"):
        given(outcomes=[outcome(), outcome(None, method=None)])


def test_equal_rows_are_outcomes_within_a_file_and_copies_across_files(given, tmp_path):
    alone = given(outcomes=[sent(), sent()], runs=[RUN]).column("period_outcomes", "outcome_id")
    paths = files(tmp_path, a=[sent(status="failure"), sent(), sent()], b=[sent()])
    ids = given(*paths, runs=[RUN]).column("period_outcomes", "outcome_id")
    assert len(set(ids)) == len(ids) == 3
    assert len(set(ids) & set(alone)) == 2
    assert all(id.startswith("sent:r1:") for id in ids)


def test_the_sent_body_fills_in_the_returned_one(given, tmp_path):
    body = sent(at=NOON, run=None, value=10, valueCurrency="EUR")
    found = given(*files(tmp_path, s=[body], r=[returned(run=None, value=10, cost=2)]))
    names = "id task_type value_currency cost_usd"
    assert pick(found.one("outcomes"), names) == ("o1", "buy", "eur", 2)
    assert counts(found) == {"r.jsonl": (1, 0, 0), "s.jsonl": (0, 1, 0)}
    assert found.found("copies_differ") == []


@pytest.mark.parametrize(
    ("status", "other", "total"),
    [
        ("awaiting_human_review", {"status": "failure"}, 1),
        ("success", {"status": "failure"}, 2),
        ("success", {"taskType": "sell"}, 2),
        ("success", {"agent": "b"}, 2),
        ("success", {"value": 5}, 2),
    ],
)
def test_bodies_that_disagree_are_two_outcomes(given, status, other, total):
    found = given(outcomes=[sent(status=status), returned(**other)], runs=[RUN])
    assert found.one("outcome_summary")["total"] == total


@pytest.mark.parametrize("seed", range(3))
def test_each_outcome_counts_once_whichever_bodies_were_kept(given, tmp_path, seed):
    chance = random.Random(seed)
    choices = {"status": ["success", "pending"], "cost": [None, 1, 2], "value": [None, 7]}
    facts = [{name: chance.choice(of) for name, of in choices.items()} for _ in range(40)]
    answers = [returned(f"o{n}", **fact) for n, fact in enumerate(facts) if chance.random() < 0.7]
    paths = files(tmp_path, s=[sent(**fact) for fact in facts], r=answers)
    rows = given(*paths, runs=[RUN]).rows("outcomes")
    held = [pick(row, "status cost_usd business_value_estimate") for row in rows]
    assert sorted(((s, c or 0, v or 0) for s, c, v in held)) == sorted(
        (fact["status"], fact["cost"] or 0, fact["value"] or 0) for fact in facts
    )


@pytest.mark.parametrize("order", list(permutations(range(3)))[::2])
def test_the_order_of_loads_does_not_matter(given, cli, tmp_path, order):
    paths = files(tmp_path, s=[sent()], r=[returned()], runs=[RUN])
    store = tmp_path / "w.duckdb"
    for index in order:
        assert cli("load", paths[index], "--into", store, "--accept-rejects").code == 0
    found = given(store)
    assert pick(found.one("period_outcomes"), "outcome_id task_type") == ("o1", "buy")
    assert counts(found) == {"r.jsonl": (1, 0, 0), "runs.jsonl": (1, 0, 0), "s.jsonl": (0, 1, 0)}


def test_a_call_with_no_run_costs_no_outcome_anything(given):
    calls = [model_call(None, 5, provider="p")]
    found = given(outcomes=[outcome()], model_executions=calls)
    assert found.one("period_outcomes")["cost_usd"] is None


def test_traces_that_lack_a_time_are_not_taken_for_model_calls(given, tmp_path):
    row = {"traceId": "t1", "agentId": "a", "status": "success", "modelName": "m"}
    with pytest.raises(ReportsError, match="timestamp"):
        given(*files(tmp_path, x=[row]))


@pytest.mark.parametrize(
    ("status", "stage", "current", "step"),
    [
        ("failure", "rejected", "failure", [-8]),
        ("awaiting_human_review", "approved", "success", [2]),
        ("success", "pending", "awaiting_human_review", []),
        ("success", "rejected", "disputed", []),
    ],
)
def test_the_review_status_decides_with_no_review(given, status, stage, current, step):
    found = given(outcomes=[outcome(status=status, humanReviewStatus=stage)])
    assert found.one("period_outcomes")["current_status"] == current
    assert found.column("trust_history", "step") == step
    assert found.found("not_supplied") == []


def test_a_review_outweighs_the_review_status(given):
    found = given(outcomes=[outcome(humanReviewStatus="pending")], reviews=[review()])
    assert pick(found.one("human_review"), "approved waiting") == (1, 0)


@pytest.mark.parametrize(("status", "stage"), [("success", "approved"), ("failure", "rejected")])
def test_a_decision_is_a_later_version_and_no_conflict(given, status, stage):
    versions = [
        outcome(status=status, humanReviewStatus=stage),
        outcome(humanReviewStatus="pending"),
    ]
    assert pick(given(outcomes=versions).one("human_review"), f"{stage} waiting") == (1, 0)


def test_reviews_are_missed_if_an_outcome_up_for_review_has_no_status(given):
    rows = [outcome(humanReviewStatus="approved"), outcome("o2", "awaiting_human_review")]
    assert given(outcomes=rows).found("not_supplied") == ["reviews"]


@pytest.mark.parametrize(
    ("earlier", "field"),
    [
        ({"cost": 2}, "costUsd"),
        ({"humanReviewStatus": "pending", "agent": "b"}, "agentId"),
        ({"humanReviewStatus": "rejected"}, "humanReviewStatus"),
    ],
)
def test_a_review_status_hides_no_rewritten_history(given, earlier, field):
    versions = [outcome(**earlier), outcome(cost=1, humanReviewStatus="approved")]
    found = given(outcomes=versions, accept_rejects=True)
    assert [pick(row, "cause field") for row in found.rows("rejected_rows")] == [
        ("conflict", field)
    ] * 2
    assert counts(found) == {"outcomes.jsonl": (0, 0, 2)}
