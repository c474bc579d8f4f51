"""What a report takes over from the previous one, when the exports no longer hold it."""

import hashlib
import json
import random
from datetime import datetime
from pathlib import Path

import pytest
from given import (
    after,
    attempt,
    execution,
    outcome,
    pick,
    resolution,
    review,
    settings,
    settlement,
    trace,
    unconfirmed,
)

from execlave_reports import api
from execlave_reports.chains.checkpoint import Checkpoint, read_checkpoint
from execlave_reports.signing.statement import REPORT

OLD = Path(__file__).parents[1] / "fixtures" / "0.1.0"
APPROVAL = [{"enforcementMode": "require_approval"}]
WAITING = "awaiting_human_review"
LAST_HOUR, OCTOBER = "2026-09-30T23:00:00Z", "2026-10-10T00:00:00Z"
NEXT = {"period": "2026-10", "as_of": "2026-11-05T00:00:00Z"}


@pytest.fixture
def close(tmp_path_factory):
    """Writes a draft, and gives it as the next report's `previous`."""

    def write(data, formats="json"):
        folder = tmp_path_factory.mktemp("closed") / "report"
        data.dataset.write_report(folder, None, formats, allow_empty=True)
        digests = {
            path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
            for path in folder.rglob("*.*")
        }
        return Checkpoint(folder, json.loads((folder / REPORT).read_bytes()), digests)

    return write


def quarter(seed):
    """Each record with its kind and time. Many lie near a month's end, or close months later."""
    pick_from, records = random.Random(seed), []

    def add(kind, at, record):
        records.append((kind, datetime.fromisoformat(at), record))

    for n in range(150):
        day = pick_from.choice([30.9, 61.9, pick_from.uniform(0, 91), pick_from.uniform(0, 91)])
        at = after("2026-07-01T00:00:00Z", minutes=int(day * 1440), seconds=n)
        then, tried = (after(at, hours=pick_from.choice([1, 40, 700, 1300, 9000])) for _ in "12")
        agent = pick_from.choice("abc" if day < 31 else "ab")
        spans = pick_from.choice([[None], [None], ["s1"], ["s1", "s2"]])
        for span in spans:
            more = {"spanId": span, "violations": pick_from.choice([APPROVAL, []])}
            ack = f"={n}-{span}"
            add("traces", at, unconfirmed(f"t{n}", at=at, agent=agent, ack=ack, **more))
        names = pick_from.choice([{"spanId": span}, {"acknowledgementId": ack}])
        add("resolutions", then, resolution(f"t{n}", at=then, **names))
        add("read_back_attempts", tried, attempt(f"t{n}", at=tried, spanId=span))
        add("executions", at, execution(f"e{n}", at=at, agent=agent, tool="pay"))
        add("settlements", then, settlement(f"e{n}", at=then))
        status = pick_from.choice([WAITING, WAITING, "success", "failure", "claimed"])
        if status == "claimed":
            add("outcomes", at, outcome(f"o{n}", at=at, agent=agent, humanReviewStatus="pending"))
        else:
            add("outcomes", at, outcome(f"o{n}", status, at, agent))
        if status in (WAITING, "claimed"):
            add("reviews", then, review(f"o{n}", pick_from.choice(["approved", "rejected"]), then))
    return records


def between(records, start, end):
    kinds = {kind: [] for kind, _, _ in records}
    for kind, at, record in records:
        if datetime.fromisoformat(start) <= at < datetime.fromisoformat(end):
            kinds[kind].append(record)
    return kinds


def carried(data):
    listings = ("queue", "needs_settling", "review_queue", "trust_history", "daily_trust")
    rows = {name: [row | {"row": None} for row in data.rows(name)] for name in listings}
    figures = ("unconfirmed_queue", "execution_summary", "human_review", "trust_scores")
    return rows | {name: data.rows(name) for name in figures}


@pytest.mark.parametrize(("seed", "days_before", "days_after"), [(1, 0, 0), (2, 3, 4)])
def test_monthly_exports_give_what_growing_exports_give(
    given, close, seed, days_before, days_after
):
    records, previous = quarter(seed), None
    rules = settings("[trust]\nstart = 500\nmaximum = 1000")
    for month in (7, 8, 9):
        as_of = after(f"2026-{month + 1:02}-01T00:00:00Z", days=days_after)
        start = after(f"2026-{month:02}-01T00:00:00Z", days=-days_before)
        options = {"period": f"2026-{month:02}", "as_of": as_of, "settings": rules}
        growing = given(**between(records, "2026-01-01T00:00:00Z", as_of), **options)
        monthly = given(**between(records, start, as_of), previous=previous, **options)
        assert carried(monthly) == carried(growing)
        # Some attempts are made long after their action was closed.
        orphans = {row["detail"] for row in monthly.rows("orphan_record")}
        assert orphans <= {"Read-back attempt on no known trace"}
        previous = close(monthly)
    assert monthly.one("unconfirmed_queue")["carried_over_incidents"] > 5


def test_open_items_outlast_months_without_their_kind_until_they_are_closed(given, close):
    september = given(
        traces=[
            trace(),
            unconfirmed("t2", at=LAST_HOUR, violations=APPROVAL, spanId="s", environment="prod"),
            unconfirmed("t3", agent="b", environment="test"),
        ],
        executions=[execution()],
        outcomes=[outcome("o1", WAITING), outcome("o2", "failure", agent="b")],
        as_of="2026-10-01T00:00:00Z",
    )
    assert september.by("queue", "trace_id", "escalation") == {"t2": None, "t3": "webhook"}
    quiet = [{"agentId": "a", "name": "A", "environment": "prod"}]
    october = given(agents=quiet, previous=close(september), **NEXT)
    assert october.by("queue", "trace_id", "escalation span_id file row")["t2"] == (
        ("incident", "s", "traces.jsonl", 2)
    )
    assert october.by("queue", "trace_id", "age_hours")["t2"] == 35 * 24 + 1
    for scope in ({"agent": "a"}, {"environment": "prod"}):
        assert october.dataset.with_scope(**scope).queue()["trace_id"].to_list() == ["t2"]
    assert october.dataset.with_scope(period="2026-08").queue().is_empty()

    previous, at = close(october, "html"), "2026-11-10T00:00:00Z"
    assert previous.body["executions"]["carriedOver"] == 1
    assert previous.body["humanReview"]["carriedOver"] == 1
    november = given(
        resolutions=[resolution("t2", at=at), resolution("stray", at=at)],
        settlements=[settlement(at=at)],
        reviews=[review("o1", "rejected", at)],
        previous=previous,
        period="2026-11",
        as_of="2026-12-05T00:00:00Z",
    )
    assert november.column("queue") == ["t3"]
    assert november.rows("needs_settling") == november.rows("review_queue") == []
    assert november.found("orphan_record") == ["stray"]
    assert november.by("trust_scores", "agent_id", "opening closing") == {
        "a": (100, 92),
        "b": (92, 92),
    }


def test_an_agent_with_no_record_this_month_keeps_its_queue(given, close):
    september = given(traces=[unconfirmed()], agent="a")
    others = [trace("t2", at=OCTOBER, agent="b")]
    assert given(traces=others, agent="a", previous=close(september), **NEXT).column("queue") == [
        "t1"
    ]


def test_a_step_is_taken_once_however_late_or_often_it_is_exported(given, close):
    taken = [outcome("o1", "failure"), outcome("o2", "failure", humanReviewStatus="rejected")]
    september = given(outcomes=[*taken, outcome("o3", WAITING)])
    october = given(
        outcomes=[
            *taken,
            outcome("o3", "failure", humanReviewStatus="rejected"),
            outcome("late", "failure"),
        ],
        reviews=[review("o2", "rejected", OCTOBER)],
        previous=close(september),
        **NEXT,
    )
    assert pick(october.one("trust_scores"), "opening closing") == (84, 68)
    assert october.column("trust_history", "outcome_id") == ["late", "o3"]


def test_what_the_previous_report_placed_is_no_orphan_and_its_orphans_stay(given, close):
    early = [resolution(id, at="2026-10-02T00:00:00Z") for id in ("t1", "stray")]
    september = given(traces=[unconfirmed()], resolutions=early)
    october = given(resolutions=early, previous=close(september), **NEXT)
    assert october.found("orphan_record") == ["stray"]


def test_a_report_of_the_first_release_serves(given):
    previous = read_checkpoint(OLD / "report", OLD / "signer.pub")
    october = given(traces=[trace("new", at=OCTOBER)], previous=previous, **NEXT)
    assert october.by("queue", "trace_id", "escalation attempt_count row") == {
        "t6": ("webhook", 1, 7)
    }
    assert october.column("needs_settling", "execution_id") == ["e3"]
    assert october.rows("review_queue") == []
    closing = {row["agentId"]: row["closing"] for row in previous.body["trustScores"]}
    assert october.by("trust_scores", "agent_id", "opening") == closing
    assert api.load(OLD / "exports", previous=previous, **NEXT).queue().height == 1


def test_what_the_first_release_did_not_list_is_worked_out_or_named(given, close):
    september = given(
        traces=[unconfirmed(at=LAST_HOUR)],
        outcomes=[outcome("o1", WAITING), outcome("o2", "failure")],
        reviews=[review("o1", "rejected", "2026-10-01T01:00:00Z")],
        as_of="2026-10-01T02:00:00Z",
    )
    previous = close(september)
    del previous.body["listings"]["decided_later"]
    queue = previous.listing("queue").replace(b"escalation_when_aged", b"other")
    (previous.folder / "listings/queue.csv").write_bytes(queue)
    previous.digests["listings/queue.csv"] = hashlib.sha256(queue).hexdigest()
    october = given(agents=[{"agentId": "a", "name": "A"}], previous=previous, **NEXT)
    assert pick(october.one("trust_scores"), "opening closing") == (92, 84)
    assert october.found("not_supplied") == ["violations"]


def test_findings_say_what_is_new_and_what_has_gone(given, close):
    accepted = settings(
        '[[exceptions]]\nid = "orphan_record"\nowner = "O"\nreason = "R"\nexpiry = 2027-01-01'
    )
    old = resolution("old", at="2026-10-02T00:00:00Z")
    september = given(traces=[unconfirmed(basis=None)], resolutions=[old], settings=accepted)
    assert all(row["new"] == row["count"] for row in september.body["findings"])
    october = given(
        traces=[trace("t2", at=OCTOBER, basis="callback", ref="r")],
        resolutions=[old, resolution("fresh", at=OCTOBER)],
        settings=accepted,
        previous=close(september),
        **NEXT,
    )
    assert october.by("finding_counts", "code", "count new")["orphan_record"] == (2, 1)
    report = close(october, "html")
    assert report.body["previous"]["findingsGone"] == ["missing_basis", "not_supplied"]
    assert pick(report.body["exceptions"][0], "rowsCovered newCases") == (2, 1)
    page = (report.folder / "report.html").read_text("utf-8")
    assert "case is new since the last report" in page
    assert "Gone since the last report:</b> missing basis" in page
