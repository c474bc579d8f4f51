import random
from decimal import ROUND_HALF_UP, Decimal

from given import NOON, after, pick, record, settings, trace

KEYS = "costUsd calls inputTokens outputTokens withoutCost fromPrices"
PRICES = settings("""
[prices]
mini = { input = 0.15, output = 0.60 }
embedder = { input = 0.02, output = 0 }
""")


def tokens(read, written):
    return {"promptTokens": read, "completionTokens": written}


def step(id, kind, parent=None, **more):
    return trace("run", spanId=id, spanKind=kind, parentSpanId=parent, **more)


def span(id, role="model", parent=None, agent="b", at=NOON, **more):
    fields = {"traceId": "otel", "spanId": id, "startedAt": at, "spanName": id, "role": role}
    return record(**fields, parentSpanId=parent, service=agent, **more)


def by(spend, dimension, key):
    return {row[key]: pick(row, KEYS) for row in spend[dimension]}


def test_a_stated_cost_wins_then_the_price_and_else_it_is_unknown(given):
    spend = given(
        traces=[
            trace("stated", modelName="mini", costUsd=0.000234, **tokens(1_000_000, 0)),
            trace("free", modelName="mini", costUsd=0, **tokens(1_000_000, 0)),
            trace("priced", modelName="mini", **tokens(2000, 500)),
            trace("half-counted", modelName="mini", promptTokens=7),
            trace("embedded", modelName="embedder", promptTokens=50_000),
            trace("uncounted", modelName="embedder"),
            trace("dearer", agent="c", modelName="mini-plus", **tokens(10, 1)),
            trace("nameless", costUsd=2),
        ],
        settings=PRICES,
    ).body["spend"]
    assert by(spend, "byModel", "modelName") == {
        "mini": (0.000834, 4, 2_002_007, 500, 1, 1),
        "embedder": (0.001, 2, 50_000, None, 1, 1),
        "mini-plus": (None, 1, 10, 1, 1, 0),
        "unknown": (2, 1, None, None, 0, 0),
    }
    assert by(spend, "byAgent", "agentId")["c"] == (None, 1, 10, 1, 1, 0)
    assert pick(spend, KEYS) == (2.001834, 8, 2_052_017, 501, 3, 2)


def test_only_the_model_calls_of_the_period_count(given):
    spend = given(
        traces=[
            step("chain", "chain", costUsd=1000),
            step("wrapper", "llm", "chain", costUsd=1000),
            step("inner", "llm", "wrapper", costUsd=1),
            step("silent", "llm", "chain"),
            step("tool", "tool", "chain", modelName="m"),
            trace("root", spanType="root", costUsd=1000),
            trace("step", spanType="llm_call", parentTraceId="root", costUsd=2),
            trace("starter", costUsd=4),
            trace("started", parentTraceId="starter", costUsd=8),
            trace("blocked", "policy_blocked", modelName="m"),
            trace("blocked-late", "policy_blocked", costUsd=16),
            trace("no-model"),
            trace("august", at="2026-08-31T23:59:59Z", costUsd=1000),
        ]
    ).body["spend"]
    assert pick(spend, "costUsd calls withoutCost") == (31, 6, 1)


def test_telemetry_adds_to_traces_but_not_on_a_day_that_they_cover(given):
    spend = given(
        traces=[trace(costUsd=1)],
        spans=[
            span("agent", "agent", agentName="b", costUsd=1000),
            span("outer", parent="agent", costUsd=1000),
            span("inner", parent="outer", modelName="mini", inputTokens=1000, outputTokens=100),
            span("covered", agent="a", costUsd=1000),
            span("next-day", agent="a", at=after(days=1), costUsd=2),
        ],
        settings=PRICES,
    ).body["spend"]
    assert by(spend, "byAgent", "agentId") == {
        "a": (3, 2, None, None, 0, 0),
        "b": (0.00021, 1, 1000, 100, 0, 1),
    }


def test_the_scope_holds_for_an_agent_under_either_id(given):
    spend = given(
        traces=[
            trace("1", costUsd=1, environment="production"),
            trace("2", agent="uuid-a", costUsd=2, environment="production"),
            trace("3", costUsd=4, environment="staging"),
            trace("4", agent="b", costUsd=8, environment="production"),
        ],
        agents=[{"agentId": "a", "id": "uuid-a", "name": "A"}],
        agent="a",
        environment="production",
    ).body["spend"]
    assert by(spend, "byAgent", "agentId") == {"a": (3, 2, None, None, 0, 0)}


def test_no_call_is_no_cost_of_zero(given):
    spend = given(traces=[trace()]).body["spend"]
    assert pick(spend, f"{KEYS} byAgent byModel") == (None, 0, None, None, 0, 0, [], [])


def test_sums_are_exact_and_rounded_once(given):
    draw = random.Random(18)
    counts = [(draw.randrange(9), draw.randrange(9)) for _ in range(200)]
    stated = [Decimal(draw.randrange(400)).scaleb(-9) for _ in range(200)]
    stated += [Decimal(90_000_000_000_000)] * 2
    traces = [trace(f"p{n}", modelName="mini", **tokens(*each)) for n, each in enumerate(counts)]
    traces += [trace(f"s{n}", costUsd=f"{usd:f}") for n, usd in enumerate(stated)]
    priced = sum(read * Decimal("0.15e-6") + wrote * Decimal("0.6e-6") for read, wrote in counts)
    [row] = given(traces=traces, settings=PRICES).session.rows("spend")
    assert row["cost_usd"] == (priced + sum(stated)).quantize(Decimal("1e-6"), ROUND_HALF_UP)
