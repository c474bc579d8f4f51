"""Real instrumentation libraries, with a fake model, exporting to the loopback server."""

import asyncio
import base64
import json
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import pytest
from given import pick, settings, write_records

SETTINGS = """
[tools.lookup_order]
reads = true

[tools.issue_refund]
reference = "refund_id"
status = "status"
failed = ["declined"]

[prices.fake]
input = 2
output = 10
"""
ORDERS = ("paid", "lost", "declined", "broken")


def lookup_order(order: str) -> str:
    """Finds an order."""
    return "private-address"


def issue_refund(order: str) -> str:
    """Refunds an order."""
    if order == "broken":
        raise RuntimeError("private-reason")
    answer = {"status": "declined"} if order == "declined" else {"refund_id": f"re_{order}"}
    return json.dumps({"status": "succeeded", "note": "private-note"} | answer)


def drive_openinference(provider, url, monkeypatch):
    import agents
    from agents.tracing import provider as agents_provider
    from agents.tracing import setup
    from openai.types.responses import ResponseFunctionToolCall
    from openinference.instrumentation.openai_agents import OpenAIAgentsInstrumentor
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    def call(name, order):
        arguments = json.dumps({"order": order})
        return ResponseFunctionToolCall(
            type="function_call", name=name, call_id=name + order, arguments=arguments
        )

    class Planner(agents.Model):
        stream_response = None

        async def get_response(self, *args, **kwargs):
            usage = {"input_tokens": 1000, "output_tokens": 200}
            with agents.generation_span(model="fake", usage=usage):
                calls = [call("lookup_order", "paid"), *(call("issue_refund", o) for o in ORDERS)]
            return agents.ModelResponse(calls, agents.Usage(), None)

    # A provider of our own has no exporter, where the default one sends to OpenAI.
    tracing = agents_provider.DefaultTraceProvider()
    tracing.set_disabled(False)
    monkeypatch.setattr(setup, "GLOBAL_TRACE_PROVIDER", tracing)
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter(f"{url}/v1/traces")))
    instrumentor = OpenAIAgentsInstrumentor()
    instrumentor.instrument(tracer_provider=provider)
    agent = agents.Agent(
        name="refunds",
        model=Planner(),
        tools=[agents.function_tool(lookup_order), agents.function_tool(issue_refund)],
        tool_use_behavior="stop_on_first_tool",
    )
    try:
        asyncio.run(agents.Runner.run(agent, "private-prompt"))
    finally:
        instrumentor.uninstrument()


def drive_langfuse(provider, url, monkeypatch):
    from langfuse import Langfuse

    client = Langfuse(public_key=url, secret_key="none", base_url=url, tracer_provider=provider)
    observe = client.start_as_current_observation
    with observe(name="refunds", as_type="agent", input="private-prompt"):
        usage = {"input": 1000, "output": 200}
        with observe(name="plan", as_type="generation", model="fake", usage_details=usage):
            calls = [(lookup_order, "paid"), *((issue_refund, order) for order in ORDERS)]
        for tool, order in calls:
            with suppress(RuntimeError), observe(name=tool.__name__, as_type="tool") as span:
                span.update(input=order, output=tool(order))
    client.shutdown()


def as_the_collector_writes(body):
    """OTLP's JSON is protobuf's, but with ids in hex and enums as numbers."""
    from google.protobuf.json_format import MessageToDict
    from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

    request = MessageToDict(ExportTraceServiceRequest.FromString(body), use_integers_for_enums=True)
    for resource in request["resourceSpans"]:
        for span in (span for scope in resource["scopeSpans"] for span in scope["spans"]):
            for key in span.keys() & {"traceId", "spanId", "parentSpanId"}:
                span[key] = base64.b64decode(span[key]).hex()
    return request


@pytest.mark.parametrize("drive", [drive_openinference, drive_langfuse])
def test_an_instrumented_agent_is_held_to_the_payments(drive, server, given, tmp_path, monkeypatch):
    from opentelemetry.sdk.trace import TracerProvider

    monkeypatch.setenv("OTEL_EXPORTER_OTLP_TRACES_COMPRESSION", "none")
    monkeypatch.setenv("LANGFUSE_OTEL_COMPRESSION", "none")
    provider = TracerProvider()
    drive(provider, f"http://127.0.0.1:{server.server_port}", monkeypatch)
    provider.shutdown()
    batches = [as_the_collector_writes(body) for _, body in server.received]
    assert "private-note" in str(batches)
    write_records(tmp_path / "spans.jsonl", batches)
    write_records(tmp_path / "effects.jsonl", [{"reference": "re_paid", "status": "succeeded"}])

    now = datetime.now(UTC)
    found = given(
        tmp_path,
        period=f"{now - timedelta(days=1):%F}..{now:%F}",
        as_of=(now + timedelta(minutes=1)).isoformat(),
        settings=settings(SETTINGS),
    )

    assert pick(found.body["confirmationCoverage"], "total confirmed backlog") == (4, 3, 1)
    assert Counter(found.column("actions", "agent_id")) == {"refunds": 4}
    assert pick(found.body["corroboration"], "covered corroborated notFound") == (2, 1, 1)
    assert pick(found.body["spend"], "calls costUsd") == (1, 0.004)
    assert "private-" not in str(found.session.connection.sql("from spans").fetchall())
