"""The Execlave SDK does the same work in its plain mode and in its OTLP mode."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from execlave import Execlave
from google.protobuf.json_format import MessageToJson
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from saved import read, refused, save


def work(server, **mode):
    client = Execlave(
        api_key="exe_test_key",
        base_url=f"http://127.0.0.1:{server.server_port}",
        async_mode=False,
        enable_control_channel=False,
        report_bypasses_to_platform=False,
        **mode,
    )
    for agent, status in [("a", "success"), ("a", "timeout"), ("b", "effect_unconfirmed")]:
        trace = client.start_trace(agent_id=agent).set_input("private-prompt")
        trace.set_model("gpt-4.1").set_tokens(120, 30).set_cost(0.25).finish(status=status)
    with suppress(KeyError), client.start_trace(agent_id="b"):
        raise KeyError("private-reason")
    client.shutdown()
    bodies = [body for _, body in server.received]
    server.received.clear()
    return bodies


def test_both_modes_give_the_same_figures(server, given, tmp_path):
    plain = [save(tmp_path / f"{n}.json", body) for n, body in enumerate(work(server))]
    sent = work(server, mode="otlp", otlp_endpoint=f"http://127.0.0.1:{server.server_port}")
    texts = (MessageToJson(ExportTraceServiceRequest.FromString(body)) for body in sent)
    now = datetime.now(UTC)
    period = f"{now - timedelta(days=1):%F}..{now:%F}"
    scope = {"period": period, "as_of": (now + timedelta(minutes=1)).isoformat()}
    one, other = given(*plain, **scope), given(save(tmp_path / "otlp", "\n".join(texts)), **scope)
    assert [row["total"] for row in other.rows("coverage_by_agent")] == [2, 2]
    assert one.rows("coverage_by_agent") == other.rows("coverage_by_agent")
    fields = "agent_id status environment model_name cost_usd prompt_tokens completion_tokens"
    assert read(one, fields) == read(other, fields)
    assert "private-" not in str(other.rows("traces"))
    refused(given, save(tmp_path / "body.bin", sent[0]), saying=["format: json"])
