"""What a release wrote, every later one must verify and recompute, and no false copy of it."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from given import trace, write_records

from execlave_reports import api
from execlave_reports.assurance.changes import history, show_signed
from execlave_reports.errors import ReportsError

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASES = sorted(path.parent.name for path in FIXTURES.glob("*/signer.pub"))
FIRST = FIXTURES / "0.1.0"
NO_PAGE = {"report.html": None}
# The change or the file that each kept case must name, if any must.
NAMED = {
    "spans": "(spans)",
    "rejected_spans": "(spans)",
    "environments": "(agent_environments)",
    "same_second": "(whole_seconds)",
    "review_status": "(review_status)",
    "runs": "(runs)",
    "codes": "(status_and_code)",
    "people": "(user_ids)",
    "reused_receipts": "(one_effect_one_action)",
    "numbers_as_ids": "(spelling_of_ids)",
    "folders": "",
    "notes": "",
    "passed_over": "traces-2.txt",
    "read_as_empty": "more.jsonl",
}


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    shutil.unpack_archive(FIRST / "cases.tar.gz", folder, filter="data")
    assert {case.name for case in folder.iterdir()} == NAMED.keys()
    return folder


def said(result):
    return " ".join(result.recomputation.unchecked)


def overstated(body):
    body["confirmationCoverage"]["coveragePct"] = 99.9


def test_every_release_is_described_and_no_private_key_is_kept():
    assert sorted(history().releases) == RELEASES
    assert not [path for path in FIXTURES.glob("*/*.*") if b"PRIVATE KEY" in path.read_bytes()]


@pytest.mark.parametrize("source", ["exports", "warehouse"])
@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_report_is_recomputed(release, source, tmp_path):
    kept = FIXTURES / release
    records = kept / "exports"
    if source == "warehouse":
        records = tmp_path / "warehouse.duckdb"
        records.write_bytes(gzip.decompress((kept / "warehouse.duckdb.gz").read_bytes()))

    result = api.verify_report(kept / "report", kept / "signer.pub", sources=records)

    assert result.signature.exit == 0
    assert result.signature.report["confirmationCoverage"]["coveragePct"] == 71.4
    # Not the exit code: new figures and new templates leave parts unchecked, which is exit 3.
    assert result.recomputation.differences == []
    assert result.recomputation.inputs == {"missing": [], "changed": [], "new": []}
    assert "confirmationCoverage" not in said(result)


@pytest.mark.parametrize("release", RELEASES)
def test_a_kept_report_serves_as_the_previous_one(release):
    kept = FIXTURES / release
    trust, exports = kept / "signer.pub", kept / "exports"
    result = api.verify_report(kept / "next", trust, sources=exports, previous=kept / "report")
    assert (result.signature.exit, result.recomputation.differences) == (0, [])

    chains = api.verify_chains(exports, previous=kept / "next", trust=trust)
    assert (chains["verdict"], chains["pinsChecked"]) == ("intact", 1)


@pytest.mark.parametrize("name", NAMED)
def test_our_own_changes_fail_no_honest_report(name, cases):
    case = cases / name
    result = api.verify_report(case / "report", FIRST / "signer.pub", sources=case / "exports")
    assert result.recomputation.differences == []
    assert result.exit in (0, 3)
    assert NAMED[name] in said(result)


@pytest.mark.parametrize(
    ("edit", "files", "named"),
    [
        (overstated, {}, "confirmationCoverage.coveragePct"),
        (lambda body: body["agents"].pop(), {}, "agents[b].confirmationCoverage.total"),
        (lambda body: body.pop("auditChains"), {}, "auditChains.verdict"),
        (lambda body: body["findings"].pop(1), {}, "findings[settled_twice].count"),
        (lambda body: body["unconfirmedQueue"].update(aged=0), {}, "unconfirmedQueue.aged"),
        (lambda body: body["humanReview"].update(rejected=0), {}, "humanReview.rejected"),
        (lambda body: body["listings"].pop("queue"), {}, "listings.queue"),
        (
            None,
            {"listings/queue.csv": ("t6,b", "t6,a")},
            "listings/queue.csv (rows that differ: 2)",
        ),
    ],
)
def test_what_no_change_explains_still_fails(edit, files, named, forge, recompute):
    result = recompute(forge(FIRST / "report", edit, NO_PAGE | files), source=FIRST / "exports")
    assert result["exitCode"] == 1
    assert named in result["named"]


@pytest.mark.parametrize(
    ("name", "code"), [("environments", 1), ("same_second", 1), ("review_status", 1), ("spans", 3)]
)
def test_a_change_excuses_only_what_it_moves_and_passes_nothing(
    name, code, cases, forge, recompute
):
    forged = forge(cases / name / "report", overstated)
    assert recompute(forged, source=cases / name / "exports")["exitCode"] == code


def test_a_file_that_is_refused_now_hides_no_false_figure(forge, trust, tmp_path):
    exports = shutil.copytree(FIRST / "exports", tmp_path / "exports")
    write_records(exports / "more.jsonl", [trace("x", "?")])

    honest = api.verify_report(FIRST / "report", FIRST / "signer.pub", sources=exports)
    assert (honest.exit, honest.recomputation.differences) == (3, [])
    assert "more.jsonl" in said(honest)
    false = forge(FIRST / "report", overstated, NO_PAGE)
    assert api.verify_report(false, trust, sources=exports).exit == 1

    (exports / "traces.jsonl").unlink()  # these are not the report's files, so it is bad input
    with pytest.raises(ReportsError, match=r"more\.jsonl"):
        api.verify_report(FIRST / "report", FIRST / "signer.pub", sources=exports)


def test_every_change_names_real_things_and_none_hides_plain_coverage():
    signed = json.loads((FIRST / "report/report.json").read_bytes())
    data = api.load(FIRST / "exports", period="2026-09", as_of=signed["asOf"])
    queries, keys = data.session.catalog, {*data.figures(), "*"}
    show_signed(data.session, signed, FIRST / "report")
    for change in history().changes:
        assert {key.partition(".")[0] for key in change.keys} <= keys
        assert {queries[code].layer for code in change.findings} <= {"findings"}
        assert {queries[name].layer for name in change.listings} <= {"listings"}
        if change.applies(data.session):
            assert not {"*", "confirmationCoverage"} & set(change.keys), change.name
