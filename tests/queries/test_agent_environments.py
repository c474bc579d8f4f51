"""An agent has a record for each environment, with its own strictness and window."""

import pytest
from given import SAMPLES, after, trace, unconfirmed, write_records


def agent(environment, strictness, hours, days=0):
    return {
        "agentId": "a",
        "id": f"uuid-{environment}",
        "environment": environment,
        "outcomeStrictness": strictness,
        "effectConfirmationWindowHours": hours,
        "updatedAt": after(days=days),
    }


LIVE, DEV = agent("production", "strict", 1), agent("development", "off", 8760, days=1)


@pytest.mark.parametrize(
    ("agents", "says", "hours", "strictness"),
    [
        ([LIVE, DEV], {"environment": "Production"}, 1, "strict"),
        ([LIVE, DEV], {"environment": "development"}, 8760, "off"),
        ([LIVE, DEV], {"agent": "uuid-development"}, 8760, "off"),
        ([LIVE, DEV], {}, 1, "strict"),
        ([LIVE, DEV], {"environment": "staging"}, 24, None),
        ([LIVE, agent(None, "monitor", 5, days=2)], {"environment": "staging"}, 5, "monitor"),
        ([LIVE, agent(None, "monitor", 5, days=2)], {"environment": "production"}, 1, "strict"),
        ([LIVE, agent("production", "off", 3, days=2)], {"environment": "production"}, 3, "off"),
        (
            [LIVE, agent("production", "off", 3, days=2) | {"environment": None}],
            {"environment": "production"},
            3,
            "off",
        ),
    ],
)
def test_the_record_of_the_traces_environment_applies(given, agents, says, hours, strictness):
    found = given(agents=agents, traces=[unconfirmed(**says), trace("t2", **says)])
    assert found.one("queue")["window_hours"] == hours
    assert found.one("coverage_by_agent")["outcome_strictness"] == strictness
    assert found.found("strict_violation") == (["t2"] if strictness == "strict" else [])


@pytest.mark.parametrize(
    ("other", "scope", "shown"),
    [("development", None, "off"), ("development", "production", "strict"), ("test", None, None)],
)
def test_an_agent_shows_the_laxest_mode_that_it_acted_under(given, other, scope, shown):
    traces = [trace(environment="production"), trace("t2", environment=other)]
    found = given(agents=[LIVE, DEV], traces=traces, environment=scope)
    assert found.one("coverage_by_agent")["outcome_strictness"] == shown
    assert found.found("strict_violation") == ["t1"]


def test_an_export_without_environments_adds_no_record(given, tmp_path):
    thin = write_records(tmp_path / "thin.jsonl", [a | {"environment": None} for a in (LIVE, DEV)])
    found = given(thin, agents=[LIVE, DEV])
    assert sorted(found.column("agents", "environment")) == ["development", "production"]


def test_a_newer_record_for_development_does_not_relax_production(given):
    found = given(SAMPLES / "faults" / "agent-per-environment")
    assert (found.one("unconfirmed_queue")["incidents"], found.found("strict_violation")) == (
        1,
        ["t2"],
    )
