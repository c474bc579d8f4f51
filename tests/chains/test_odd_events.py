"""Sequence numbers and names that no honest writer would choose."""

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
