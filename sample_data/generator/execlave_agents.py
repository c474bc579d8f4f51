"""The agents' settings in Execlave, and the attempts of shipping's read-back check."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from operator import itemgetter

from sample_data.generator import company as co
from sample_data.generator.execlave_action import Action
from sample_data.generator.execlave_exports import actions
from sample_data.generator.formats import Record, iso, json_lines

STRICTNESS = {co.REFUNDS: "strict", co.SHIPPING: "strict", co.MAILER: "off"}


def files() -> Iterator[tuple[str, str]]:
    agents = [
        {
            "agentId": agent.id,
            "name": agent.id.replace("-", " ").capitalize(),
            "outcomeStrictness": STRICTNESS.get(agent, "monitor"),
        }
        for agent in co.AGENTS
    ]
    yield "execlave/agents.json", json.dumps(agents, indent=2) + "\n"
    attempts = [attempt for action in actions() for attempt in _attempts(action)]
    attempts.sort(key=itemgetter("attemptedAt", "traceId"))
    yield "execlave/read-back-attempts.jsonl", json_lines(attempts)


def _attempts(a: Action) -> Iterator[Record]:
    """The check exists from September. It asks until something resolves the action."""
    if a.agent != co.SHIPPING or a.at.month < 9 or a.trace["status"] != "effect_unconfirmed":
        return
    first = a.resolutions[0] if a.resolutions else {}
    settled = datetime.fromisoformat(str(first["observedAt"])) if first else co.AS_OF
    at, wait = a.at + timedelta(minutes=5), timedelta(minutes=5)
    while at < min(settled, a.at + timedelta(hours=24)):
        yield {"traceId": a.trace_id, "attemptedAt": iso(at), "answer": "pending"}
        at, wait = at + wait, min(2 * wait, timedelta(hours=6))
    if first.get("source") == "system":
        yield {"traceId": a.trace_id, "attemptedAt": first["recordedAt"], "answer": "success"}
