"""Writes OTLP JSON as the Collector does: runs of an agent, ten spans each, in batches."""

import json
import random
import sys
from datetime import datetime
from pathlib import Path

from benchmarks.shapes import END, START, SpanShape

BATCH = 500
SETTINGS = """\
[tools.lookup_order]
reads = true

[tools.issue_refund]
reference = "refund_id"
status = "status"
failed = ["declined"]
"""
STEPS = (
    "chat",
    "lookup_order",
    "step",
    "chat",
    "issue_refund",
    "send_mail",
    "chat",
    "step",
    "step",
)


def attributes(given: dict) -> list[dict]:
    types = {str: "stringValue", int: "intValue"}
    return [{"key": key, "value": {types[type(v)]: str(v)}} for key, v in given.items()]


def step(name: str, rng: random.Random) -> tuple[str, dict]:
    if name == "step":
        return name, {"code.function.name": "plan"}
    if name == "chat":
        return "chat gpt-4o-mini", {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "openai",
            "gen_ai.request.model": "gpt-4o-mini",
            "gen_ai.usage.input_tokens": rng.randrange(2000),
            "gen_ai.usage.output_tokens": rng.randrange(200),
            "gen_ai.input.messages": rng.randbytes(100).hex(),
        }
    status = "declined" if rng.random() < 0.05 else "succeeded"
    result = {"refund_id": f"re_{rng.getrandbits(60):x}", "status": status}
    return f"execute_tool {name}", {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.call.id": f"call_{rng.getrandbits(60):x}",
        "gen_ai.tool.call.arguments": json.dumps({"order": rng.randrange(10**6)}),
        "gen_ai.tool.call.result": json.dumps(result),
    }


def spans(shape: SpanShape):
    rng = random.Random(1)
    start, end = (int(datetime.fromisoformat(t).timestamp()) * 10**9 for t in (START, END))
    for first in range(0, shape.size, shape.trace_length):
        trace, time = rng.randbytes(16).hex(), rng.randrange(start, end - 10**12)
        agent, parent = f"agent-{rng.randrange(50)}", ""
        for number in range(min(shape.trace_length, shape.size - first)):
            name, given = (
                step(STEPS[(number - 1) % len(STEPS)], rng)
                if number
                else (agent, {"gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": agent})
            )
            own = rng.randbytes(8).hex()
            yield {
                "traceId": trace,
                "spanId": own,
                "parentSpanId": parent,
                "name": name,
                "kind": 1,
                "startTimeUnixNano": str(time + number * 10**6),
                "endTimeUnixNano": str(time + 10**11),
                "attributes": attributes(given),
                "status": {"code": 2} if rng.random() < 0.02 else {},
            }
            parent = own if name in (agent, "step") else parent


def main(shape: SpanShape, folder: Path) -> None:
    (folder / "settings.toml").write_text(SETTINGS)
    resource, made = {"attributes": attributes({"service.name": "shop"})}, spans(shape)
    with (folder / "traces.jsonl").open("w") as stream:
        while batch := [span for _, span in zip(range(BATCH), made, strict=False)]:
            line = {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": batch}]}]}
            stream.write(json.dumps(line, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(SpanShape(**json.loads(sys.argv[1])), Path(sys.argv[2]))
