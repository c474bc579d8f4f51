"""What later observations make of an action. They never change its recorded status."""

from given import UNCONFIRMED, after, pick, resolution, trace, unconfirmed

LISTINGS = ("contradicted", "overturned", "confirmed_failed", "closed_without_confirmation")


def test_each_count_has_a_listing_of_its_actions(given):
    found = given(
        traces=[
            trace("agreed"),
            trace("alone", "timeout"),
            trace("blocked", "policy_blocked"),
            trace("disputed"),
            trace("was-success"),
            trace("was-timeout", "timeout"),
            *map(unconfirmed, ["closed", "failed", "mixed", "open", "timed-out", "worked"]),
        ],
        resolutions=[
            resolution("agreed"),
            resolution("agreed", basis="manual"),
            resolution("blocked", "error"),
            resolution("disputed", "error"),
            resolution("disputed", "timeout"),
            resolution("was-success", "error", "manual"),
            resolution("was-timeout"),
            resolution("closed", "error", "manual"),
            resolution("failed", "error"),
            resolution("mixed", "error"),
            resolution("mixed", "success", "manual"),
            resolution("timed-out", "timeout"),
            resolution("worked"),
        ],
    )
    assert found.body["derivedOutcomes"] == {
        "resolved": 9,
        "contradicted": 2,
        "overturned": 2,
        "confirmedFailed": 2,
        "closedWithoutConfirmation": 1,
    }
    assert {name: found.column(name) for name in LISTINGS} == {
        "contradicted": ["disputed", "mixed"],
        "overturned": ["was-success", "was-timeout"],
        "confirmed_failed": ["failed", "timed-out"],
        "closed_without_confirmation": ["closed"],
    }
    columns = "trace_id recorded_status current_outcome"
    assert [pick(row, columns) for row in found.rows("actions")] == [
        ("agreed", "success", "success"),
        ("alone", "timeout", "timeout"),
        ("closed", UNCONFIRMED, "error"),
        ("disputed", "success", "contradicted"),
        ("failed", UNCONFIRMED, "error"),
        ("mixed", UNCONFIRMED, "contradicted"),
        ("open", UNCONFIRMED, UNCONFIRMED),
        ("timed-out", UNCONFIRMED, "timeout"),
        ("was-success", "success", "error"),
        ("was-timeout", "timeout", "success"),
        ("worked", UNCONFIRMED, "success"),
    ]


def test_latest_status_goes_by_observation_then_recording_then_the_worse_status(given):
    early, late, later = after(minutes=1), after(minutes=2), after(minutes=3)
    found = given(
        traces=[trace(id) for id in ("1-observed", "2-recorded", "3-error", "4-timeout")],
        resolutions=[
            resolution("1-observed", "success", at=late, recorded=late),
            resolution("1-observed", "error", at=early, recorded=later),
            resolution("2-recorded", "success", at=early, recorded=later),
            resolution("2-recorded", "error", at=early, recorded=late),
            *(resolution("3-error", status) for status in ("success", "error", "timeout")),
            *(resolution("4-timeout", status) for status in ("timeout", "success")),
        ],
    )
    latest = found.column("contradicted", "latest_status")
    assert latest == ["success", "success", "error", "timeout"]
    assert found.column("contradicted", "resolutions")[0] == (
        "2026-09-15T12:01:00.000Z error (callback); 2026-09-15T12:02:00.000Z success (callback)"
    )


def test_a_contradiction_recorded_after_as_of_is_not_yet_known(given):
    found = given(
        traces=[trace()],
        resolutions=[
            resolution(status="error"),
            resolution(status="success", at=after(hours=1), recorded="2026-10-06T00:00:00Z"),
        ],
        as_of="2026-10-05T00:00:00Z",
    )
    assert pick(found.one("derived_outcomes"), "contradicted overturned") == (0, 1)
    assert found.one("overturned")["latest_status"] == "error"


def test_an_empty_period_counts_and_lists_nothing(given):
    found = given(traces=[trace()], resolutions=[resolution(status="error")], period="2026-10")
    assert set(found.one("derived_outcomes").values()) == {0}
    assert [found.rows(name) for name in LISTINGS] == [[]] * 4
