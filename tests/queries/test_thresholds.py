import pytest
from given import after, execution, outcome, resolution, settings, trace, unconfirmed


@pytest.mark.parametrize(
    ("bound", "result"), [("66.7", "missed"), ("66.6666666", "met"), ("66.666666666667", "missed")]
)
def test_the_exact_share_is_compared_not_the_rounded_one(given, bound, result):
    data = given(
        traces=[trace("1"), trace("2"), unconfirmed("3")],
        settings=settings(f"thresholds.min_coverage_pct = {bound}"),
    )
    assert data.by("thresholds", "actual", "result") == {66.7: result}


def test_a_figure_on_its_bound_meets_it_and_one_beyond_misses(given):
    # Each figure, and a bound that it just misses.
    bounds = {
        "min_coverage_pct": (50, 50.01),
        "min_evidenced_pct": (25, 25.01),
        "max_backlog": (2, 1),
        "max_aged": (2, 1),
        "max_incidents": (1, 0),
        "max_contradicted": (1, 0),
        "max_p95_minutes": (10, 9.99),
        "max_needs_settling": (1, 0),
        "min_trust_score": (92, 93),
    }
    text = "".join(
        f"thresholds.{name} = {met}\nthresholds.agents.a.{name} = {missed}\n"
        f"thresholds.agents.idle.{name} = {met}\n"
        for name, (met, missed) in bounds.items()
    )
    data = given(
        traces=[
            trace("1"),
            unconfirmed("2"),
            unconfirmed("3"),
            unconfirmed("4", violations=[{"failureMode": "fail_closed"}]),
        ],
        resolutions=[resolution("2"), resolution("2", "error", at=after(hours=1))],
        executions=[execution()],
        outcomes=[outcome(status="failure")],
        settings=settings(text),
    )
    results = {None: "met", "a": "missed", "idle": "no_data"}
    assert {(r["agentId"], r["threshold"]): r["result"] for r in data.body["thresholds"]} == {
        (agent, name): result for agent, result in results.items() for name in bounds
    }


def test_a_threshold_may_name_an_agent_by_its_uuid(given):
    data = given(
        traces=[unconfirmed()],
        agents=[{"agentId": "a", "id": "uuid"}],
        settings=settings("thresholds.agents.uuid.max_backlog = 0"),
        agent="a",
    )
    assert data.by("thresholds", "agent_id", "result") == {"a": "missed"}
