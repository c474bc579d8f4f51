"""The real execlave-sdk talks to a loopback server, and we report on what it sent."""

import json
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import execlave.trace
import pytest
from execlave import Execlave

START = datetime(2026, 9, 15, 12, tzinfo=UTC)
ACCEPTED = {"basis": "acknowledgement", "acknowledgement_id": "job_1"}

# Agent, status, evidence, and resolutions as (status, basis, minutes after the trace).
ACTIONS = [
    ("refunds", "success", {"basis": "read_back", "effect_ref": "refund_1"}, []),
    ("refunds", "effect_unconfirmed", ACCEPTED, [("success", "callback", 10)]),
    ("refunds", "effect_unconfirmed", ACCEPTED, [("error", "read_back", 20)]),
    (
        "refunds",
        "effect_unconfirmed",
        ACCEPTED,
        [("success", "callback", 60), ("error", "read_back", 90)],
    ),
    ("refunds", "effect_unconfirmed", ACCEPTED, [("success", "manual", 5)]),
    ("refunds", "effect_unconfirmed", ACCEPTED, []),
    ("refunds", "policy_blocked", None, []),
    ("mailer", "success", None, []),
    ("mailer", "success", ACCEPTED, [("error", "callback", 30)]),
    ("mailer", "error", None, []),
    ("mailer", "timeout", None, []),
    # The SDK sends no source, so this is not a reconciliation by the system.
    ("mailer", "effect_unconfirmed", ACCEPTED, [("success", "reconciliation", 15)]),
    ("mailer", "effect_unconfirmed", {"basis": "none"}, []),
    ("mailer", "limit_exceeded", None, []),
    ("mailer", "flagged_for_review", None, []),
]


def run_agents(port):
    sdk = Execlave(
        api_key="exe_test_key",
        base_url=f"http://127.0.0.1:{port}",
        async_mode=False,
        enable_control_channel=False,
        report_bypasses_to_platform=False,
    )
    for agent, status, evidence, resolutions in ACTIONS:
        trace = sdk.start_trace(agent_id=agent, user_id="private-user")
        trace.set_input({"note": "private-prompt Rückerstattung 返金"}).set_output("private-answer")
        trace.set_model("gpt-4.1").set_tokens(120, 30).set_cost(7.75e-05)
        trace.finish(status, effect_evidence=evidence)
        for resolved, basis, minutes in resolutions:
            observed = (START + timedelta(minutes=minutes)).isoformat()
            sdk.resolve_trace(trace.trace_id, resolved, basis, observed_at=observed)
    sdk.shutdown()


@pytest.fixture
def exports(server, tmp_path, monkeypatch):
    """Each ingest body byte for byte, and the resolutions with the trace id from their URL."""
    # The SDK stamps a trace from the clock. Stop that one module's clock, and nobody else's.
    clock = SimpleNamespace(**{**vars(execlave.trace.time), "time": START.timestamp})
    monkeypatch.setattr(execlave.trace, "time", clock)
    run_agents(server.server_port)

    folder = tmp_path / "exports"
    folder.mkdir()
    lines = []
    for number, (path, body) in enumerate(server.received):
        match path.removeprefix("/api/v1/").split("/"):
            case ["traces", "ingest"]:
                (folder / f"ingest-{number}.json").write_bytes(body)
            case ["traces", trace_id, "resolutions"]:
                lines.append(json.dumps({"traceId": trace_id, **json.loads(body)}) + "\n")
            case _:
                pytest.fail(f"Unexpected request to {path}")
    (folder / "resolutions.jsonl").write_text("".join(lines))
    return folder


@pytest.fixture
def folder(cli, exports, tmp_path):
    when = ["--period", "2026-09", "--as-of", "2026-10-01T00:00:00Z"]
    result = cli("report", exports, *when, "--draft", "--format", "json", "--out", tmp_path / "out")
    assert result.code == 0, result.err
    return tmp_path / "out"


def test_the_sdk_sent_every_action(exports):
    traces = [t for p in exports.glob("*.json") for t in json.loads(p.read_bytes())["traces"]]
    assert sorted((t["agentId"], t["status"]) for t in traces) == sorted(a[:2] for a in ACTIONS)
    assert {t["timestamp"] for t in traces} == {"2026-09-15T12:00:00.000Z"}
    assert len((exports / "resolutions.jsonl").read_text().splitlines()) == 7


def test_figures_of_what_the_sdk_sent(folder):
    report = json.loads((folder / "report.json").read_bytes())
    # 12 of the 15 ran. Of the 7 recorded as unconfirmed, 3 were observed, 2 closed and 2 left.
    assert report["confirmationCoverage"] == {
        "coveragePct": 66.7,  # 8 / 12
        "confirmed": 8,
        "unevidencedSuccess": 2,
        "evidencedPct": 50.0,  # (8 - 2) / 12
        "unconfirmed": 4,
        "total": 12,
        "backlog": 2,
        "scope": "organization",
        "windowFrom": "2026-09-01T00:00:00.000Z",
        "windowTo": "2026-09-30T23:59:59.999Z",
    }
    assert report["timeToConfirmation"] == {
        "count": 3,
        "medianMinutesToConfirmation": 20.0,  # of 10, 20 and 60
        "p95MinutesToConfirmation": 56.0,  # 20 + 0.9 * (60 - 20)
    }
    assert report["derivedOutcomes"] == {
        "resolved": 6,
        "contradicted": 1,
        "overturned": 1,
        "confirmedFailed": 1,
        "closedWithoutConfirmation": 2,
    }
    by_agent = {a["agentId"]: a["confirmationCoverage"]["evidencedPct"] for a in report["agents"]}
    assert by_agent == {"mailer": 33.3, "refunds": 66.7}  # (4 - 2) / 6 and 4 / 6


def test_prompts_and_user_ids_stay_out_of_the_report(folder):
    written = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert b"refunds" in written
    assert b"private-" not in written
