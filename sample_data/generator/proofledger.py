"""One action in four as a ProofLedger run: its outcome, its model executions and any review."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from operator import attrgetter, itemgetter

from sample_data.generator import company as co
from sample_data.generator.chance import new_id, stream
from sample_data.generator.execlave_action import Action
from sample_data.generator.execlave_exports import actions
from sample_data.generator.formats import Record, by_month, iso, json_lines, present

# The task type, how it is verified, and its usual value.
TASKS = {
    co.SUPPORT: ("order-change", "db_state", 2),
    co.REFUNDS: ("refund", "webhook", 4),
    co.SHIPPING: ("pickup", "api_confirmation", 1),
    co.SUPPLIERS: ("reorder", "api_confirmation", 9),
    co.MAILER: ("restock-notice", "webhook", 3),
    co.INVENTORY: ("stock-sync", "deterministic", 1),
    co.PRICING: ("price-review", "rules_engine", 3),
}
NEW_MODEL_FROM = datetime(2026, 9, 7, tzinfo=UTC)
REVIEWS_UNTIL = datetime(2026, 9, 26, tzinfo=UTC)


def files() -> Iterator[tuple[str, str]]:
    played = sorted(actions(), key=attrgetter("at", "trace_id"))
    ran = [a for a in played if _verdict(a) and a.at >= co.ROLL_OUT]
    runs = [a for agent in co.AGENTS for a in [a for a in ran if a.agent == agent][::4]]
    outcomes = [_outcome(a) for a in runs]
    calls = [call for a in runs for call in _calls(a)]
    reviews = [
        _review(a, outcome)
        for a, outcome in zip(runs, outcomes, strict=True)
        if "humanReviewRequired" in outcome and a.at < REVIEWS_UNTIL
    ]
    outcomes.sort(key=itemgetter("completedAt", "id"))

    # The deliberate findings: three self-declared successes and two unpriced calls.
    for outcome in [o for o in outcomes if o["status"] == "unverifiable"][-9:-6]:
        outcome["status"] = "success"
    for call in [c for c in calls if c["modelName"] == "reasoner-xl"][:2]:
        del call["estimatedCostUsd"]

    yield from by_month("proofledger/outcomes", outcomes, "completedAt")
    yield "proofledger/reviews.jsonl", json_lines(reviews)
    yield "proofledger/model-executions.jsonl", json_lines(calls)


def _verdict(a: Action) -> str | None:
    """What the trace and its resolutions amount to. None if the action did not run."""
    seen = {r["resolvedStatus"] for r in a.resolutions if r["source"] != "user"}
    if len(seen) > 1:
        return "disputed"
    if seen:
        return "success" if "success" in seen else "failure"
    if a.trace["status"] == "success":
        evidence = a.trace.get("effectEvidence")
        has_evidence = isinstance(evidence, dict) and "effectRef" in evidence
        return "success" if has_evidence else "unverifiable"
    others = {"error": "failure", "timeout": "pending", "effect_unconfirmed": "pending"}
    return others.get(str(a.trace["status"]))


def _outcome(a: Action) -> Record:
    rng = stream("outcomes", a.trace_id)
    task, method, value = TASKS[a.agent]
    status, needs_review = _verdict(a), a.receipt.startswith("portal2")
    if needs_review:
        status, method = "awaiting_human_review", "human_approval"
    seen = [str(r["recordedAt"]) for r in a.resolutions if r["source"] != "user"]
    return present(
        {
            "id": new_id(rng, "out", 12),
            "agentId": a.agent.id,
            "runId": _run_id(a),
            "taskType": task,
            "status": status,
            "success": a.trace["status"] not in ("error", "timeout"),
            "verificationMethod": None if status == "unverifiable" else method,
            "humanReviewRequired": needs_review or None,
            "businessValueEstimate": value * rng.randint(60, 140) / 100,
            "valueCurrency": "EUR" if a.agent == co.SUPPLIERS else "USD",
            "completedAt": max(seen, default=iso(a.at + timedelta(seconds=30))),
        }
    )


def _review(a: Action, outcome: Record) -> Record:
    """Decides the outcome too, as the export shows it after the review."""
    rng = stream("reviews", a.trace_id)
    rejected = rng.random() < 0.5
    outcome["status"] = "failure" if rejected else "success"
    return {
        "outcomeId": outcome["id"],
        "decision": "rejected" if rejected else "approved",
        "reviewedAt": iso(a.at + timedelta(minutes=rng.randint(120, 3000))),
        "reviewedBy": rng.choice(co.APPROVERS),
    }


def _calls(a: Action) -> Iterator[Record]:
    rng = stream("model_executions", a.trace_id)
    # A run also plans and looks things up, so it costs more than the one step that was traced.
    costs = {a.agent.model: co.PRICES[a.agent.model][1] * rng.randint(20_000, 60_000)}
    if a.agent == co.PRICING and a.at >= NEW_MODEL_FROM:
        costs["reasoner-xl"] = rng.randint(3_000_000, 7_000_000)
    for model, millionths in costs.items():
        yield {
            "id": new_id(rng, "mx", 12),
            "runId": _run_id(a),
            "agentId": a.agent.id,
            "modelName": model,
            "estimatedCostUsd": millionths / 1e6,
        }


def _run_id(a: Action) -> str:
    return a.trace_id.replace("tr_", "run_")
