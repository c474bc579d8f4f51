"""Two hash-chained logs of the other exports' records, hashed here and not by the product."""

import hashlib
import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import itemgetter

from sample_data.generator import company as co
from sample_data.generator import gatelion, proofledger
from sample_data.generator.chance import new_id, stream
from sample_data.generator.formats import Record, by_month, iso, json_lines, present

GENESIS = "0" * 64
TAMPERED_EVENT = 512


def files() -> Iterator[tuple[str, str]]:
    yield from by_month("gatelion/audit-events", _gateway_chain(), "timestamp")
    yield "proofledger/events.jsonl", json_lines(_run_chains())


def tampered_files() -> Iterator[tuple[str, str]]:
    """August's gateway log, after someone has put one call down to another person."""
    august = [event for event in _gateway_chain() if str(event["timestamp"]) < "2026-09"]
    august[TAMPERED_EVENT - 1]["onBehalfOf"] = "clerk-9"
    yield "audit-events-2026-08.jsonl", json_lines(august)


def _gateway_chain() -> list[Record]:
    exported = dict(gatelion.files())
    entries = [
        (e["timestamp"], e["status"], e["agentId"], e["requestedFor"], e["executionId"])
        for e in _records(exported, "gatelion/executions")
    ]
    entries += [
        (s["settledAt"], "settled", s["settledBy"], None, s["executionId"])
        for s in _records(exported, "gatelion/settlements")
    ]
    entries = [entry for entry in entries if str(entry[0]) >= iso(co.ROLL_OUT)]
    rng, events, link = stream("gateway_events"), [], GENESIS
    for sequence, entry in enumerate(sorted(entries, key=itemgetter(0)), 1):
        time, what, actor, person, subject = entry
        event = present(
            {
                "eventId": new_id(rng, "ae"),
                "chainId": "gateway",
                "sequence": sequence,
                "timestamp": time,
                "eventType": f"execution.{what}",
                "actor": actor,
                "onBehalfOf": person,
                "subjectId": subject,
                "previousHash": link,
            }
        )
        link = _digest(event)
        events.append(event | {"hash": link})
    return events


def _run_chains() -> list[Record]:
    """Only the supplier agent, whose outcomes go to review, keeps this log."""
    exported = dict(proofledger.files())
    reviews = {r["outcomeId"]: r for r in _records(exported, "proofledger/reviews")}
    events = [
        event
        for outcome in _records(exported, "proofledger/outcomes")
        if outcome["agentId"] == co.SUPPLIERS.id
        for event in _run(outcome, reviews.get(outcome["id"]))
    ]
    return sorted(events, key=itemgetter("timestamp"))


def _run(outcome: Record, review: Record | None) -> Iterator[Record]:
    done = str(outcome["completedAt"])
    started = iso(datetime.fromisoformat(done) - timedelta(seconds=30))
    steps: list[tuple[object, str, Record]] = [
        (started, "run.started", {"taskType": outcome["taskType"]}),
        (done, "outcome.recorded", {"outcomeId": outcome["id"]}),
        (done, "run.completed", {"success": outcome["success"]}),
    ]
    if review:
        decision = {"outcomeId": outcome["id"], "decision": review["decision"]}
        steps.append((review["reviewedAt"], "outcome.reviewed", decision))
    rng, link = stream("run_events", outcome["id"]), GENESIS
    for time, event_type, payload in steps:
        hashed: Record = {
            "eventId": new_id(rng, "evt", 16),
            "eventType": event_type,
            "timestamp": time,
            "payloadHash": _digest(payload),
            "previousHash": link,
        }
        link = _digest(hashed)
        run = {"projectId": "larkspur", "agentId": outcome["agentId"], "runId": outcome["runId"]}
        yield hashed | run | {"payload": payload, "eventHash": link}


def _records(exported: dict[str, str], prefix: str) -> list[Record]:
    texts = (text for name, text in exported.items() if name.startswith(prefix))
    return [json.loads(line) for text in texts for line in text.splitlines()]


def _digest(value: Record) -> str:
    """For ASCII text and small integers, this is both ProofLedger's form and RFC 8785's."""
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()
