"""Real output of five instrumentations, and the guide's sample."""

from collections import Counter
from pathlib import Path

import pytest
from given import SAMPLES, pick, settings

SAMPLE = Path(__file__).parents[2] / "sample_data" / "telemetry"
JANUARY = {"period": "2027-01", "as_of": "2027-02-01T00:00:00Z"}
TOOLS = """
[tools.lookup_order]
reads = true

[tools.issue_refund]
reference = "refund_id"
status = "status"
failed = ["declined"]
"""


def sample(name):
    return SAMPLES / "telemetry" / f"otlp-{name}.jsonl"


@pytest.mark.parametrize(
    ("name", "returned", "failed", "cost"),
    [
        ("openai-agents", {"refund-agent": 3}, {"refund-agent": 1}, None),
        ("openinference", {"refund-agent": 3}, {"refund-agent": 1}, None),
        ("langfuse-sdk", {"refund-agent": 2}, {"refund-agent": 1}, 0.001),
        ("mcp", {}, {"refund-agent": 1}, None),
        ("pydantic-ai", *[{"planner": 1, "shipping-agent": 1}] * 2, 0.000774),
    ],
)
def test_each_call_is_one_action_of_its_agent(given, name, returned, failed, cost):
    found = given(sample(name), **JANUARY)
    agents = {"effect_unconfirmed": Counter(), "error": Counter()}
    for row in found.rows("actions"):
        agents[row["recorded_status"]][row["agent_id"]] += 1
    assert agents == {"effect_unconfirmed": returned, "error": failed}
    assert found.one("coverage")["backlog"] == sum(returned.values())
    assert (found.body["spend"] or {}).get("costUsd") == cost
    if name.startswith("open"):
        assert pick(found.body["spend"], "calls withoutCost") == (3, 3)


@pytest.mark.parametrize("name", ["openai-agents", "openinference", "langfuse-sdk"])
@pytest.mark.parametrize(("paid", "backlog"), [("re_other", 1), ("re_o1", 0)])
def test_a_payment_clears_the_refund_with_its_receipt(given, name, paid, backlog):
    effects = [{"reference": paid, "status": "succeeded"}]
    found = given(sample(name), effects=effects, settings=settings(TOOLS), **JANUARY)
    assert pick(found.one("coverage"), "total backlog") == (3, backlog)


def test_the_guides_sample_has_one_refund_that_was_never_paid(given):
    found = given(SAMPLE / "exports", settings=SAMPLE / "settings.toml")
    assert pick(found.one("coverage"), "total confirmed backlog") == (40 + 3, 36 + 2 + 1, 1 + 3)
    assert pick(found.body["corroboration"], "corroborated notFound") == (36, 1)
    assert found.found("unclassified_tool") == ["send_email"]
