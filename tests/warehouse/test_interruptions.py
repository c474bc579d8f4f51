"""A load that is killed, or that fills the disk, adds every file or none."""

import signal
import subprocess
import sys

import duckdb
import pytest
from audit_logs import SECRET
from given import trace, write_records

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Needs signals and limits.")

ROWS = 3000
BEFORE, WHOLE = (2, 1), (2 + ROWS, 3)
# Kills itself before the first statement that holds the words, and limits the size of its files.
CHILD = """
import os, resource, signal, sys
from execlave_reports.cli import main
from execlave_reports.engine.database import Database

words, limit, *args = sys.argv[1:]
connect = Database.connect

class Doomed:
    def __init__(self, real):
        self.real = real
    def __getattr__(self, name):
        return getattr(self.real, name)
    def execute(self, sql, *parameters):
        if words and sql.startswith(words):
            os.kill(os.getpid(), signal.SIGKILL)
        return self.real.execute(sql, *parameters)

Database.connect = lambda self: Doomed(connect(self))
if limit:
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(limit), int(limit)))
main(args)
"""


@pytest.fixture
def exports(tmp_path):
    rows = [trace(f"new-{n}", input=SECRET) for n in range(ROWS)]
    write_records(tmp_path / "exports" / "a.jsonl", rows[:2000])
    write_records(tmp_path / "exports" / "b.jsonl", rows[1000:])
    return tmp_path / "exports"


@pytest.fixture
def load(exports, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("scratch")))

    def run(into, killed_at="", limit=""):
        args = [killed_at, str(limit), "load", exports, "--into", into]
        return subprocess.run([sys.executable, "-c", CHILD, *args], capture_output=True, text=True)

    return run


def held(path):
    with duckdb.connect(path, read_only=True) as plain:
        return plain.sql("from traces").shape[0], plain.sql("from inputs").shape[0]


@pytest.mark.parametrize(
    ("moment", "expected"),
    [("delete from stored.conflicts", BEFORE), ("commit", BEFORE), ("checkpoint", WHOLE)],
)
def test_a_killed_load_adds_all_or_nothing(cli, load, exports, warehouse, moment, expected):
    assert load(warehouse, killed_at=moment).returncode == -signal.SIGKILL
    assert held(warehouse) == expected
    stored = b"".join(path.read_bytes() for path in warehouse.parent.glob("records.duckdb*"))
    assert SECRET.encode() not in stored
    assert cli("load", exports, "--into", warehouse).code == 0
    assert held(warehouse) == WHOLE


@pytest.mark.parametrize("moment", ["create or replace view", "checkpoint"])
def test_a_killed_first_load_leaves_no_warehouse(load, tmp_path, moment):
    assert load(tmp_path / "new.duckdb", killed_at=moment).returncode == -signal.SIGKILL
    assert list(tmp_path.glob("new.duckdb*")) == []


@pytest.mark.parametrize(
    ("limit", "code", "expected"), [(20_000, 2, BEFORE), (1_000_000, 0, WHOLE)], ids=["log", "file"]
)
def test_a_full_disk_adds_all_or_nothing(cli, load, exports, warehouse, limit, code, expected):
    result = load(warehouse, limit=limit)
    assert (result.returncode, held(warehouse)) == (code, expected)
    assert "records.duckdb.wal" in result.stderr
    assert cli("load", exports, "--into", warehouse).code == 0
    assert held(warehouse) == WHOLE


@pytest.mark.parametrize("limit", [1000, 100_000, 1_000_000])
def test_a_first_load_on_a_full_disk_leaves_nothing(load, exports, tmp_path, limit):
    result = load(tmp_path / "new.duckdb", limit=limit)
    assert (result.returncode, result.stderr[:6]) == (2, "Error:")
    assert list(tmp_path.iterdir()) == [exports]
