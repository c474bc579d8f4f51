"""Honest reports are recomputed, wherever and however they were made."""

import os
import shutil
import subprocess
import sys

import pytest
from audit_logs import chain, edited
from given import AS_OF, PERIOD, trace, write_records
from small_exports import RECORDS, TRACES, write_exports

SAME_FIGURES = "These are not the signed files, but they give the same figures."
PAGES = "The pages state those figures."
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


def test_the_signed_files(honest, recompute):
    result = recompute(honest)
    assert (result["exitCode"], result["notes"]) == (0, [PAGES])
    assert result["inputs"] == {"missing": [], "changed": [], "new": []}


def test_missing_changed_and_new_inputs(cli, honest, trust, tmp_path):
    write_exports(tmp_path, reviews=None, traces=TRACES[:-2], more=[trace("x"), trace("y")])
    done = cli("verify", honest, "--trust", trust, "--source", tmp_path)
    assert done.code == 1
    assert "confirmationCoverage.total: signed 7, recomputed 8" in done.out
    assert "Missing inputs: reviews.jsonl\n" in done.out
    assert "Changed inputs: traces.jsonl\n" in done.out
    assert "New inputs: more.jsonl\n" in done.out


def test_other_files_with_the_same_figures(honest, recompute, tmp_path):
    write_exports(tmp_path, traces=TRACES[:2:-1], overlapping=TRACES[:5])
    result = recompute(honest, source=tmp_path)
    assert (result["exitCode"], result["notes"]) == (0, [PAGES, SAME_FIGURES])


def test_renamed_files(honest, recompute, exports, tmp_path):
    shutil.copytree(exports, tmp_path / "received")
    result = recompute(honest, source=tmp_path)
    assert (result["exitCode"], result["inputs"]["missing"]) == (0, [])


def test_another_version_is_stated(write, exports, recompute, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("execlave_reports.report.body.__version__", "0.0.1")
        report = write(exports)
    result = recompute(report)
    assert result["exitCode"] == 0
    assert "written by version 0.0.1" in result["said"]


def test_what_a_later_version_adds_is_no_failure(forge, honest, recompute):
    def as_it_was(body):
        body["generator"]["queriesSha256"] = "0"
        del body["humanReview"], body["executions"]["carriedOver"], body["listings"]["queue"]
        body["findings"], body["listings"]["findings"] = [], 0

    files = {"report.html": None, "listings/queue.csv": None}
    files["listings/findings.csv"] = b"code,severity,record_id,agent_id,detail,file,row\n"
    files["listings/unevidenced_successes.csv"] = b"trace_id\nt2\nt7\n"
    result = recompute(forge(honest, as_it_was, files))
    assert (result["exitCode"], result["named"]) == (3, {})
    assert "executions.carriedOver" in result["said"]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_another_folder_time_zone_and_thread_count(exports, key, recompute, tmp_path):
    shutil.copytree(exports, tmp_path / "elsewhere")
    on_one_core = (
        "import os; os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from execlave_reports.cli import main; main()"
    )
    options = f"report . --period {PERIOD} --timezone Asia/Tokyo --format html --out ../report"
    subprocess.run(
        [sys.executable, "-c", on_one_core, *options.split(), "--key", key, "--as-of", AS_OF],
        cwd=tmp_path / "elsewhere",
        env=os.environ | {"TZ": "Pacific/Chatham"},
        check=True,
    )
    result = recompute(tmp_path / "report")
    assert (result["exitCode"], result["notes"]) == (0, [PAGES])


def test_a_warehouse_and_the_raw_files_stand_in_for_each_other(cli, write, recompute, tmp_path):
    raw = write_exports(tmp_path / "raw", again=TRACES[:4])
    warehouse = tmp_path / "records.duckdb"
    # Not in the order of their names, which decides the copy that a listing points to.
    assert cli("load", raw / "traces.jsonl", "--into", warehouse).code == 0
    assert cli("load", raw, "--into", warehouse).code == 0
    for made_from, source, code in ((warehouse, raw, 0), (raw, warehouse, 3)):
        result = recompute(write(made_from), source=source)
        assert (result["exitCode"], result["named"]) == (code, {})
        assert len(result["unchecked"]) == (source == warehouse)


def test_a_previous_report(cli, write, honest, trust, recompute, tmp_path):
    source = write_exports(tmp_path, audit_events=chain("jcs", "log", 6))
    later = {"period": "2026-10", "as_of": "2026-11-02T00:00:00Z"}
    report = write(source, previous=honest, trust=trust, **later)
    assert recompute(report, "--previous", honest, source=source)["exitCode"] == 0

    without = recompute(report, source=source)
    assert (without["exitCode"], without["named"]) == (3, {})
    assert "Give --previous" in without["said"]

    other = write(source, formats="json")
    assert "previous.sha256" in recompute(report, "--previous", other, source=source)["named"]

    needless = cli("verify", honest, "--trust", trust, "--source", source, "--previous", other)
    assert needless.code == 2
    assert "made without --previous" in needless.err


def test_a_logo_settings_rejects_and_a_broken_chain(write, recompute, tmp_path):
    events = edited(RECORDS["audit_events"], 2, actor="b")
    source = write_exports(tmp_path / "x", traces=[*TRACES, trace("z", "?")], audit_events=events)
    (tmp_path / "mark.svg").write_text(LOGO)
    (tmp_path / "s.toml").write_text(
        '[page]\nlogo = "mark.svg"\n[thresholds]\nmin_coverage_pct = 70.50\n'
    )
    report = write(source, settings=tmp_path / "s.toml", accept_rejects=True, agent="a")
    (tmp_path / "mark.svg").unlink()
    result = recompute(report, source=source)
    assert (result["exitCode"], result["notes"]) == (0, [PAGES])

    write_records(source / "more.jsonl", TRACES[:1])
    (source / "audit_events.jsonl").rename(source / "log.jsonl")
    assert recompute(report, source=source)["exitCode"] == 0


def test_own_templates_are_checked_as_far_as_they_can_be(write, exports, recompute, tmp_path):
    (tmp_path / "own/sections").mkdir(parents=True)
    (tmp_path / "own/sections/summary.html").write_text("<p>Our own words.</p>")
    (tmp_path / "s.toml").write_text('[page]\ntemplates = "own"\n')
    result = recompute(write(exports, settings=tmp_path / "s.toml"))
    assert (result["exitCode"], result["named"]) == (3, {})
    assert "the signer's own templates" in result["said"]


def test_plain_verify_imports_neither_duckdb_nor_weasyprint(honest, trust):
    command = [sys.executable, "-X", "importtime", "-m", "execlave_reports", "verify", honest]
    done = subprocess.run([*command, "--trust", trust], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "cryptography" in imported
    assert not imported & {"duckdb", "weasyprint"}
