"""After `load --remove`, a warehouse equals one that never held the file."""

import gzip
import hashlib
import json
import random
from pathlib import Path

import duckdb
import pytest
from audit_logs import chain
from given import NOON, outcome, trace, write_records
from xlsxwriter import Workbook

import execlave_reports as er
from execlave_reports.warehouse.layout import layout_of

KEPT = Path(__file__).parents[1] / "fixtures" / "0.1.0"


def contents(path):
    """Every stored row, with its file's name in place of its number."""
    with duckdb.connect(path, read_only=True) as plain:
        names = dict(plain.execute("select file_id::varchar, name from stored.files").fetchall())
        tables = {}
        for table, columns in layout_of(plain, path.stem).items():
            rows = plain.execute(f"select columns(*)::varchar from stored.{table}").fetchall()
            if columns[0][0] == "file_id":
                rows = [(names[file_id], *rest) for file_id, *rest in rows]
            tables[table] = sorted(rows, key=repr)
        return tables


def loaded(cli, path, *sources):
    assert cli("load", *sources, "--into", path, "--accept-rejects").code == 0
    return path


def digest(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def exports(rng, folder):
    """Files that overlap, with thin copies, conflicts and bad rows."""
    events, files = chain("proofledger", "one"), []
    for no in range(3):
        traces = [
            trace(
                f"t{n}", rng.choice(["success"] * 4 + ["error", "?"]), costUsd=rng.choice([n, None])
            )
            for n in rng.sample(range(12), 9)
        ]
        outcomes = [
            outcome(f"o{n}", rng.choice(["pending", "success", "failure"])) for n in range(4)
        ]
        for kind, rows in (("traces", traces), ("outcomes", outcomes), ("events", events[no:])):
            files.append(write_records(folder / f"{kind}{no}.jsonl", rows))
    return files


@pytest.mark.parametrize("seed", range(3))
def test_it_equals_a_warehouse_that_never_held_the_files(cli, tmp_path, seed):
    rng = random.Random(seed)
    files = exports(rng, tmp_path)
    gone = [rng.choice(files[kind::3]) for kind in range(3)]
    held = loaded(cli, tmp_path / "held.duckdb", *files)
    before = contents(held)
    assert all(before[table] for table in ("conflicts", "merges", "bad_rows"))
    names = [f"--remove={rng.choice([file.name, digest(file)])}" for file in gone]
    assert cli("load", *names, "--into", held).code == 0
    never = loaded(cli, tmp_path / "never.duckdb", *(file for file in files if file not in gone))
    assert contents(held) == contents(never)
    assert contents(loaded(cli, held, *gone)) == before


def test_a_name_that_is_ambiguous_or_unknown_removes_nothing(cli, warehouse, tmp_path):
    first, other = tmp_path / "first.jsonl", write_records(tmp_path / "b/first.jsonl", [trace("x")])
    alone, both = contents(warehouse), contents(loaded(cli, warehouse, other))
    ambiguous = cli("load", "--remove", "first.jsonl", "--into", warehouse)
    assert ambiguous.code == 2
    assert digest(first) in ambiguous.err
    assert digest(other) in ambiguous.err
    unknown = cli("load", "--remove", digest(first), "--remove", "frist.jsonl", "--into", warehouse)
    assert unknown.code == 2
    assert "Did you mean 'first.jsonl'?" in unknown.err
    assert cli("load", first, "--remove", digest(other), "--into", warehouse).code == 2
    assert cli("load", "--remove", "first.jsonl", "--into", tmp_path / "no.duckdb").code == 2
    assert not (tmp_path / "no.duckdb").exists()
    assert contents(warehouse) == both
    done = cli("load", "--remove", digest(other)[:8].upper(), "--into", warehouse, "--json")
    assert json.loads(done.out)["removed"] == [{"name": "first.jsonl", "sha256": digest(other)}]
    assert contents(warehouse) == alone


def test_python_removes_too_and_counts_what_is_still_rejected(cli, warehouse, tmp_path):
    for name, status in (("conflict", "error"), ("bad", "?")):
        loaded(cli, warehouse, write_records(tmp_path / f"{name}.jsonl", [trace("t1", status)]))
    assert er.remove_files("bad.jsonl", into=str(warehouse)).rejected == 2
    assert er.remove_files("conflict.jsonl", into=warehouse).rejected == 0
    with pytest.raises(er.ReportsError, match="holds no file"):
        er.remove_files("bad.jsonl", into=warehouse)


def test_a_workbook_goes_whole_with_what_was_passed_over(cli, warehouse, tmp_path):
    alone = contents(warehouse)
    (tmp_path / "more").mkdir()
    with Workbook(tmp_path / "more/book.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["Notes", "Checked by the team"])
        for name in "ab":
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, ["traceId", "agentId", "timestamp", "status"])
            sheet.write_row(1, 0, [name, "a", NOON, "success"])
    (tmp_path / "more/notes.md").write_text("Exported on Monday")
    assert len(contents(loaded(cli, warehouse, tmp_path / "more"))["passed_over"]) == 2
    assert "removed whole" in cli("load", "--remove", "book.xlsx [a]", "--into", warehouse).err
    assert cli("load", "--remove=book.xlsx", "--remove=notes.md", "--into", warehouse).code == 0
    assert contents(warehouse) == alone


def test_the_last_file_takes_the_remembered_settings_with_it(cli, tmp_path):
    export, held = write_records(tmp_path / "t.jsonl", [trace()]), tmp_path / "w.duckdb"
    for mark in ("comma", "point"):
        (tmp_path / "s.toml").write_text(f'[input]\ndecimal_mark = "{mark}"')
        loaded(cli, held, export, "--settings", tmp_path / "s.toml")
        assert cli("load", "--remove", "t.jsonl", "--into", held).code == 0


def test_a_warehouse_of_format_1_is_migrated_only_by_a_removal_that_succeeds(cli, tmp_path):
    old = tmp_path / "old.duckdb"
    old.write_bytes(gzip.decompress((KEPT / "warehouse.duckdb.gz").read_bytes()))
    before = contents(old)
    assert cli("load", "--remove", "nothing.csv", "--into", old).code == 2
    assert contents(old) == before
    new = loaded(cli, tmp_path / "new.duckdb", KEPT / "exports")
    name = next((KEPT / "exports").rglob("traces*"))
    for path in (old, new):
        assert cli("load", "--remove", digest(name), "--into", path).code == 0
    assert len(contents(old)["files"]) == len(before["files"]) - 1
    assert contents(old)["files"] == contents(new)["files"]
    assert cli("query", "inputs", old).code == 0


def test_a_load_refuses_parent_links_that_loop_across_files(cli, tmp_path):
    held, span = tmp_path / "w.duckdb", {"traceId": "t", "spanName": "step", "startedAt": NOON}
    one, two = (
        write_records(tmp_path / f"{id}.jsonl", [span | {"spanId": id, "parentSpanId": parent}])
        for id, parent in ("ab", "ba")
    )
    assert cli("load", one, two, "--into", held).code == 2
    assert not held.exists()
    before = contents(loaded(cli, held, one))
    refused = cli("load", two, "--into", held, "--accept-rejects")
    assert refused.code == 2
    assert "the parent links of trace t loop" in refused.err
    assert contents(held) == before
