from given import AS_OF, after, model_call, outcome, settings


def test_only_a_verified_success_earns_its_value(given):
    data = given(
        outcomes=[
            outcome("1", cost=1, value=30, taskType="x"),
            outcome("2", cost=2, taskType="x"),
            outcome("3", value=100),
            outcome("4", "failure", cost=4, value=1000),
            outcome("5", "failure"),
            outcome("6", "partial_success", cost=1, value=1000),
            outcome("7", method=None, cost=1, value=1000),
        ]
    )
    assert data.body["costToValue"]["overall"] == {
        "outcomes": 7,
        "successes": 3,
        "failures": 2,
        "costUsd": 9,
        "withoutCost": 2,
        "costPerSuccessUsd": 1.5,
        "costPerFailureUsd": 4,
        "valueUsd": 130,
        "valueToCostRatio": 3.33,
        "withoutValue": 1,
        "unconvertedValues": 0,
    }
    by_task = data.by("cost_to_value_by_task_type", "task_type", "cost_usd value_to_cost_ratio")
    assert by_task == {"x": (3, 10), "unknown": (6, None)}


def test_a_run_is_paid_for_once(given):
    data = given(
        outcomes=[
            outcome("own", run="r1", cost=4),
            outcome("share", run="r1"),
            outcome("august", run="r1", at="2026-08-01T00:00:00Z"),
            outcome("other-agent", run="r1", agent="b"),
            outcome("future", run="r1", cost=5, at=after(AS_OF, seconds=1)),
            outcome("dear", run="r2", cost=9),
            outcome("nothing-left", run="r2"),
            outcome("unpriced", run="r3"),
            outcome("no-calls", run="r4"),
            outcome("tie", run="r5", cost=0),
        ],
        model_executions=[
            *[model_call("r1", 3, "twice")] * 2,
            model_call("r1", 4, "once"),
            model_call("r2", 1, "priced"),
            model_call("r2", None, "free"),
            model_call("r3"),
            model_call("r5", 1, "a"),
            model_call("r5", 1, "B"),
        ],
        agent="a",
    )
    assert data.by("period_outcomes", "outcome_id", "cost_usd model_name") == {
        "own": (4, "twice"),
        "share": (2, "twice"),
        "dear": (9, "priced"),
        "nothing-left": (0, "priced"),
        "unpriced": (None, "m"),
        "no-calls": (None, "unknown"),
        "tie": (0, "B"),
    }
    assert data.found("partial_cost") == ["r2"]


def test_another_currency_needs_a_rate(given):
    data = given(
        outcomes=[
            outcome("usd", value=1, valueCurrency="USD"),
            outcome("eur", value=100, valueCurrency="eur"),
            outcome("gbp", value=100, valueCurrency="GBP"),
            outcome("lost", "failure", value=100, valueCurrency="GBP"),
            outcome("no-value", valueCurrency="GBP"),
        ],
        settings=settings("currency_rates.EUR = 1.085"),
    )
    names = "value_usd unconverted_values without_value"
    assert data.by("cost_to_value_by_agent", "agent_id", names) == {"a": (109.5, 1, 2)}


def test_exact_halves_round_up_even_from_thirds(given):
    data = given(
        outcomes=[
            outcome("1", agent="ratio", cost=1, value="1.005"),
            outcome("2", agent="free", cost=0, value=5),
            outcome("3", agent="money", cost="0.0000005"),
            outcome("4", agent="large", cost=10**9, value=10**12),
            *(outcome(f"s{n}", agent="sum", run="r1") for n in range(3)),
            *(outcome(f"t{n}", agent="thirds", run="r2", value="0.335") for n in range(3)),
        ],
        model_executions=[model_call("r1", "0.0000025"), model_call("r2", 1)],
    )
    assert data.by("cost_to_value_by_agent", "agent_id", "cost_usd value_to_cost_ratio") == {
        "ratio": (1, 1.01),
        "free": (0, None),
        "money": (0.000001, None),
        "large": (10**9, 1000),
        "sum": (0.000003, None),
        "thirds": (1, 1.01),
    }


def test_a_large_value_converts_exactly(given):
    data = given(
        outcomes=[outcome(value=10**12, valueCurrency="XAU")],
        settings=settings("currency_rates.XAU = 2000.000000000001"),
    )
    assert data.one("cost_to_value")["value_usd"] == 2 * 10**15 + 1


def test_an_agents_uuid_stands_for_its_id(given):
    data = given(
        outcomes=[outcome(agent="uuid", run="r1")],
        model_executions=[model_call(cost=1), model_call(agentId="uuid")],
        agents=[{"agentId": "a", "id": "uuid"}],
    )
    for query in ("cost_to_value_by_agent", "trust_scores", "partial_cost"):
        assert data.column(query, "agent_id") == ["a"]
