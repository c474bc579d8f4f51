"""What a run leaves behind, however it ends, and what a closed pipe does to its exit code."""

import os
import signal
import subprocess
import sys
import time

import pytest
from given import AS_OF, PERIOD, trace, write_records

from execlave_reports.signing import generate_key

COMMAND = (sys.executable, "-m", "execlave_reports")
# Each stops just before its output takes its place, and says so.
PAUSED = """
import sys
from pathlib import Path
from execlave_reports import api, cli

def pause(built, target):
    print("paused", flush=True)
    sys.stdin.read()

Path.replace = pause
"""
PROGRAMS = {
    "command": "sys.argv[1:] = ['query', 'traces', 't.jsonl', '--out', 'out/t.csv']; cli.main()",
    "api": "data = api.load('t.jsonl', period='2026-09'); data.export('traces', 'out/t.csv')",
}


@pytest.fixture(autouse=True)
def left(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    write_records(tmp_path / "t.jsonl", [trace()])
    return lambda: {*tmp_path.glob("tmp/*"), *tmp_path.glob("out/.*")}


def paused(program):
    def as_in_a_terminal():
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
            signal.signal(number, signal.SIG_DFL)

    command, pipe = [sys.executable, "-c", PAUSED + PROGRAMS[program]], subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, preexec_fn=as_in_a_terminal)
    assert process.stdout.readline() == b"paused\n"
    return process


@pytest.mark.parametrize(
    ("program", "name"),
    [*(("command", name) for name in ("SIGHUP", "SIGQUIT", "SIGINT")), ("api", "SIGTERM")],
)
def test_a_signal_leaves_nothing(left, program, name):
    with paused(program) as process:
        assert left()
        process.send_signal(getattr(signal, name))
        number = getattr(signal, name)
        assert process.wait() == (128 + number if program == "command" else -number)
    assert left() == set()


def test_a_signal_ends_a_query_that_is_under_way(left):
    endless = "select sum(hash(range)) from range(10000000000000)"
    with subprocess.Popen([*COMMAND, "query", endless, "t.jsonl"], stderr=subprocess.PIPE) as run:
        try:
            assert b"Period" in run.stderr.readline()
            time.sleep(0.5)
            run.terminate()
            assert b"Traceback" not in run.communicate(timeout=60)[1]
            assert run.returncode == 128 + signal.SIGTERM
        finally:
            run.kill()
    assert left() == set()


def test_the_next_run_clears_after_the_dead_and_not_the_living(left):
    with paused("api") as living:
        in_use = left()
        with paused("command") as dead:
            dead.kill()
        assert left() > in_use
        subprocess.run([*COMMAND, "--version"], check=True)
        assert left() == in_use
    assert (living.returncode, left()) == (0, set())


def test_libraries_leave_nothing_and_a_closed_pipe_keeps_the_exit_code(left, tmp_path):
    def unread(*arguments):
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer) as pipe:
            return subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=pipe).returncode

    generate_key(tmp_path / "key", None)
    when = ("--period", PERIOD, "--as-of", AS_OF)
    assert unread("report", "t.jsonl", *when, "--key", "key", "--out", "out/r") == 0
    assert left() == set()
    assert [unread("--help"), unread("--nonsense"), unread("verify", "out/r")] == [0, 2, 3]
    (tmp_path / "out/r/report.html").write_text("changed")
    assert unread("verify", "out/r", "--json") == 1
