"""What is sent, about which actions, and when."""

import json
from datetime import datetime
from threading import Barrier, Lock

import pytest
from given import attempt, resolution, trace, unconfirmed

from execlave_reports.errors import ReportsError
from execlave_reports.read_back.transport import check_url

UUID = "2b7e1516-28ae-4d2a-abf7-158809cf4f3c"


def test_the_request_is_the_vendors_and_its_signature_holds(desk, server):
    at = desk.ago(hours=1)
    desk.give(
        traces=[unconfirmed("tr_9f2c", at=at, ack="job_42", organizationId="org_1")],
        agents=[{"agentId": "a", "id": UUID, "name": "Zoë", "outcomeStrictness": "strict"}],
    )
    assert desk.run("--validator-id", "v-1").code == 0  # the server refuses a wrong signature
    [request] = server.requests
    assert request.body == {
        "type": "read_back",
        "deliveryId": request.headers["X-Execlave-Delivery-Id"],
        "timestamp": request.headers["X-Execlave-Timestamp"],
        "organizationId": "org_1",
        "agentId": UUID,
        "agentName": "Zoë",
        "traceId": "tr_9f2c",
        "acknowledgementId": "job_42",
        "effectRef": None,
        "tracedAt": at,
        "test": False,
    }
    assert datetime.fromisoformat(request.body["timestamp"]) >= desk.now
    assert request.headers["X-Execlave-Validator-Id"] == "v-1"
    assert request.headers["Content-Type"] == "application/json"


def test_a_wrong_secret_confirms_nothing_and_none_sends_nothing(desk, server, monkeypatch):
    desk.give_due(["t1"])
    monkeypatch.delenv("EXECLAVE_READ_BACK_SECRET")
    assert (desk.run().code, server.asked) == (2, [])
    monkeypatch.setenv("EXECLAVE_READ_BACK_SECRET", "another")
    result = desk.run()
    assert (result.code, "HTTP 401" in result.out, desk.written("resolutions")) == (1, True, [])


@pytest.fixture
def schedule(desk):
    """The wait is 5 minutes after one attempt, 20 after three, and at most 6 hours."""
    waits = {"1-due": (1, 7), "1-early": (1, 3), "3-due": (3, 22), "3-early": (3, 18)}
    waits |= {"9-due": (9, 362), "9-early": (9, 358)}
    old = desk.ago(hours=20)
    desk.give(
        traces=[
            *(unconfirmed(id, at=old) for id in (*waits, "resolved")),
            unconfirmed("0-due", at=desk.ago(minutes=7), ack=None, ref="r"),
            unconfirmed("0-early", at=desk.ago(minutes=3)),
            unconfirmed("aged", at=desk.ago(days=70)),
            unconfirmed("nameless", at=old, ack=None),
            unconfirmed("other-agent", at=old, agent="b"),
            trace("done", at=old, ack="ack"),
        ],
        resolutions=[resolution("resolved", basis="manual", at=desk.ago(hours=1))],
        read_back_attempts=[
            attempt(id, at=desk.ago(minutes=last + earlier))
            for id, (count, last) in waits.items()
            for earlier in range(count)
        ],
    )
    return ["0-due", "1-due", "3-due", "9-due"]


@pytest.mark.parametrize(("more", "aged"), [((), []), (("--include-aged",), ["aged"])])
def test_what_is_due_is_asked_once(desk, server, schedule, more, aged):
    server.answer = lambda request: {"status": "pending"}
    assert [desk.run(*more).code, desk.run(*more).code] == [0, 0]
    assert server.asked == schedule + aged
    assert len({request.body["deliveryId"] for request in server.requests}) == len(server.asked)


def test_a_dry_run_lists_and_needs_no_secret(desk, server, schedule, monkeypatch):
    monkeypatch.delenv("EXECLAVE_READ_BACK_SECRET")
    due = json.loads(desk.run("--dry-run", "--json").out)["due"]
    assert sorted(row["traceId"] for row in due) == schedule
    assert "Due: 5. Nothing was sent." in desk.run("--dry-run", "--include-aged").out
    assert (server.asked, desk.out.exists()) == ([], False)


def test_the_agents_own_window_counts(desk, server):
    desk.give(
        traces=[unconfirmed(f"{hours}h", at=desk.ago(hours=hours)) for hours in (47, 49)],
        agents=[{"agentId": "a", "effectConfirmationWindowHours": 48}],
    )
    desk.run()
    assert server.asked == ["47h"]


@pytest.mark.parametrize(("status", "code"), [("success", 0), ("unknown", 0), ("fine", 1)])
def test_a_test_request_records_nothing(desk, server, status, code):
    desk.give(traces=[trace(at=desk.ago(hours=1))])
    server.answer = lambda request: {"status": status}
    assert desk.run("--test").code == code
    assert [request.body["test"] for request in server.requests] == [True]
    assert not desk.out.exists()


def test_concurrency_is_used_and_bounded(desk, server):
    together, lock, active, seen = Barrier(3, timeout=20), Lock(), set(), []

    def answer(request):
        with lock:
            active.add(request)
            seen.append(len(active))
        together.wait()
        server.released.wait(0.05)  # room for a fourth request to arrive
        active.remove(request)
        return {"status": "success"}

    desk.give_due([f"t{n}" for n in range(12)])
    server.answer = answer
    desk.run("--concurrency", "3")
    assert (max(seen), len(desk.written("resolutions"))) == (3, 12)


@pytest.mark.parametrize(
    "url", ["https://a.example/x", "http://localhost:1", "http://127.0.0.1", "http://[::1]:1/x"]
)
def test_https_and_loopback_are_allowed(url):
    assert check_url(url).url == url


@pytest.mark.parametrize(
    "url",
    [
        *("http://a.example", "http://localhost.a.example", "http://127.0.0.1.a.example"),
        *("http://localhost@a.example", "https://me:word@a.example"),
        *("ftp://localhost", "a.example/x", "https://", "https://a.example:x", ""),
    ],
)
def test_other_addresses_are_refused(url):
    with pytest.raises(ReportsError, match="--url"):
        check_url(url)
