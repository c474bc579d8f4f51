"""Coverage, and the figures and listings that divide it up."""

import pytest
from given import UNCONFIRMED, pick, resolution, trace, unconfirmed

SEVEN = "total confirmed unconfirmed unevidenced_success backlog coverage_pct evidenced_pct"
EVERY_STATE = {
    "traces": [
        trace("read-back", basis="read_back", ref="r1"),
        trace("callback", basis="callback", ack="j1"),
        trace("bare"),
        trace("error", "error"),
        trace("timeout", "timeout"),
        unconfirmed("confirmed"),
        unconfirmed("closed"),
        unconfirmed("open-1"),
        unconfirmed("open-2"),
        trace("blocked-1", "policy_blocked"),
        trace("blocked-2", "policy_blocked"),
        trace("limited", "limit_exceeded"),
        trace("flagged", "flagged_for_review"),
    ],
    "resolutions": [resolution("confirmed"), resolution("closed", basis="manual")],
}


def test_coverage_has_exactly_the_vendors_ten_keys(given):
    assert given(**EVERY_STATE).body["confirmationCoverage"] == {
        "total": 9,
        "confirmed": 6,
        "unconfirmed": 3,
        "unevidencedSuccess": 1,
        "backlog": 2,
        "coveragePct": 66.7,
        "evidencedPct": 55.6,
        "scope": "organization",
        "windowFrom": "2026-09-01T00:00:00.000Z",
        "windowTo": "2026-09-30T23:59:59.999Z",
    }


def test_the_breakdown_and_the_listings_account_for_every_trace(given):
    found = given(**EVERY_STATE)
    assert found.one("action_breakdown") == {
        "evidenced_success": 2,
        "confirmed_later": 1,
        "reported_failure": 2,
        "unevidenced_success": 1,
        "closed_without_confirmation": 1,
        "backlog": 2,
        "evidenced": 5,
        "left_out": 4,
        "left_out_by_status": {"flagged_for_review": 1, "limit_exceeded": 1, "policy_blocked": 2},
    }
    assert found.column("left_out") == ["blocked-1", "blocked-2", "flagged", "limited"]
    assert {row["trace_id"]: row["is_confirmed"] for row in found.rows("actions")} == {
        **dict.fromkeys(["read-back", "callback", "bare", "error", "timeout", "confirmed"], True),
        **dict.fromkeys(["closed", "open-1", "open-2"], False),
    }
    listed = found.one("unevidenced_successes")
    assert pick(listed, "trace_id file row") == ("bare", "traces.jsonl", 3)


@pytest.mark.parametrize(
    "traces",
    [[], [trace(at="2026-07-15T12:00:00Z")], [trace(status="policy_blocked")]],
    ids=["no traces", "none in the period", "none that ran"],
)
def test_with_no_actions_all_seven_figures_are_null(given, traces):
    found = given(traces=traces)
    assert pick(found.one("coverage"), SEVEN) == (None,) * 7
    assert found.one("action_breakdown")["evidenced"] is None
    assert found.rows("actions") == found.rows("unevidenced_successes") == []


def test_without_traces_only_coverage_has_a_section(given):
    body = given(resolutions=[resolution()]).body
    assert body["confirmationCoverage"]["total"] is None
    assert pick(body, "timeToConfirmation derivedOutcomes agents") == (None, None, None)


def test_nothing_confirmed_is_zero_not_null(given):
    assert pick(given(traces=[unconfirmed()]).one("coverage"), SEVEN) == (1, 0, 1, 0, 1, 0.0, 0.0)


def test_only_an_observation_confirms(given):
    confirms = {
        ("read_back", "user"): True,
        ("callback", "agent"): True,
        ("callback", None): True,
        ("reconciliation", "system"): True,
        ("reconciliation", "agent"): False,
        ("reconciliation", "user"): False,
        ("reconciliation", None): False,
        ("manual", "system"): False,
    }
    found = given(
        traces=[unconfirmed(str(case)) for case in confirms],
        resolutions=[resolution(str(case), basis=case[0], source=case[1]) for case in confirms],
    )
    assert {row["trace_id"]: row["is_confirmed"] for row in found.rows("actions")} == {
        str(case): expected for case, expected in confirms.items()
    }
    assert pick(found.one("coverage"), "confirmed unconfirmed backlog") == (4, 4, 0)


def test_an_action_counts_once_however_it_was_resolved(given):
    found = given(
        traces=[unconfirmed("failed"), unconfirmed("twice")],
        resolutions=[
            resolution("failed", "error"),
            resolution("twice"),
            resolution("twice", basis="read_back"),
            resolution("in-no-export"),
        ],
    )
    assert pick(found.one("coverage"), SEVEN) == (2, 2, 0, 0, 0, 100.0, 100.0)


def test_evidence_is_an_observation_in_the_trace_that_names_something(given):
    found = given(
        traces=[
            trace("by-ref", basis="callback", ref="r1"),
            trace("by-receipt", basis="read_back", ack="j1"),
            trace("acknowledged", basis="acknowledgement", ack="j2"),
            trace("basis-none", basis="none", ref="r2"),
            trace("blank-ref", basis="callback", ref="  "),
            trace("names-nothing", basis="read_back"),
            trace("resolved-later"),
            trace("failed", "error"),
            trace("still-unconfirmed", UNCONFIRMED, basis="callback", ref="r3"),
        ],
        resolutions=[resolution("resolved-later", basis="read_back", effectRef="r4")],
    )
    unevidenced = ["acknowledged", "basis-none", "blank-ref", "names-nothing", "resolved-later"]
    assert found.column("unevidenced_successes") == unevidenced
    assert pick(found.one("coverage"), SEVEN) == (9, 8, 1, 5, 1, 88.9, 33.3)


def test_percentages_round_half_up(given):
    # 6.25, 1.25 and 1.15. Half-to-even gets the first two wrong, and a float the third.
    shares = {"a": (1, 16), "b": (1, 80), "c": (23, 2000), "d": (1, 3)}
    traces = [
        trace(f"{agent}{n}", "error" if n < confirmed else UNCONFIRMED, agent=agent)
        for agent, (confirmed, total) in shares.items()
        for n in range(total)
    ]
    found = given(traces=traces)
    assert found.column("coverage_by_agent", "coverage_pct") == [6.3, 1.3, 1.2, 33.3]
    assert found.column("coverage_by_agent", "evidenced_pct") == [6.3, 1.3, 1.2, 33.3]


def test_each_agent_with_a_trace_in_the_period_has_a_block_in_code_point_order(given):
    found = given(
        traces=[
            trace("t1", agent="a"),
            unconfirmed("t2", agent="a"),
            unconfirmed("t3", agent="Z"),
            trace("t4", "policy_blocked", agent="é"),
            trace("t5", agent="gone", at="2026-08-15T12:00:00Z"),
        ],
        resolutions=[resolution("t3", "error")],
        agents=[{"agentId": "a", "outcomeStrictness": "strict"}],
    )
    assert [pick(row, f"agent_id {SEVEN}") for row in found.rows("coverage_by_agent")] == [
        ("Z", 1, 1, 0, 0, 0, 100.0, 100.0),
        ("a", 2, 1, 1, 1, 1, 50.0, 0.0),
        ("é", *[None] * 7),
    ]
    z, a, _ = found.body["agents"]
    assert a["confirmationCoverage"].keys() == found.body["confirmationCoverage"].keys()
    assert pick(a["confirmationCoverage"], "scope total coveragePct") == ("agent", 2, 50.0)
    assert pick(a, "outcomeStrictness strictWouldReject") == ("strict", 1)
    assert pick(z, "outcomeStrictness strictWouldReject") == (None, 0)
    assert list(z["timeToConfirmation"].values()) == [1, 10.0, 10.0]
    assert list(a["timeToConfirmation"].values()) == [0, None, None]
    assert pick(z["derivedOutcomes"], "resolved confirmedFailed") == (1, 1)
