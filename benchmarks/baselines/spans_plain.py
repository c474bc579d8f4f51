"""A plain script for the generated telemetry: each agent's actions, and the model calls' tokens."""

import hashlib
import json
import sys
from collections import Counter, defaultdict
from pathlib import Path


def read(path: Path) -> dict:
    spans, digest = {}, hashlib.sha256()
    with path.open("rb") as stream:
        for line in stream:
            digest.update(line)
            for resource in json.loads(line)["resourceSpans"]:
                for span in (s for scope in resource["scopeSpans"] for s in scope["spans"]):
                    spans[span["traceId"], span["spanId"]] = summary(span)
    return spans


def summary(span: dict) -> tuple:
    given = {a["key"]: next(iter(a["value"].values())) for a in span["attributes"]}
    tool, has_failed = given.get("gen_ai.tool.name"), span["status"].get("code") == 2
    if tool == "issue_refund":
        has_failed |= json.loads(given["gen_ai.tool.call.result"])["status"] == "declined"
    tokens = int(given.get("gen_ai.usage.input_tokens", 0))
    operation, agent = given.get("gen_ai.operation.name"), given.get("gen_ai.agent.name")
    return span["parentSpanId"], operation, agent, tool, has_failed, tokens


def main(folder: Path) -> None:
    spans, agents = read(folder / "traces.jsonl"), {}
    coverage, spend = defaultdict(Counter), Counter()
    for (trace, own), (parent, operation, _, tool, has_failed, tokens) in spans.items():
        if operation == "chat":
            spend.update(calls=1, inputTokens=tokens)
        elif operation == "execute_tool" and tool != "lookup_order":
            path, key = [(trace, own)], (trace, parent)
            while key not in agents and spans[key][1] != "invoke_agent":
                path.append(key)
                key = trace, spans[key][0]
            agent = agents.get(key) or spans[key][2]
            agents.update(dict.fromkeys(path, agent))
            coverage[agent].update(total=1, confirmed=int(has_failed), backlog=int(not has_failed))
    listed = [{"agentId": name, "confirmationCoverage": own} for name, own in coverage.items()]
    print(json.dumps({"agents": listed, "spend": spend}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
