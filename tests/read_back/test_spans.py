"""Each span is asked about for itself, as its own environment's agent."""

import json

from given import unconfirmed


def test_answers_reach_their_spans_though_the_receipt_is_shared(desk, server):
    hours = {"a": 3, "b": 2, "c": 1}
    desk.give(traces=[unconfirmed(spanId=id, at=desk.ago(hours=n)) for id, n in hours.items()])
    said = {desk.ago(hours=3): "success", desk.ago(hours=2): "error", desk.ago(hours=1): "pending"}
    server.answer = lambda request: {"status": said[request.body["tracedAt"]]}
    due = json.loads(desk.run("--dry-run", "--json").out)["due"]
    assert [action["spanId"] for action in due] == ["a", "b", "c"]

    assert desk.run().code == 0
    found = desk.loaded()
    assert found.by("actions", "span_id", "current_outcome") == {
        "a": "success",
        "b": "error",
        "c": "effect_unconfirmed",
    }
    assert found.by("queue", "span_id", "attempt_count") == {"c": 1}
    assert found.one("own_read_backs")["confirmed_by_this_tool"] == 2
    assert found.found("ambiguous_resolution") == found.found("read_back_unsupported") == []
    desk.run()
    assert len(server.requests) == 3


def test_the_request_names_the_agent_of_the_actions_environment(desk, server):
    desk.give(
        agents=[
            {"agentId": "a", "name": "Bot", "id": f"uuid-{name}", "environment": name}
            for name in ("dev", "production")
        ],
        traces=[
            unconfirmed(name or "none", at=desk.ago(hours=1), environment=name)
            for name in ("dev", "production", "staging", None)
        ],
    )
    desk.run("--environment", "dev")
    assert server.asked == ["dev"]
    desk.run()
    assert {request.body["traceId"]: request.body["agentId"] for request in server.requests} == {
        "dev": "uuid-dev",
        "production": "uuid-production",
        "staging": "a",
        "none": "uuid-production",
    }
