"""The writes of three agents as Gatelion's gateway saw them: one execution for each trace."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import attrgetter
from uuid import UUID

from sample_data.generator import company as co
from sample_data.generator.chance import long_tail, stream
from sample_data.generator.execlave_action import Action
from sample_data.generator.execlave_exports import actions
from sample_data.generator.formats import Record, by_month, iso, json_lines, present

TOOLS = {co.REFUNDS: "issue_refund", co.SHIPPING: "book_pickup", co.SUPPLIERS: "place_order"}
# By the trace's status. The gateway counts an accepted request as a success.
ENDINGS = {
    "effect_unconfirmed": [("succeeded", None)],
    "error": [("failed", "unreachable"), ("failed", "client_error_422")],
    "timeout": [("unknown", "no_reliable_response")],
    "policy_blocked": [("denied", "policy_denied")],
    "flagged_for_review": [("rejected", "approval_rejected"), ("expired", "approval_expired")],
}


def files() -> Iterator[tuple[str, str]]:
    played = sorted((a for a in actions() if a.agent in TOOLS), key=attrgetter("at", "trace_id"))
    executions = [_execution(action) for action in played]
    september = [e for e in executions if str(e["timestamp"]).startswith("2026-09")]
    own = [e for e in september if "approvedBy" in e][5]
    own["requestedFor"] = own["approvedBy"]
    yield from by_month("gatelion/executions", executions, "timestamp")

    # Nobody has got round to the last unknown write, and an auditor settled the one before.
    unknown = [e for e in executions if e["status"] == "unknown"]
    settlements = [_settlement(execution) for execution in unknown[:-1]]
    settlements[-1] |= {"settledBy": "auditor-1", "role": "auditor"}
    yield "gatelion/settlements.jsonl", json_lines(settlements)


def _execution(a: Action) -> Record:
    rng = stream("executions", a.trace_id)
    identity = UUID(int=rng.getrandbits(128), version=4)
    status, code = rng.choice(ENDINGS[str(a.trace["status"])])
    was_sent = status in ("succeeded", "failed", "unknown")
    was_approved = was_sent and a.agent != co.SHIPPING and rng.random() < 0.15
    return present(
        {
            "executionId": str(identity),
            "agentId": a.agent.id,
            "timestamp": iso(a.at),
            "status": status,
            "code": code,
            "tool": TOOLS[a.agent],
            "operation": "write",
            "environment": "production",
            "requestedFor": f"clerk-{rng.randint(1, 6)}",
            "approvedBy": rng.choice(co.APPROVERS) if was_approved else None,
            "idempotencyKey": f"gatelion-{identity.hex}" if was_sent else None,
        }
    )


def _settlement(execution: Record) -> Record:
    rng = stream("settlements", execution["executionId"])
    sent = datetime.fromisoformat(str(execution["timestamp"]))
    wait = long_tail(rng, timedelta(hours=3), min(timedelta(days=3), co.AS_OF - sent))
    happened = rng.random() < 0.6
    return {
        "executionId": execution["executionId"],
        "happened": happened,
        "settledBy": rng.choice(co.APPROVERS),
        "settledAt": iso(sent + wait),
        "role": "approver",
        "note": "Found under its idempotency key." if happened else "The target has no such entry.",
    }
