"""Sequence numbers and names that no honest writer would choose."""

import hashlib
import json

import pytest
from audit_logs import breaks, chain, edited, relinked


@pytest.mark.parametrize("sequence", [None, "x", 1e30, -(2**63)])
def test_an_event_with_no_usable_number_cannot_bridge_a_gap(check, sequence):
    events = edited(edited(chain("jcs", "c", 3), 2, sequence=sequence), 3, sequence=9)
    result = check(relinked("jcs", events))
    assert result["verdict"] == "broken"
    assert (result["breaks"][0]["eventId"], result["breaks"][0]["reason"]) == (
        "c-2",
        "sequence_gap",
    )


@pytest.mark.parametrize("name", ["c" * 3_000_000, 'c\0\r"\n'], ids=["long", "controls"])
def test_any_name_survives_the_walk_and_the_pin(check, report, name):
    events = chain("jcs", "c", chainId=name)
    assert breaks(check(events[:1] + events[2:])) == [(name, 3, "broken_link")]
    if len(name) < 100:
        assert check(events, **report(events).as_previous)["verdict"] == "intact"


def test_the_fast_pass_accepts_agt_events_with_nulls_and_unicode(tmp_path, monkeypatch):
    from execlave_reports import api
    from execlave_reports.chains import content

    monkeypatch.setattr(content, "judge", lambda *_: pytest.fail("it needed the exact pass"))
    absent = ["resource", "target_did", "policy_decision", "matched_rule", "trace_id", "session_id"]
    event = dict.fromkeys(absent) | {
        "entry_id": "e1",
        "timestamp": "2026-09-01T00:00:00Z",
        "event_type": "tool_call",
        "agent_did": "did:a",
        "action": "order",
        "data": {"note": "Zürich 😀", "amount": 2},
        "outcome": "success",
        "previous_hash": "",
    }
    digest = hashlib.sha256(json.dumps(event, sort_keys=True).encode()).hexdigest()
    log = tmp_path / "audit.jsonl"
    log.write_text(json.dumps(event | {"content_hash": digest}) + "\n")
    assert api.verify_chains(log)["verdict"] == "intact"
