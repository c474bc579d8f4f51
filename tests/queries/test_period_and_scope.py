"""Which records count: period, time zone, as-of and scope."""

from datetime import date

import pytest
from given import after, pick, resolution, trace, unconfirmed

from execlave_reports.errors import ReportsError


def traces_at(**times):
    return [trace(id, at=at) for id, at in times.items()]


def test_a_period_holds_its_start_but_not_its_end_whatever_the_offset(given):
    found = given(
        traces=traces_at(
            before="2026-08-31T23:59:59.999999Z",
            first="2026-09-01T00:00:00Z",
            last="2026-09-30T23:59:59.999999Z",
            end="2026-10-01T00:00:00Z",
            looks_like_august="2026-08-31T20:00:00-05:00",
            looks_like_october="2026-10-01T03:00:00+05:30",
            is_august="2026-09-01T01:00:00+02:00",
            is_october="2026-09-30T19:00:00-05:00",
        )
    )
    assert found.column("actions") == ["first", "looks_like_august", "looks_like_october", "last"]
    assert found.one("coverage")["total"] == 4


@pytest.mark.parametrize(
    ("period", "timezone", "start", "end"),
    [
        ("2026-Q3", "UTC", "2026-07-01T00:00:00", "2026-09-30T23:59:59"),
        ("2024", "UTC", "2024-01-01T00:00:00", "2024-12-31T23:59:59"),
        ("2026-09-01..2026-09-15", "UTC", "2026-09-01T00:00:00", "2026-09-15T23:59:59"),
        (None, "Asia/Kolkata", "2026-08-31T18:30:00", "2026-09-30T18:29:59"),
        # The clocks change inside these two.
        ("2026-03", "Europe/Berlin", "2026-02-28T23:00:00", "2026-03-31T21:59:59"),
        ("2025-11", "America/New_York", "2025-11-01T04:00:00", "2025-12-01T04:59:59"),
    ],
)
def test_the_window_is_the_periods_first_and_last_millisecond(given, period, timezone, start, end):
    start, end = f"{start}.000Z", f"{end}.999Z"
    early, late = after(start, milliseconds=-1), after(end, milliseconds=1)
    traces = traces_at(early=early, first=start, last=end, late=late)
    found = given(traces=traces, period=period, timezone=timezone)
    assert pick(found.one("coverage"), "window_from window_to total") == (start, end, 2)


def test_days_are_local_and_waits_are_elapsed_time_when_the_clocks_go_back(given):
    found = given(
        traces=[
            trace("saturday", "error", at="2026-10-24T21:59:59Z"),
            trace("sunday-begins", at="2026-10-24T22:00:00Z"),
            unconfirmed("repeated-hour", at="2026-10-25T02:30:00+02:00"),
            unconfirmed("25th-hour", at="2026-10-25T22:59:59Z"),
            unconfirmed("monday", at="2026-10-25T23:00:00Z"),
        ],
        resolutions=[resolution("repeated-hour", at="2026-10-25T02:30:00+01:00")],
        period="2026-10",
        timezone="Europe/Berlin",
        as_of="2026-11-05T00:00:00Z",
    )
    columns = "day total confirmed evidenced backlog coverage_pct evidenced_pct"
    assert [pick(row, columns) for row in found.rows("daily_coverage")] == [
        (date(2026, 10, 24), 1, 1, 1, 0, 100.0, 100.0),
        (date(2026, 10, 25), 3, 2, 1, 1, 66.7, 33.3),
        (date(2026, 10, 26), 1, 0, 0, 1, 0.0, 0.0),
    ]
    assert found.one("confirmations")["minutes_to_confirmation"] == 60.0


def test_an_empty_period_has_no_days_and_no_agents(given):
    body = given(traces=[trace()], period="2026-10").body
    assert pick(body, "dailyCoverage agents") == ([], [])


def test_a_resolution_is_known_from_when_it_was_recorded(given):
    as_of = "2026-10-05T00:00:00Z"
    just_after = after(as_of, milliseconds=1)
    found = given(
        traces=[*map(unconfirmed, ["at-as-of", "late", "late-observed-only", "odd-clock"])],
        resolutions=[
            resolution("at-as-of", at=after(minutes=1), recorded=as_of),
            resolution("late", at=after(minutes=1), recorded=just_after),
            resolution("late-observed-only", at=just_after),
            resolution("odd-clock", at=just_after, recorded=as_of),
        ],
        as_of=as_of,
    )
    assert found.column("confirmations") == ["at-as-of", "odd-clock"]
    assert pick(found.one("coverage"), "total confirmed backlog") == (4, 2, 2)


def test_a_trace_after_as_of_does_not_count(given):
    traces = traces_at(known=after(), unknown=after(milliseconds=1))
    assert given(traces=traces, as_of="2026-09-15T14:00:00+02:00").column("actions") == ["known"]


MIXED = [
    trace("t1", agent="a", environment="production", organizationId="o1"),
    trace("t2", agent="a", environment="staging", organizationId="o1"),
    trace("t3", agent="b", environment="Production", organizationId="o1"),
    trace("t4", agent="uuid-of-a", organizationId="o1"),
    trace("t5", agent="a", environment="production", organizationId="o2"),
]


@pytest.mark.parametrize(
    ("options", "expected", "scope"),
    [
        ({}, ["t1", "t2", "t3", "t4"], "organization"),
        ({"agent": "a"}, ["t1", "t2", "t4"], "agent"),
        ({"agent": "uuid-of-a"}, ["t1", "t2", "t4"], "agent"),
        ({"environment": "production"}, ["t1", "t3"], "organization"),
        ({"agent": "b", "environment": "staging"}, [], "agent"),
    ],
)
def test_scope_narrows_figures_and_listings(given, options, expected, scope):
    agents = [{"agentId": "a", "id": "uuid-of-a"}]
    found = given(traces=MIXED, agents=agents, organization="o1", **options)
    assert found.column("unevidenced_successes") == expected
    assert pick(found.one("coverage"), "total scope") == (len(expected) or None, scope)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "several organizations: o1, o2.*--organization"),
        ({"organization": "o1", "agent": "A"}, "No record matches --agent 'A'"),
        ({"period": "2026-13"}, "--period '2026-13' is not a period"),
        ({"period": "2026-09-15..2026-09-01"}, "is not a period"),
        ({"timezone": "Berlin"}, "--timezone 'Berlin' is not a time zone"),
        ({"as_of": "yesterday"}, "--as-of 'yesterday' is not a time"),
    ],
)
def test_an_unclear_scope_is_refused(given, options, message):
    with pytest.raises(ReportsError, match=message):
        given(traces=MIXED, **options)


def test_changes_since_the_prior_period_come_from_exact_shares(given):
    august = "2026-08-03T23:59:59Z"
    found = given(
        traces=[
            trace("a1", "error", at=august),
            unconfirmed("a2", at=august),
            unconfirmed("a3", at=august),
            trace("s1"),
            trace("s2"),
            unconfirmed("s3"),
        ],
        resolutions=[resolution("s1"), resolution("s1", "error")],
    )
    assert found.body["priorPeriod"] == {
        "firstDay": "2026-08-01",
        "lastDay": "2026-08-31",
        "total": 3,
        "confirmed": 1,
        "evidenced": 1,
        "coveragePct": 33.3,
        "evidencedPct": 33.3,
        "backlog": 2,
        "contradicted": 0,
        "coverageChange": 33.3,  # not 66.7 - 33.3
        "evidencedChange": -33.3,
        "backlogChange": -1,
        "contradictedChange": 1,
    }


def test_a_prior_period_that_the_export_only_partly_covers_is_not_compared(given):
    traces = traces_at(august="2026-08-04T00:00:00Z", september=after())
    assert given(traces=traces).body["priorPeriod"] is None


def test_an_empty_period_has_no_change(given):
    prior = given(traces=[trace(at="2026-08-01T00:00:00Z")]).one("prior_period")
    changes = "coverage_change evidenced_change backlog_change contradicted_change"
    assert pick(prior, f"total {changes}") == (1, None, None, None, None)
