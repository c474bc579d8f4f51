"""The report folder: what it holds, what it never holds, and what it never replaces."""

import csv
import json
import os
import shutil
import subprocess
import sys

import pytest
from given import AS_OF, PERIOD, pick, resolution, trace, unconfirmed, write_records

from execlave_reports.signing import generate_key

SECRET = "do-not-print"
PRIVATE = {
    **dict.fromkeys(["input", "output", "userId", "errorMessage"], SECRET),
    "metadata": {"customer": SECRET},
}
OPTIONS = ("--period", PERIOD, "--as-of", AS_OF, "--format", "json")


@pytest.fixture
def exports(tmp_path):
    folder = tmp_path / "exports"
    detailed = unconfirmed("t2", effectEvidence={"basis": "none", "detail": SECRET})
    overlap = trace("t3", at="2026-09-30 23:30:00", agent="b")
    write_records(folder / "a.jsonl", [trace("t1", **PRIVATE), detailed | PRIVATE, overlap])
    write_records(folder / "b.jsonl", [overlap, unconfirmed("t4")])
    write_records(
        folder / "c.jsonl", [resolution("t4", detail=SECRET), resolution("t4", "error", "manual")]
    )
    return folder


@pytest.fixture
def key(tmp_path):
    generate_key(tmp_path / "officer.pem", None)
    return tmp_path / "officer.pem"


@pytest.fixture
def out(tmp_path):
    return tmp_path / "reports" / PERIOD


@pytest.fixture
def report(cli, exports, out):
    return lambda *options: cli("report", exports, "--out", out, *OPTIONS, *options)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def listing(folder, name):
    with (folder / "listings" / f"{name}.csv").open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_a_signed_report_verifies_until_a_figure_is_changed(cli, report, key, out):
    assert report("--key", key).code == 0
    result = cli("verify", out, "--trust", f"{key}.pub", "--json")
    assert result.code == 0
    assert json.loads(result.out)["period"]["label"] == PERIOD
    assert json.loads(result.out)["files"].keys() == contents(out).keys() - {"report.dsse.json"}

    body = out / "report.json"
    body.write_bytes(body.read_bytes().replace(b'"backlog": 1', b'"backlog": 0'))
    assert cli("verify", out, "--trust", f"{key}.pub").code == 1


def test_the_body_states_its_parameters_and_the_length_of_each_listing(report, key, out):
    printed = report("--key", key, "--json", "--timezone", "Europe/Berlin", "--agent", "a").out
    body = json.loads((out / "report.json").read_bytes())
    assert json.loads(printed) == body
    assert pick(body, "format draft") == ("execlave-reports/1", False)
    assert body["asOf"] == "2026-10-05T00:00:00.000Z"
    assert pick(body["period"], "timezone start") == ("Europe/Berlin", "2026-08-31T22:00:00.000Z")
    assert body["scope"]["agent"] == "a"
    assert pick(body["confirmationCoverage"], "total coveragePct") == (3, 66.7)
    assert pick(body["listings"], "queue contradicted overturned") == (1, 1, 0)
    assert body["listings"] == {name: len(listing(out, name)) for name in body["listings"]}
    assert pick(listing(out, "contradicted")[0], "trace_id file row") == ("t4", "b.jsonl", "2")


def test_signing_needs_a_key_and_a_draft_never_verifies(cli, report, key, out):
    assert (report().code, out.exists()) == (2, False)
    assert report("--draft").code == 0
    assert "report.dsse.json" not in contents(out)
    assert cli("verify", out, "--trust", f"{key}.pub").code == 1


def test_a_draft_is_replaced_but_a_signed_report_never(report, key, out):
    assert report("--draft").code == report("--key", key).code == 0
    signed = contents(out)
    for result in (report("--key", key), report("--draft")):
        assert result.code == 2
        assert "never replaced" in result.err
    assert contents(out) == signed


@pytest.mark.parametrize("name", ["notes.txt", "report.json", "report.pdf", "listings/queue.csv"])
def test_a_strangers_folder_is_left_alone(report, out, name):
    (out / name).parent.mkdir(parents=True)
    (out / name).write_text("mine")
    assert report("--draft").code == 2
    assert contents(out) == {name: b"mine"}


def test_a_draft_that_someone_added_to_is_left_alone(report, out):
    report("--draft")
    (out / "listings" / "notes.csv").write_text("mine")
    assert report("--draft").code == 2
    assert (out / "listings" / "notes.csv").read_text() == "mine"


@pytest.mark.parametrize("has_draft", [False, True])
def test_a_failure_at_the_last_step_changes_nothing(report, key, out, monkeypatch, has_draft):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    out.parent.mkdir()
    if has_draft:
        report("--draft")
    before = contents(out.parent)
    monkeypatch.setattr("execlave_reports.report.folder.sign_folder", disk_full)
    result = report("--key", key)
    assert result.code == 2
    assert "No space left" in result.err
    assert contents(out.parent) == before
    assert list(out.parent.iterdir()) == [out] * has_draft


def test_the_bytes_depend_on_neither_folder_nor_time_zone_nor_file_order(exports, tmp_path):
    def run(folder, zone, *files):
        command = [sys.executable, "-m", "execlave_reports", "report", *files, *OPTIONS]
        environment = os.environ | {"TZ": zone}
        subprocess.run([*command, "--draft", "--out=out"], cwd=folder, env=environment, check=True)
        return contents(folder / "out")

    copy = shutil.copytree(exports, tmp_path / "somewhere else")
    here = run(exports, "UTC", "a.jsonl", "b.jsonl", "c.jsonl")
    there = run(copy, "America/Los_Angeles", *sorted(copy.iterdir(), reverse=True))
    assert {"report.json", "listings/queue.csv"} <= here.keys()
    assert here == there


def test_no_prompt_free_text_or_absolute_path_reaches_the_folder(report, key, out, tmp_path):
    assert report("--key", key, "--format", "json,html").code == 0
    written = b"".join(contents(out).values()).decode()
    assert "a.jsonl" in written
    assert SECRET not in written
    assert tmp_path.name not in written


def test_a_listing_holds_no_formula_and_keeps_awkward_text_whole(report, exports, out):
    formulas, plain = ["+1", "-1", "=1+1", "@SUM(A1)"], ['a,"b"', "é\n1"]
    write_records(exports / "d.jsonl", [trace(id, agent="=x") for id in formulas + plain])
    assert report("--draft", "--agent", "=x").code == 0
    rows = listing(out, "unevidenced_successes")
    assert [row["trace_id"] for row in rows] == [f"'{id}" for id in formulas] + plain
    assert {row["agent_id"] for row in rows} == {"'=x"}
    assert json.loads((out / "report.json").read_bytes())["agents"][0]["agentId"] == "=x"
