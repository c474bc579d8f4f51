"""Execlave's framework integrations run real agents, and we report on the spans that they send."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from execlave import Execlave
from given import SAMPLES, pick, write_records


@pytest.fixture
def sdk(server, monkeypatch):
    # LangChain would also send its runs to LangSmith, if the environment asked it to.
    for prefix in ("LANGSMITH", "LANGCHAIN"):
        for name in ("TRACING", "TRACING_V2"):
            monkeypatch.setenv(f"{prefix}_{name}", "false")
    client = Execlave(
        api_key="exe_test_key",
        base_url=f"http://127.0.0.1:{server.server_port}",
        async_mode=False,
        enable_control_channel=False,
        report_bypasses_to_platform=False,
    )
    yield client
    client.shutdown()


@pytest.fixture
def sent(server, given, tmp_path):
    """Loads each ingest body as it was sent, and each resolution with the trace of its URL."""

    def load():
        now = datetime.now(UTC)
        resolutions = []
        for number, (path, body) in enumerate(server.received):
            if path.endswith("/traces/ingest"):
                (tmp_path / f"ingest-{number}.json").write_bytes(body)
            else:
                resolutions.append({"traceId": path.split("/")[-2], **json.loads(body)})
        if resolutions:
            write_records(tmp_path / "resolutions.jsonl", resolutions)
        period = f"{now - timedelta(days=1):%F}..{now:%F}"
        return given(tmp_path, period=period, as_of=(now + timedelta(minutes=1)).isoformat())

    return load


def issue_refund(order: str) -> str:
    """Refunds an order."""
    if order == "private-declined":
        raise RuntimeError("private-reason")
    return "private-receipt"


def spans(found):
    assert "private-" not in str(found.rows("traces"))
    return Counter(pick(row, "span_kind recorded_status") for row in found.rows("actions"))


def run_chain(sdk, orders):
    from execlave.integrations.langchain import ExeclaveCallbackHandler
    from langchain_core.language_models import FakeListChatModel
    from langchain_core.runnables import RunnableLambda
    from langchain_core.tools import tool

    def steps(orders, config):
        FakeListChatModel(responses=["private-plan"]).invoke("private-prompt", config)
        for order in orders:
            with suppress(RuntimeError):
                tool(issue_refund).invoke({"order": order}, config)

    handler = ExeclaveCallbackHandler(sdk, agent_id="refunds", enforce=False)
    RunnableLambda(steps).invoke(orders, {"callbacks": [handler]})


def test_langchain_sends_an_action_for_each_chain_model_call_and_tool_call(sdk, sent):
    run_chain(sdk, ["private-1", "private-declined"])
    run_chain(sdk, ["private-2"])
    found = sent()
    assert spans(found) == {
        ("chain", "success"): 2,
        ("llm", "success"): 2,
        ("tool", "success"): 2,
        ("tool", "error"): 1,
    }
    assert len(set(found.column("actions"))) == 2
    assert Counter(found.column("actions", "tool_name")) == {"issue_refund": 3, None: 4}
    assert pick(found.one("coverage"), "total unevidenced_success") == (7, 6)


def test_the_sdk_resolves_a_trace_and_so_none_of_a_chains_spans(sdk, sent):
    run_chain(sdk, ["private-1"])
    [trace_id] = set(sent().column("actions"))
    sdk.resolve_trace(trace_id, "error", "callback", observed_at=datetime.now(UTC).isoformat())
    found = sent()
    assert found.found("ambiguous_resolution") == [trace_id]
    assert found.one("derived_outcomes")["resolved"] == 0


def test_openai_agents_sends_an_action_for_each_span(sdk, sent, server, monkeypatch):
    import agents
    from agents.tracing import provider, setup
    from execlave.integrations.openai_agents import ExeclaveTracingProcessor
    from openai.types.responses import ResponseFunctionToolCall

    class Planner(agents.Model):
        stream_response = None

        async def get_response(self, *args, **kwargs):
            calls = [
                ResponseFunctionToolCall(
                    type="function_call",
                    name="issue_refund",
                    call_id=order,
                    arguments=json.dumps({"order": order}),
                )
                for order in ("private-1", "private-2", "private-declined")
            ]
            return agents.ModelResponse(calls, agents.Usage(), None)

    # A provider of our own has no exporter, where the default one sends to OpenAI.
    tracing = provider.DefaultTraceProvider()
    tracing.set_disabled(False)
    tracing.register_processor(ExeclaveTracingProcessor(sdk, agent_id="refunds", enforce=False))
    monkeypatch.setattr(setup, "GLOBAL_TRACE_PROVIDER", tracing)
    agent = agents.Agent(
        name="refunds",
        model=Planner(),
        tools=[agents.function_tool(issue_refund)],
        tool_use_behavior="stop_on_first_tool",
    )
    asyncio.run(agents.Runner.run(agent, "private-prompt"))

    found = sent()
    counted = spans(found)
    assert (counted["tool", "success"], counted["tool", "error"]) == (2, 1)
    assert len(set(found.column("actions"))) == 1
    records = sum(len(json.loads(body)["traces"]) for _, body in server.received)
    assert found.one("coverage")["total"] == records > 3


def test_a_kept_batch_of_langchain_spans(given):
    batch = SAMPLES / "sdk" / "execlave-langchain.jsonl"
    found = given(batch, period="2027-01", as_of="2027-01-04T07:00:00Z")
    assert pick(found.one("coverage"), "total unevidenced_success") == (7, 6)
