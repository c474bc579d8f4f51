"""A month of two agents' OpenTelemetry spans, and the payment export that lacks one refund."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random

from sample_data.generator.chance import new_id, stream
from sample_data.generator.formats import Record, json_lines

RUNS = 40
DECLINED, FAILED, NEVER_PAID, EMAILED = {7, 29}, {13}, {22}, {3, 17, 35}
FIRST = datetime(2026, 9, 1, 9, tzinfo=UTC)
MODEL = "gpt-4o-mini"

Step = tuple[str, Record]


def files() -> Iterator[tuple[str, str]]:
    rng = stream("telemetry")
    batches, payments = [], ["Created,Refund,Amount,Status\n"]
    for run in range(RUNS):
        start = FIRST + timedelta(hours=18 * run, seconds=rng.randrange(3600))
        refund = new_id(rng, "re")
        batches.append(_batch(_spans(rng, start, "returns-agent", _steps(rng, run, refund))))
        if run in EMAILED:
            email = [_tool(rng, "send_email", {"queued": "yes"})]
            batches.append(_batch(_spans(rng, start + timedelta(minutes=1), "mail-agent", email)))
        if run not in DECLINED | FAILED | NEVER_PAID:
            paid, amount = start + timedelta(minutes=2), rng.randrange(900, 20000) / 100
            payments.append(f"{paid:%Y-%m-%d %H:%M:%S},{refund},{amount:.2f},succeeded\n")
    yield "spans.jsonl", json_lines(batches)
    yield "refunds.csv", "".join(payments)


def _steps(rng: Random, run: int, refund: str) -> list[Step]:
    result = {"refund_id": refund, "status": "succeeded"}
    if run in DECLINED:
        result = {"status": "declined"}
    return [
        _chat(rng),
        _tool(rng, "lookup_order", {"state": "returned"}),
        _chat(rng),
        _tool(rng, "issue_refund", None if run in FAILED else result),
    ]


def _chat(rng: Random) -> Step:
    return f"chat {MODEL}", {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": MODEL,
        "gen_ai.usage.input_tokens": rng.randrange(2000, 9000),
        "gen_ai.usage.output_tokens": rng.randrange(100, 600),
    }


def _tool(rng: Random, name: str, result: dict[str, str] | None) -> Step:
    end = {"gen_ai.tool.call.result": json.dumps(result)} if result else {"error.type": "502"}
    return f"execute_tool {name}", {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.id": new_id(rng, "call"),
        **end,
    }


def _spans(rng: Random, start: datetime, agent: str, steps: list[Step]) -> list[Record]:
    trace, root = f"{rng.getrandbits(128):032x}", f"{rng.getrandbits(64):016x}"

    def span(step: Step, first: int, last: int, **ids: str) -> Record:
        name, attributes = step
        return {
            "traceId": trace,
            **ids,
            "name": name,
            "startTimeUnixNano": str((int(start.timestamp()) + first) * 10**9),
            "endTimeUnixNano": str((int(start.timestamp()) + last) * 10**9),
            "attributes": _attributes(attributes),
            "status": {"code": 2} if "error.type" in attributes else {},
        }

    inner = [
        span(step, n, n + 1, spanId=f"{rng.getrandbits(64):016x}", parentSpanId=root)
        for n, step in enumerate(steps)
    ]
    outer: Record = {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": agent}
    return [*inner, span((f"invoke_agent {agent}", outer), 0, len(steps), spanId=root)]


def _batch(spans: list[Record]) -> Record:
    resource = {"attributes": _attributes({"service.name": "returns"})}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": spans}]}]}


def _attributes(values: Record) -> list[Record]:
    return [
        {"key": key, "value": {"intValue" if isinstance(value, int) else "stringValue": str(value)}}
        for key, value in values.items()
    ]
