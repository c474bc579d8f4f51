"""Seeded random records, against a plain-Python model and against each other."""

import math
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from given import (
    AS_OF,
    after,
    attempt,
    execution,
    model_call,
    outcome,
    resolution,
    review,
    settings,
    settlement,
    trace,
    unconfirmed,
)

START, END = "2026-09-01T00:00:00+00:00", "2026-10-01T00:00:00+00:00"


def records(seed):
    dice = Random(seed)
    pick = dice.choice

    def when():
        # Whole days, so that ties are common.
        return after(START, days=dice.randint(-10, 33))

    def some(count, of):
        return dice.sample(range(of), count)

    def money():
        return pick([None, f"{dice.randrange(10**8)}e-7"])

    statuses = ["success", "error", "effect_unconfirmed", "effect_unconfirmed", "policy_blocked"]
    return {
        "traces": [
            trace(f"t{n}", pick(statuses), when(), pick("abc"), pick(["none", "callback"]), ack="x")
            for n in range(100)
        ],
        "resolutions": [
            resolution(f"t{n % 100}", pick(["success", "error"]), pick(["callback", "manual"]))
            for n in some(50, 200)
        ],
        "read_back_attempts": [attempt(f"t{n}", at=when()) for n in some(30, 100)],
        "executions": [
            execution(f"e{n}", pick(["unknown", "failed"]), when(), pick("abc")) for n in range(60)
        ],
        "settlements": [settlement(f"e{n % 60}", n % 3 > 0, when()) for n in some(40, 120)],
        "outcomes": [
            outcome(
                f"o{n}",
                pick(["success"] * 8 + ["failure", "failure", "pending"]),
                when(),
                pick("aab"),
                cost=money(),
                value=money(),
                run=f"r{dice.randrange(150)}",
                taskType=pick(["x", "y", None]),
            )
            for n in range(600)
        ],
        "reviews": [review(f"o{n}", pick(["approved", "rejected"]), when()) for n in some(60, 600)],
        "model_executions": [
            model_call(f"r{dice.randrange(150)}", money(), pick("mn"), id=f"m{n}")
            for n in range(600)
        ],
    }


def decided(given):
    """Each outcome with its status, and the time at which that moves trust."""
    reviews = {each["outcomeId"]: each for each in given["reviews"]}
    for each in given["outcomes"]:
        status, time = each["status"], each["completedAt"]
        if made := reviews.get(each["id"]):
            result = "success" if made["decision"] == "approved" else "failure"
            status = result if status in (result, "pending") else "disputed"
            time = made["reviewedAt"]
        yield each | {"status": status, "time": time}


def cost(each, given):
    if "costUsd" in each:
        return Fraction(each["costUsd"])
    calls = [call for call in given["model_executions"] if call["runId"] == each["runId"]]
    prices = [Fraction(call["estimatedCostUsd"]) for call in calls if "estimatedCostUsd" in call]
    run = [other for other in given["outcomes"] if other["runId"] == each["runId"]]
    own = [Fraction(other["costUsd"]) for other in run if "costUsd" in other]
    return Fraction(max(sum(prices) - sum(own), 0), len(run) - len(own)) if prices else None


def half_up(number, places):
    return math.floor(number * 10**places + Fraction(1, 2)) / 10**places


def figures(data):
    """All but what describes the files themselves."""
    return {key: value for key, value in data.body.items() if key != "inputs"}


@pytest.mark.parametrize(("seed", "low", "high"), [(1, 0, 100), (2, 95, 105), (3, -5000, 5000)])
def test_trust_equals_a_simple_loop(given, seed, low, high):
    made = records(seed)
    rules = settings(f"trust = {{minimum = {low}, maximum = {high}}}")
    data = given(outcomes=made["outcomes"], reviews=made["reviews"], settings=rules)
    opening, scores, history = dict.fromkeys("ab", 100), dict.fromkeys("ab", 100), {}
    for each in sorted(decided(made), key=lambda each: (each["time"], each["id"])):
        agent, step = each["agentId"], {"success": 2, "failure": -8}.get(each["status"])
        if step and each["time"] < END:
            scores[agent] = min(max(scores[agent] + step, low), high)
            if each["time"] < START:
                opening[agent] = scores[agent]
            else:
                history[each["id"]] = scores[agent]
    assert data.by("trust_history", "outcome_id", "score") == history
    assert data.by("trust_scores", "agent_id", "opening closing") == {
        agent: (opening[agent], scores[agent]) for agent in "ab"
    }


@pytest.mark.parametrize("seed", [4, 5])
def test_costs_equal_exact_fractions_and_groups_add_up(given, seed):
    made = records(seed)
    body = given(**made).body
    period = [each for each in decided(made) if START <= each["completedAt"] < END]
    priced = [(each, paid) for each in period if (paid := cost(each, made)) is not None]
    won = [(each, paid) for each, paid in priced if each["status"] == "success"]
    total = sum(paid for _, paid in priced)
    earned = sum(Fraction(each.get("businessValueEstimate", 0)) for each, _ in won)
    overall = body["costToValue"]["overall"]
    assert body["outcomes"]["byStatus"] == Counter(each["status"] for each in period)
    assert overall["costUsd"] == half_up(total, 6)
    assert overall["costPerSuccessUsd"] == half_up(sum(paid for _, paid in won) / len(won), 6)
    assert overall["valueToCostRatio"] == half_up(earned / total, 2)
    for group in ("byAgent", "byModel", "byTaskType"):
        for key in ("outcomes", "successes", "failures", "withoutCost", "costUsd", "valueUsd"):
            parts = sum(row[key] or 0 for row in body["costToValue"][group])
            assert parts == pytest.approx(overall[key], abs=2e-6)
    coverage, queue, ran = (
        body[key] for key in ("confirmationCoverage", "unconfirmedQueue", "executions")
    )
    for key in ("total", "confirmed", "unevidencedSuccess", "backlog"):
        assert sum(agent["confirmationCoverage"][key] for agent in body["agents"]) == coverage[key]
    assert queue["incidents"] + queue["webhooks"] + queue["waiting"] == coverage["backlog"]
    assert sum(ran["byStatus"].values()) == ran["total"]
    assert (
        ran["needsSettling"] + ran["settledHappened"] + ran["settledDidNotHappen"] == ran["unknown"]
    )


def test_row_order_strictness_and_later_records_change_nothing(given):
    made = records(6)
    expected = figures(given(**made))
    shuffled = {kind: Random(7).sample(rows, len(rows)) for kind, rows in made.items()}
    assert figures(given(**shuffled)) == expected

    modes = zip("abc", ["off", "monitor", "strict"], strict=True)
    strict = given(**made, agents=[{"agentId": a, "outcomeStrictness": m} for a, m in modes])
    assert strict.body["confirmationCoverage"] == expected["confirmationCoverage"]

    late = after(AS_OF, milliseconds=1)
    later = {
        "traces": [unconfirmed("new", at=late, agent="z")],
        "resolutions": [resolution(f"t{n}", "timeout", at=END, recorded=late) for n in range(110)],
        "read_back_attempts": [attempt(f"t{n}", "success", late) for n in range(110)],
        "executions": [execution("new", at=late)],
        "settlements": [settlement(f"e{n}", at=late, role="auditor") for n in range(70)],
        "outcomes": [outcome(f"new{n}", "failure", late, run=f"r{n}") for n in range(150)],
        # A first review after as-of is the one exception.
        "reviews": [review(each["outcomeId"], at=late) for each in made["reviews"]],
    }
    grown = {kind: rows + later.get(kind, []) for kind, rows in made.items()}
    assert figures(given(**grown)) == expected
