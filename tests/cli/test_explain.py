import json

import pytest
from given import (
    AS_OF,
    after,
    attempt,
    execution,
    outcome,
    resolution,
    review,
    settlement,
    unconfirmed,
    write_records,
)


@pytest.fixture
def explain(cli, tmp_path):
    records = {
        "traces": [unconfirmed()],
        "attempts": [attempt()],
        "resolutions": [resolution(), resolution(status="error", at=after(hours=1))],
        "executions": [execution()],
        "settlements": [settlement(note="Order 7 exists", role="auditor")],
        "outcomes": [outcome(status="awaiting_human_review", cost=2, value=5)],
        "reviews": [review(decision="rejected")],
    }
    for name, rows in records.items():
        write_records(tmp_path / f"{name}.jsonl", rows)
    return lambda id, as_of, *more: cli("explain", id, tmp_path, "--as-of", as_of, *more)


@pytest.mark.parametrize(
    ("id", "minutes", "derived", "events", "reason"),
    [
        ("t1", 6, "effect_unconfirmed", 2, "read-back is due at 2026-09-15T12:10:00.000Z"),
        ("t1", 10, "success", 3, "first observed after 10.0 minutes"),
        ("t1", 60, "contradicted", 4, "resolutions disagree"),
        ("e1", 9, "needs_settling", 1, "needs settling"),
        ("e1", 10, "settled_happened", 2, "settled after 10.0 minutes"),
        ("o1", 59, "awaiting_human_review", 1, "Nobody had decided"),
        ("o1", 60, "failure", 2, "step of -8 left the agent's trust score at 92"),
    ],
)
def test_it_answers_what_was_known_at_that_minute(explain, id, minutes, derived, events, reason):
    found = json.loads(explain(id, after(minutes=minutes), "--json").out)
    [standing] = found["standings"]
    assert (standing["derivedStatus"], len(found["timeline"])) == (derived, events)
    assert reason in " ".join(standing["reasons"])


def test_the_text_shows_both_statuses_the_note_and_the_findings(explain):
    out = explain("e1", AS_OF).out
    assert "Recorded: unknown    Derived: settled_happened" in out
    assert "Order 7 exists" in out
    assert "Finding settled_by_auditor (high)" in out


def test_the_timeline_fits_the_terminal_and_names_each_row(explain, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    lines = explain("t1", AS_OF).out.splitlines()
    assert max(map(len, lines)) <= 60
    assert "  resolutions.jsonl, row 2" in lines


def test_a_record_after_as_of_was_not_yet_known(explain):
    assert explain("t1", after(seconds=-1)).out.startswith("t1 was not yet known")


def test_an_unknown_id_is_an_error(explain):
    result = explain("t2", AS_OF)
    assert result.code == 2
    assert "has the id 't2'" in result.err


def test_another_organizations_trace_is_not_found(cli, tmp_path):
    traces = [unconfirmed("t1", organizationId="x"), unconfirmed("t2", organizationId="y")]
    source = write_records(tmp_path / "traces.jsonl", traces)
    result = cli("explain", "t2", source, "--organization", "x")
    assert (result.code, result.out) == (2, "")
