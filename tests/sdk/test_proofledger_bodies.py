"""The real proofledger SDK talks to a loopback server, and we report on the bodies."""

import json
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, HTTPServer

import proofledger
import pytest
from given import pick, write_records
from proofledger.transport import LocalTransport

from execlave_reports.errors import ReportsError


@pytest.fixture(scope="module")
def bodies(tmp_path_factory):
    """The server answers as the SDK's local mode does."""
    folder = tmp_path_factory.mktemp("bodies")
    local, kept = LocalTransport(str(folder / "sdk")), defaultdict(list)
    answers = {"outcomes": local.record_outcome, "model-executions": local.record_model_execution}

    class Handler(BaseHTTPRequestHandler):
        def answer(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            name = self.path.rpartition("/")[2]
            kept[f"sent-{name}"].append(body)
            answer = answers[name](body) if name in answers else {}
            kept[f"returned-{name}"].extend(answer.values())
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

        do_POST = do_PATCH = answer

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            work(
                proofledger.create_client(
                    api_key="k", base_url=f"http://127.0.0.1:{server.server_port}"
                )
            )
        finally:
            server.shutdown()
    return {name: write_records(folder / f"{name}.jsonl", rows) for name, rows in kept.items()}


def work(client):
    for run in (client.start_run("buyer", provider="p", model="large"), client.start_run("buyer")):
        ids = {"agent_id": "buyer", "run_id": run.run_id}
        client.record_model_execution(**ids, provider="p", model="large", cost_usd=0.25)
        checked = ids | {"verification_method": "db_state"}
        client.record_outcome(**checked, success=True, business_value_estimate=100, task_type="buy")
        client.record_outcome(**checked, human_review_required=True, cost_usd=0.05)
        run.end()
    client.record_model_execution(agent_id="buyer", provider="p", model="small", cost_usd=9)


@pytest.mark.parametrize("shapes", [["sent"], ["returned"], ["sent", "returned"]])
def test_either_body_or_both_give_the_same_figures(given, bodies, shapes):
    names = [f"{shape}-{kind}" for shape in shapes for kind in ("outcomes", "model-executions")]
    started = json.loads(bodies["sent-runs"].read_text().splitlines()[0])["startedAt"]
    found = given(*map(bodies.get, ["sent-runs", *names]), period=started[:4], as_of=None)
    assert [len(found.rows(kind)) for kind in ("runs", "model_executions")] == [2, 3]
    assert found.body["outcomes"]["byStatus"] == {"awaiting_human_review": 2, "success": 2}
    assert pick(found.body["costToValue"]["overall"], "costUsd valueToCostRatio") == (0.5, 400)
    assert found.found("not_supplied") == ([] if "returned" in shapes else ["reviews"])


def test_outcomes_without_their_runs_have_no_time(given, bodies):
    with pytest.raises(ReportsError, match=r"(?s)4 rows cannot be used.*time is missing"):
        given(bodies["sent-outcomes"])
