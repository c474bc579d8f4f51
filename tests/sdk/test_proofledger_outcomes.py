"""The real proofledger SDK records outcomes in local mode, and we report on them."""

import proofledger
import pytest
from given import NOON, pick, record, write_records


@pytest.mark.parametrize("shape", ["sent", "answered"])
def test_outcomes_and_model_executions_load(given, tmp_path, monkeypatch, shape):
    client = proofledger.create_client(local=True, local_dir=str(tmp_path / "sdk"), silent=True)
    kept = {"record_outcome": [], "record_model_execution": []}
    for name, rows in kept.items():
        send = getattr(client.transport, name)

        def keep(payload, send=send, rows=rows):
            [answer] = send(payload).values()
            # The server adds the id and the time.
            row = payload if shape == "sent" else answer
            rows.append(row | {"id": answer["id"], "createdAt": NOON})
            return answer

        monkeypatch.setattr(client.transport, name, keep)

    run = {"agent_id": "buyer", "run_id": "r1"}
    client.record_model_execution(**run, provider="p", model="large", estimated_cost_usd=0.25)
    client.record_model_execution(**run, provider="p", model="small", cost_usd=0.05)
    checked = run | {"verification_method": "db_state"}
    client.record_outcome(**checked, success=True, business_value_estimate=1200)
    client.record_outcome(**checked, success=False, cost_usd=0.1)
    client.record_outcome(**checked, success=True, human_review_required=True)
    client.record_outcome(**checked, cost_usd=0.02)

    # No kind is named: each file is recognised by its fields.
    body = given(*(write_records(tmp_path / f"{n}.jsonl", rows) for n, rows in kept.items())).body
    statuses = ["awaiting_human_review", "failure", "pending", "success"]
    assert body["outcomes"]["byStatus"] == dict.fromkeys(statuses, 1)
    [model] = body["costToValue"]["byModel"]
    names = "modelName costUsd costPerSuccessUsd valueToCostRatio"
    assert pick(model, names) == ("large", 0.3, 0.09, 4000)


def test_a_finished_model_execution_is_not_taken_for_an_outcome(given, tmp_path):
    call = record(id="m1", agentId="a", runId="r1", provider="p", modelName="m", status="success")
    source = write_records(tmp_path / "x.jsonl", [call | {"completedAt": NOON, "createdAt": NOON}])
    assert given(source).column("inputs", "kind") == ["model_executions"]
