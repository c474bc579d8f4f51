"""How long unconfirmed actions waited for their first confirming resolution."""

import pytest
from given import after, pick, resolution, trace, unconfirmed

WAITS = "median_minutes_to_confirmation p95_minutes_to_confirmation"


def waits(**seconds_by_agent):
    cases = [
        (f"{agent}{n}", agent, seconds)
        for agent, each in seconds_by_agent.items()
        for n, seconds in enumerate(each)
    ]
    return {
        "traces": [unconfirmed(id, agent=agent) for id, agent, _ in cases],
        "resolutions": [resolution(id, at=after(seconds=seconds)) for id, _, seconds in cases],
    }


def test_percentiles_interpolate_over_all_waits_not_over_agents(given):
    found = given(**waits(a=[6000, 600, 1200], b=[60, 180], c=[420]))
    # In minutes, 1 3 7 10 20 100: the median is at position 2.5, and the p95 at 4.75.
    assert pick(found.one("time_to_confirmation"), f"count {WAITS}") == (6, 8.5, 80.0)
    assert [pick(row, f"confirmations {WAITS}") for row in found.rows("coverage_by_agent")] == [
        (3, 20.0, 92.0),
        (2, 2.0, 2.9),
        (1, 7.0, 7.0),
    ]


def test_rounding_is_half_up_and_comes_last(given):
    # Agent d's waits round to 0.1 and 0.2, but their median is 0.1 exactly.
    found = given(**waits(a=[15], b=[69], c=[2.999], d=[3, 9], e=[60, 60, 60]))
    medians = found.column("coverage_by_agent", "median_minutes_to_confirmation")
    assert medians == [0.3, 1.2, 0.0, 0.1, 1.0]


def test_the_wait_ends_at_the_earliest_confirming_observation(given):
    found = given(
        traces=[
            unconfirmed("earliest"),
            unconfirmed("negative"),
            unconfirmed("offset"),
            unconfirmed("only-recorded"),
            unconfirmed("two-seconds", at=after(seconds=59)),
            unconfirmed("closed"),
            trace("never-waited"),
        ],
        resolutions=[
            resolution("earliest", basis="manual", at=after(minutes=1)),
            resolution("earliest", at=after(minutes=30), recorded=after(minutes=30)),
            resolution("earliest", at=after(minutes=20), recorded=after(hours=5)),
            resolution("negative", at=after(minutes=-5)),
            resolution("offset", at="2026-09-15T17:45:00+05:30"),
            resolution("only-recorded", recorded=after(minutes=7)),
            resolution("two-seconds", at=after(seconds=61)),
            resolution("closed", basis="manual"),
            resolution("never-waited"),
        ],
    )
    listed = {
        row["trace_id"]: row["minutes_to_confirmation"] for row in found.rows("confirmations")
    }
    assert listed == {
        "earliest": 20.0,
        "negative": 0.0,
        "offset": 15.0,
        "only-recorded": 7.0,
        "two-seconds": 0.0,
    }
    assert pick(found.one("time_to_confirmation"), f"count {WAITS}") == (5, 7.0, 19.0)


@pytest.mark.parametrize("at", ["2026-09-15T12:00:00Z", "2026-08-15T12:00:00Z"])
def test_with_no_confirmation_in_the_period_the_percentiles_are_null(given, at):
    found = given(
        traces=[unconfirmed("open", at=at), unconfirmed("august", at="2026-08-31T23:00:00Z")],
        resolutions=[resolution("august")],
    )
    assert pick(found.one("time_to_confirmation"), f"count {WAITS}") == (0, None, None)
    assert found.column("confirmation_times", "count") == [0] * 7
    assert found.rows("confirmations") == []


def test_a_wait_on_an_edge_belongs_to_the_band_that_starts_there(given):
    found = given(**waits(a=[0, 59.999, 60, 299, 300, 3600, 86399, 86400, 864000]))
    assert [tuple(row.values()) for row in found.rows("confirmation_times")] == [
        (0, 1, 2),
        (1, 5, 2),
        (5, 15, 1),
        (15, 60, 0),
        (60, 240, 1),
        (240, 1440, 1),
        (1440, None, 2),
    ]
