import signal
import subprocess
import sys
from threading import Semaphore

import pytest

from execlave_reports.read_back.journal import Journal

IDS = [f"t{n}" for n in range(8)]


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals")
@pytest.mark.parametrize(("name", "kept"), [("SIGINT", 5), ("SIGTERM", 5), ("SIGKILL", 3)])
def test_an_interrupted_run_keeps_its_answers_and_the_next_asks_the_rest(desk, server, name, kept):
    held = Semaphore(0)

    def answer(request):
        if request.body["traceId"] >= "t3":
            held.release()
            server.released.wait()
        return {"status": "pending" if request.body["traceId"] == "t1" else "success"}

    desk.give_due(IDS)
    server.answer = answer
    command = [sys.executable, "-m", "execlave_reports", *desk.args, "--concurrency", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        assert held.acquire(timeout=60) and held.acquire(timeout=60)
        child.send_signal(getattr(signal, name))
        server.released.wait(0.5)  # for the signal to land while two answers are in flight
        server.released.set()
        _, err = child.communicate()
    if name != "SIGKILL":
        assert (child.returncode, b"Still to ask: 3." in err) == (1, True)
    assert [row["traceId"] for row in desk.written("read_back_attempts")] == IDS[:kept]
    assert len(desk.written("resolutions")) == kept - 1

    before = desk.files()
    server.requests.clear()
    assert desk.run().code == 0
    assert server.asked == IDS[kept:]
    assert before.items() < desk.files().items()
    assert desk.loaded().body["readBack"] == {"confirmedByThisTool": 7}


def test_a_full_disk_stops_the_asking_and_leaves_no_false_finding(desk, server, monkeypatch):
    append, room = Journal._append, [True] * 3

    def fill(*args):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()
        append(*args)

    monkeypatch.setattr(Journal, "_append", fill)
    desk.give_due(IDS)
    result = desk.run("--concurrency", "1")
    assert (result.code, "No space left" in result.err, server.asked) == (2, True, ["t0", "t1"])
    assert desk.loaded().found("read_back_unsupported") == []
