"""`load` adds whole files, and what it wrote serves every command."""

import json

import duckdb
import pytest
from audit_logs import RECIPES, SECRET, chain, edited
from given import AS_OF, PERIOD, lines, pick, trace, write_records

from execlave_reports.ingest import pipeline


def select(path, sql):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.execute(sql).fetchall()


def test_a_load_adds_new_records_and_prints_its_counts(cli, warehouse, tmp_path):
    export = write_records(tmp_path / "second.jsonl", [trace("t2"), trace("t3")])
    printed = cli("load", export, "--into", warehouse).out
    assert "second.jsonl traces 2 1 1 0" in " ".join(printed.split())
    assert select(warehouse, "select trace_id, file, row from traces order by 1") == [
        ("t1", "first.jsonl", 1),
        ("t2", "first.jsonl", 2),
        ("t3", "second.jsonl", 2),
    ]


def test_a_file_already_loaded_is_not_parsed_under_any_name(cli, warehouse, tmp_path, monkeypatch):
    monkeypatch.delattr(pipeline, "stage_tolerantly")
    before = warehouse.read_bytes()
    renamed = (tmp_path / "first.jsonl").rename(tmp_path / "renamed.jsonl")
    result = cli("load", renamed, "--into", warehouse, "--json")
    assert json.loads(result.out) == {
        "inputs": [],
        "alreadyLoaded": ["renamed.jsonl"],
        "passedOver": [],
    }
    assert warehouse.read_bytes() == before


def test_a_loaded_file_cannot_silently_be_given_another_kind(cli, warehouse, tmp_path):
    result = cli("load", f"executions={tmp_path / 'first.jsonl'}", "--into", warehouse)
    assert (result.code, "already in the warehouse as traces" in result.err) == (2, True)


@pytest.mark.parametrize("bad", [trace("t4", "done"), trace("t1", "error")])
def test_a_bad_row_or_a_conflict_changes_nothing(cli, warehouse, tmp_path, bad):
    write_records(tmp_path / "good.jsonl", [trace("t3")])
    write_records(tmp_path / "bad.jsonl", [bad])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for target in (warehouse, tmp_path / "new.duckdb"):
        result = cli("load", tmp_path, "--into", target)
        assert (result.code, "bad.jsonl, row 1" in result.err) == (2, True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_accepted_rejects_stay_counted_and_block_no_later_load(cli, given, warehouse, tmp_path):
    bad = write_records(tmp_path / "bad.jsonl", [trace("t4", "done"), trace("t1", "error")])
    assert cli("load", bad, "--into", warehouse, "--accept-rejects").code == 0
    good = write_records(tmp_path / "good.jsonl", [trace("t3")])
    assert cli("load", good, "--into", warehouse).code == 0
    assert "3 rows cannot be used" in cli("query", "traces", warehouse).err
    found = given(warehouse, accept_rejects=True)
    assert sorted(found.column("traces")) == ["t2", "t3"]
    assert [pick(row, "name loaded rejected") for row in found.rows("inputs")] == [
        ("bad.jsonl", 0, 2),
        ("first.jsonl", 1, 1),
        ("good.jsonl", 1, 0),
    ]


def test_a_warehouse_of_any_name_may_lie_among_its_exports(cli, tmp_path):
    path = tmp_path / "records.json"
    for id in ("t1", "t2"):
        write_records(tmp_path / f"{id}.jsonl", [trace(id)])
        assert cli("load", tmp_path, "--into", path).code == 0
    assert "t2" in cli("query", "traces", path).out


def test_no_prompt_or_payload_is_stored(cli, warehouse, tmp_path):
    private = dict.fromkeys(("input", "output", "metadata", "userId", "errorMessage"), SECRET)
    rows = [trace("visible-id", **private), trace("t5", SECRET), trace("t6", at=SECRET)]
    (tmp_path / "traces.jsonl").write_text(lines(rows) + f'{{"input": "{SECRET}\n')
    for recipe in RECIPES:
        events = edited(chain(recipe, recipe), 2, payload={"text": SECRET}, data=SECRET)
        write_records(tmp_path / f"{recipe}.jsonl", events)
    assert cli("load", tmp_path, "--into", warehouse, "--accept-rejects").code == 0
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("records.duckdb*"))
    tables = select(warehouse, "select schema_name, table_name from duckdb_tables()")
    text = str([select(warehouse, f"from {schema}.{name}") for schema, name in tables])
    assert (b"visible-id" in stored, "visible-id" in text) == (True, True)
    assert (SECRET.encode() in stored, SECRET in text) == (False, False)


def test_every_command_gives_from_a_warehouse_what_it_gives_from_the_files(cli, tmp_path):
    exports, path = tmp_path / "exports", tmp_path / "w.duckdb"
    write_records(exports / "traces.jsonl", [trace()])
    write_records(exports / "events.jsonl", chain("proofledger", "run"))
    assert cli("load", exports, "--into", path).code == 0
    before, scope = path.read_bytes(), ("--period", PERIOD, "--as-of", AS_OF)

    def answers(source, out):
        results = [
            cli("query", "actions", source, *scope, "--json"),
            cli("explain", "t1", source, "--as-of", AS_OF, "--json"),
            cli("verify-chain", source, "--json"),
            cli("report", source, *scope, "--draft", "--format=json", "--out", out),
        ]
        assert [result.code for result in results] == [0] * 4
        return [result.out for result in results[:3]], (out / "report.json").read_text()

    assert answers(path, tmp_path / "one") == answers(exports, tmp_path / "two")
    assert path.read_bytes() == before
