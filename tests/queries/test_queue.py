from datetime import datetime

from given import NOON, after, attempt, pick, resolution, settings, trace, unconfirmed

APPROVAL = [{"enforcementMode": "monitor"}, {"enforcementMode": "require_approval"}]
AUGUST = "2026-08-10T00:00:00Z"


def agent(id="a", hours=None, mode=None, **more):
    return {"agentId": id, "effectConfirmationWindowHours": hours, "outcomeStrictness": mode} | more


def test_an_action_ages_after_more_than_its_window_or_at_once_without_a_basis(given):
    now = after(hours=24)
    data = given(
        traces=[
            unconfirmed("edge"),
            unconfirmed("past", at=after(milliseconds=-1)),
            unconfirmed("none", at=now, basis="none"),
            unconfirmed("missing", at=now, basis=None),
            unconfirmed("closed"),
            unconfirmed("resolved-later"),
        ],
        resolutions=[
            resolution("closed", basis="manual"),
            resolution("resolved-later", at=NOON, recorded=after(hours=25)),
        ],
        as_of=now,
    )
    assert list(data.by("queue", "trace_id", "state age_hours").items()) == [
        ("past", ("aged", 24)),
        ("edge", ("waiting", 24)),
        ("resolved-later", ("waiting", 24)),
        ("missing", ("aged", 0)),
        ("none", ("aged", 0)),
    ]


def test_the_agents_window_overrides_the_organizations(given):
    data = given(
        traces=[unconfirmed(name, agent=name) for name in ("short", "long", "unset", "absent")],
        agents=[agent("short", 1), agent("long", 8760), agent("unset", mode="off")],
        settings=settings("organization.confirmation_window_hours = 48"),
        as_of=after(hours=30),
    )
    assert data.by("queue", "trace_id", "state window_hours") == {
        "short": ("aged", 1),
        "long": ("waiting", 8760),
        "unset": ("waiting", 48),
        "absent": ("waiting", 48),
    }


def test_escalation_and_carried_over_actions(given):
    data = given(
        traces=[
            unconfirmed("approval", violations=APPROVAL),
            unconfirmed("closed", violations=[{"failureMode": "Fail Closed"}]),
            unconfirmed("open", violations=[{"enforcementMode": "warn", "failureMode": "open"}]),
            unconfirmed("clean", violations=[]),
            unconfirmed("plain"),
            unconfirmed("young", agent="slow", violations=APPROVAL),
            unconfirmed("old", at="2025-01-01T00:00:00Z"),
            unconfirmed("old-incident", at=AUGUST, violations=APPROVAL),
            unconfirmed("old-waiting", at=AUGUST, agent="slow"),
            unconfirmed("october", at="2026-10-01T00:00:00Z"),
        ],
        agents=[agent("slow", 8760)],
    )
    assert data.body["unconfirmedQueue"] == {
        "aged": 5,
        "waiting": 1,
        "incidents": 2,
        "webhooks": 3,
        "carriedOver": 2,
        "carriedOverIncidents": 1,
    }
    assert data.by("queue", "trace_id", "escalation") == {
        **dict.fromkeys(["approval", "closed", "old-incident"], "incident"),
        **dict.fromkeys(["open", "clean", "plain", "old"], "webhook"),
        **dict.fromkeys(["young", "old-waiting"]),
    }


def test_read_backs_double_from_five_minutes_up_to_a_quarter_of_the_window(given):
    counts = [0, 1, 2, 3, 7, 8, 70]
    data = given(
        traces=[
            *(unconfirmed(str(count)) for count in counts),
            unconfirmed("ref", ack=None, ref="r"),
            unconfirmed("nameless", ack=None),
            unconfirmed("aged", basis="none"),
            unconfirmed("ending", at=after(hours=-22)),
        ],
        read_back_attempts=[
            *(attempt(str(c), at=after(minutes=n + 1)) for c in counts for n in range(c)),
            attempt("ending", "pending", after(minutes=100)),
            attempt("ending", "failed", after(minutes=115)),
            attempt("ending", "success", after(hours=3)),
        ],
        as_of=after(minutes=119),
    )
    # The last attempt's minute, plus the interval. A quarter of the window is 360 minutes.
    due = {"0": 5, "1": 1 + 5, "2": 2 + 10, "3": 3 + 20, "7": 7 + 320, "8": 8 + 360, "70": 70 + 360}
    due |= {"ref": 5, "ending": 120}
    assert data.by("queue", "trace_id", "next_read_back_at") == {
        id: datetime.fromisoformat(after(minutes=minutes)) for id, minutes in due.items()
    } | {"nameless": None, "aged": None}
    assert data.by("queue", "trace_id", "attempt_count last_answer")["ending"] == (2, "failed")
    assert data.one("coverage")["backlog"] == 11


def test_strict_would_reject_the_unevidenced_successes_in_every_mode(given):
    modes = ["off", "monitor", "strict"]
    data = given(
        traces=[
            trace(f"{name}{n}", agent=name, basis=basis, ref=f"{name}{n}")
            for name in [*modes, "absent"]
            for n, basis in enumerate(["none", "acknowledgement", "callback"])
        ],
        agents=[agent(mode, mode=mode) for mode in modes],
    )
    assert data.by("coverage_by_agent", "agent_id", "outcome_strictness strict_would_reject") == {
        "absent": (None, 2)
    } | {mode: (mode, 2) for mode in modes}
    assert data.found("strict_violation") == ["strict0", "strict1"]


def test_the_version_of_an_agent_that_counts(given):
    data = given(
        traces=[unconfirmed(name, agent=name) for name in ("dated", "later", "undated")],
        agents=[
            agent("dated", 1, "strict", updatedAt=AUGUST),
            agent("dated", 2, "off", updatedAt=NOON),
            agent("dated", 3, "monitor", updatedAt=after(seconds=1)),
            agent("later", 5, "monitor", updatedAt=after(days=1)),
            agent("later", 4, "strict", updatedAt=after(days=2)),
            agent("undated", 6, "off"),
            agent("undated", 7, "strict"),
        ],
        as_of=NOON,
    )
    assert data.by("queue", "agent_id", "window_hours") == {"dated": 2, "later": 5, "undated": 6}
    assert data.column("coverage_by_agent", "outcome_strictness") == ["off", "monitor", "strict"]


def test_an_agents_uuid_stands_for_its_id(given):
    data = given(
        traces=[unconfirmed("t1"), unconfirmed("t2", agent="uuid"), unconfirmed("t3", agent="b")],
        agents=[agent("a", 8760) | {"id": "uuid"}],
        agent="uuid",
    )
    assert pick(data.one("coverage_by_agent"), "agent_id total") == ("a", 2)
    assert data.by("queue", "trace_id", "state") == {"t1": "waiting", "t2": "waiting"}
