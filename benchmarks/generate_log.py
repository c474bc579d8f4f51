"""Writes one intact audit log: `python -m benchmarks.generate_log SHAPE_AS_JSON FOLDER`."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.shapes import START, LogShape

GENESIS = "0" * 64
BEGINNING = datetime.fromisoformat(START)
OPEN_AT_ONCE = 8  # chains whose events are interleaved

# The event's number in the log, its chain's number, its place from 1, whether it ends its chain,
# and the hash before it. Gives the event and its hash.
Writer = Callable[[int, int, int, bool, str | None], tuple[dict, str]]


def proofledger(n: int, chain: int, place: int, ends: bool, link: str | None) -> tuple[dict, str]:
    payload = {"tool": "create_order", "amount": n % 99_991 / 100, "note": f"Order {n} for Zürich"}
    event_type = "run.started" if place == 1 else "run.completed" if ends else "tool.called"
    hashed = {
        "eventId": _id("evt", n),
        "eventType": event_type,
        "payloadHash": _digest(_compact(payload)),
        "previousHash": link or GENESIS,
        "timestamp": _time(n),
    }
    own = _digest(_compact(hashed))
    run = {"projectId": "shop", "agentId": f"agent-{chain % 20}", "runId": _id("run", chain)}
    return hashed | run | {"payload": payload, "eventHash": own}, own


def agt(n: int, _chain: int, _place: int, _ends: bool, link: str | None) -> tuple[dict, str]:
    hashed = {
        "entry_id": _id("audit", n),
        "timestamp": _time(n),
        "event_type": "tool_call",
        "agent_did": f"did:mesh:agent-{n % 20}",
        "action": "create_order",
        "resource": f"order/{n}",
        "data": {"amount": n % 99_991 / 100, "note": "Zürich"},
        "outcome": "success",
        "policy_decision": "allow",
        "previous_hash": link or "",
    } | dict.fromkeys(("target_did", "matched_rule", "trace_id", "session_id"))
    own = _digest(json.dumps(hashed, sort_keys=True))
    return hashed | {"content_hash": own, "signature": _digest(own), "environment": None}, own


def jcs(n: int, chain: int, place: int, _ends: bool, link: str | None) -> tuple[dict, str]:
    event = {
        "eventId": _id("ae", n),
        "chainId": f"gateway-{chain}",
        "sequence": place,
        "timestamp": _time(n),
        "eventType": "execution.succeeded",
        "actor": f"agent-{n % 20}",
        "onBehalfOf": f"clerk-{n % 7}",
        "subjectId": _id("ex", n),
        "argumentFingerprint": _digest(str(n)),
        "previousHash": link or GENESIS,
    }
    own = _digest(_compact(event))  # RFC 8785's form too, as it has only ASCII and small integers
    return event | {"hash": own}, own


WRITERS: dict[str, Writer] = {"proofledger": proofledger, "agt": agt, "jcs": jcs}


def events(shape: LogShape) -> Iterator[dict]:
    write, rng, n = WRITERS[shape.recipe], Random(1), 0
    lengths = enumerate(_lengths(shape, rng))
    running: list[tuple[int, int, int, str | None]] = []
    while n < shape.size:
        while len(running) < OPEN_AT_ONCE and (started := next(lengths, None)):
            running.append((*started, 1, None))
        chain, length, place, link = running.pop(rng.randrange(len(running)))
        event, link = write(n, chain, place, place == length, link)
        if place < length:
            running.append((chain, length, place + 1, link))
        n += 1
        yield event


def _lengths(shape: LogShape, rng: Random) -> Iterator[int]:
    left = shape.size
    while left:
        length = min(left, rng.randint(*shape.lengths)) if shape.lengths else left
        left -= length
        yield length


def _compact(value: dict) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _id(prefix: str, n: int) -> str:
    return f"{prefix}_{_digest(f'{prefix}{n}')[:32]}"


def _time(n: int) -> str:
    moment = BEGINNING + timedelta(milliseconds=n * 1234)
    return moment.isoformat(timespec="milliseconds")[:23] + "Z"


if __name__ == "__main__":
    with Path(sys.argv[2], "events.jsonl").open("w", encoding="utf-8") as log:
        for line in events(LogShape(**json.loads(sys.argv[1]))):
            log.write(json.dumps(line, ensure_ascii=False) + "\n")
