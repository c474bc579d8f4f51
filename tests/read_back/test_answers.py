"""Each row of the answer table in section 06 of Execlave's "Effect Confirmation" page."""

import json

import pytest
from given import pick, resolution, unconfirmed

SUCCESS = b'{"status": "success"}'
MISSHAPEN = "the answer is not JSON of the expected shape"


def by_id(answers):
    """Answers each trace with the JSON or the function that is kept under its id."""

    def answer(request):
        found = answers[request.body["traceId"]]
        return found(request) if callable(found) else found

    return answer


def test_only_a_conclusive_answer_makes_a_resolution(desk, server):
    words = ["error", "pending", "success", "timeout", "unknown"]
    desk.give_due(words)
    server.answer = lambda request: {"status": request.body["traceId"], "detail": "in the batch"}
    assert desk.run().code == 0
    attempts, resolutions = desk.written("read_back_attempts"), desk.written("resolutions")
    assert [pick(row, "answer detail") for row in attempts] == [(w, "in the batch") for w in words]
    assert [pick(row, "resolvedStatus basis source acknowledgementId") for row in resolutions] == [
        (word, "reconciliation", "system", f"ack-{word}")
        for word in ("error", "success", "timeout")
    ]
    assert resolutions[0]["observedAt"] == attempts[0]["attemptedAt"]
    found = desk.loaded()
    assert pick(found.body["confirmationCoverage"], "confirmed backlog") == (3, 2)
    assert found.body["readBack"] == {"confirmedByThisTool": 3}
    # The exports are an hour's, in a period that is not over, and lack the vendor's resolutions.
    assert set(found.column("findings", "code")) == {"gap_in_data", "not_supplied"}
    assert "resolutions" in found.found("not_supplied")


def test_the_answers_own_time_and_reference_are_kept(desk, server):
    times = {"ahead": desk.ago(minutes=-4), "past": desk.ago(minutes=30)}
    desk.give_due(times)
    server.answer = by_id(
        {id: {"status": "success", "effectRef": id, "observedAt": at} for id, at in times.items()}
    )
    desk.run()
    assert dict(pick(row, "effectRef observedAt") for row in desk.written("resolutions")) == times
    assert desk.loaded().found("impossible_time") == []


def test_what_went_wrong_makes_only_an_attempt_with_its_reason(desk, server):
    def observed(at):
        return {"status": "success", "observedAt": at}

    def cut_short(request):
        request.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n" + SUCCESS)

    cases = [
        (lambda request: None, "the connection broke"),
        (cut_short, "the connection broke"),
        (lambda request: request.wfile.write(b"hello\r\n") and None, "the connection broke"),
        (lambda request: request.reply(SUCCESS, 404), "HTTP 404"),
        (lambda request: request.reply(SUCCESS, 503), "HTTP 503"),
        (lambda r: r.reply(SUCCESS, 302, Location="/moved"), "HTTP 302, a redirect, not followed"),
        (lambda r: r.reply(SUCCESS, 307, Location="/moved"), "HTTP 307, a redirect, not followed"),
        (SUCCESS + b" " * 70_000, "the answer is larger than 64 kB"),
        (observed(desk.ago(minutes=-8)), "observedAt is more than 5 minutes ahead"),
        (observed("1990-01-01T00:00:00Z"), "observedAt is not a believable time"),
        *((text, MISSHAPEN) for text in (b"", b"<html>", b"\xff", b"[" * 50_000, SUCCESS * 2)),
        *((json, MISSHAPEN) for json in ({}, [], {"status": "ok"}, {"status": True})),
        *((observed(at), MISSHAPEN) for at in ("yesterday", 1790803800, "0001-01-01")),
        *(({"status": "success", "effectRef": ref}, MISSHAPEN) for ref in (7, "x" * 513)),
    ]
    answers = {f"t{n:02}": answer for n, (answer, _) in enumerate(cases)}
    desk.give_due(answers)
    server.answer = by_id(answers)
    result = desk.run()
    assert [pick(row, "answer detail") for row in desk.written("read_back_attempts")] == [
        ("failed", reason) for _, reason in cases
    ]
    assert desk.written("resolutions") == []
    assert [request.path for request in server.requests] == ["/read-back?tenant=1"] * len(cases)
    assert (result.code, "Every request failed" in result.err) == (1, True)
    assert desk.loaded().body["confirmationCoverage"]["backlog"] == len(cases)


def test_silence_and_a_slow_drip_time_out(desk, server):
    finished = []

    def drip(start, end):
        def answer(request):
            request.wfile.write(start)
            for _ in range(200):
                server.released.wait(0.05)
                request.wfile.write(b" ")
            finished.append(start)
            request.wfile.write(end)

        return answer

    answers = {
        "silent": lambda request: server.released.wait() and None,
        "headers": drip(b"HTTP/1.1 200 OK\r\nX-Wait:", b"\r\n\r\n" + SUCCESS),
        "body": drip(b"HTTP/1.1 200 OK\r\n\r\n", SUCCESS),
    }
    desk.give_due(answers)
    server.answer = by_id(answers)
    desk.run("--timeout", "0.5")
    assert [row["detail"] for row in desk.written("read_back_attempts")] == ["timed out"] * 3
    assert (finished, desk.written("resolutions")) == ([], [])


@pytest.mark.parametrize(("field", "confirmed"), [("effectRef", 7), ("detail", 9)])
def test_no_text_in_an_answer_stops_the_next_report(desk, server, field, confirmed):
    texts = ["", " ", "null", "a\nb\u2028c", "a\0b", "=1+1", "Zoë 🙂"]
    texts += ["1.23457E+11", '{"id": 1}', "\ud83d"]  # no identifiers, and the last is no text
    answers = {f"t{n}": {"status": "success", field: text} for n, text in enumerate(texts)}
    desk.give_due(answers)
    server.answer = by_id(answers)
    desk.run()
    assert desk.loaded().body["readBack"] == {"confirmedByThisTool": confirmed}


def test_what_the_vendor_also_confirmed_is_not_credited_to_this_tool(desk):
    desk.give(traces=[unconfirmed(id, at=desk.ago(hours=1)) for id in ("ours", "both", "theirs")])
    check = resolution("theirs", basis="reconciliation", source="system", at=desk.ago(minutes=9))
    desk.give(resolutions=[check])
    desk.run()
    desk.give(resolutions=[check, resolution("both", at=desk.ago(minutes=1))])
    found = desk.loaded()
    assert found.body["confirmationCoverage"]["confirmed"] == 3
    assert found.body["readBack"] == {"confirmedByThisTool": 1}
    assert found.found("read_back_unsupported") == []


@pytest.mark.parametrize("more", [(), ("--json",), ("--test",), ("--test", "--json")])
def test_an_echoed_secret_is_in_no_output(desk, server, more):
    answers = {
        "t1": lambda request: request.reply(desk.secret.encode(), 500),
        "t2": lambda request: request.wfile.write(desk.secret.encode()) and None,
        "t3": {"status": desk.secret},
        "t4": {"status": "success", "effectRef": desk.secret, "detail": f"key {desk.secret}"},
    }
    desk.give_due(answers)
    server.answer = by_id(answers)
    result = desk.run(*more)
    shown = result.out + result.err + json.dumps(desk.written(""))
    assert "key [secret]" in shown
    assert desk.secret not in shown
