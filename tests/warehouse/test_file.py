"""The warehouse is a plain DuckDB file. Any other file gets a clear error, and is left alone."""

import subprocess
import sys

import duckdb
import pytest
from given import trace, write_records

from execlave_reports.kinds import kinds

HOLD = "import duckdb, sys; c = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"


@pytest.fixture
def refusals(cli, tmp_path):
    """What `load` and `query` say about a file, which neither may change."""

    def run(path):
        before = path.read_bytes()
        export = write_records(tmp_path / "more.jsonl", [trace("t3")])
        results = [cli("load", export, "--into", path), cli("query", "traces", path)]
        assert [result.code for result in results] == [2, 2]
        assert path.read_bytes() == before
        return "".join(result.err for result in results)

    return run


def test_every_view_and_column_works_and_is_described_without_this_package(warehouse):
    with duckdb.connect() as plain:
        plain.execute(f"attach '{warehouse}' as other (read_only)")
        here = "where database_name = 'other'"
        views = dict(plain.sql(f"select view_name, comment from duckdb_views() {here}").fetchall())
        assert views.keys() == {*kinds(), "inputs"}
        assert all(views.values())
        notes = f"select comment from duckdb_columns() {here} and schema_name = 'main'"
        assert all(note for (note,) in plain.sql(notes).fetchall())
        sizes = {view: plain.sql(f"from other.{view}").shape[0] for view in views}
        assert sizes == dict.fromkeys(views, 0) | {"traces": 2, "inputs": 1}


def test_the_storage_version_stays_fixed(cli, warehouse, tmp_path):
    cli("load", write_records(tmp_path / "more.jsonl", [trace("t3")]), "--into", warehouse)
    # The file's header has the magic bytes, then the version. 65 is DuckDB 1.2.
    assert warehouse.read_bytes()[8:20] == b"DUCK" + (65).to_bytes(8, "little")


def test_a_newer_format_asks_for_an_upgrade(refusals, warehouse):
    with duckdb.connect(warehouse) as plain:
        plain.execute("update stored.warehouse set format = format + 1")
    assert refusals(warehouse).count("newer version") == 2


def test_another_database_is_refused_with_its_log_untouched(refusals, tmp_path):
    path = tmp_path / "locked version number.duckdb"
    with duckdb.connect(path) as plain:
        plain.execute("pragma disable_checkpoint_on_shutdown; create table mine as select 1")
    assert refusals(path).count("not a warehouse") == 2
    assert path.with_suffix(".duckdb.wal").exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"traceId,status\n",
        lambda data: data[: len(data) // 2],
        lambda data: data[:20_000] + b"\xff" * (len(data) - 20_000),
        lambda data: data.replace(b"t1t2", b"t1t9").replace(b"t2t1", b"t9t1"),
    ],
    ids=["empty", "text", "cut off", "overwritten", "one value changed"],
)
def test_a_damaged_file_is_called_that(refusals, warehouse, damage):
    warehouse.write_bytes(damage(warehouse.read_bytes()))
    assert refusals(warehouse).count("is damaged") == 2


@pytest.mark.parametrize(
    "edit", ["drop table stored.traces", "update stored.warehouse set settings = 'x'"]
)
def test_an_edited_file_is_called_damaged(refusals, warehouse, edit):
    with duckdb.connect(warehouse) as plain:
        plain.execute(edit)
    assert refusals(warehouse).count("is damaged") == 2


@pytest.mark.skipif(sys.platform == "win32", reason="A held file cannot be read for comparison.")
def test_a_file_that_another_process_holds_is_called_that(refusals, warehouse):
    command = [sys.executable, "-c", HOLD, warehouse]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert refusals(warehouse).count("open in another program") == 2


def test_the_log_of_a_removed_warehouse_does_not_enter_a_new_one(cli, tmp_path):
    (tmp_path / "new.duckdb.wal").write_bytes(b"left behind")
    export = write_records(tmp_path / "a.jsonl", [trace()])
    result = cli("load", export, "--into", tmp_path / "new.duckdb")
    assert (result.code, "new.duckdb.wal is the log" in result.err) == (2, True)
