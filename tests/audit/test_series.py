"""A folder of reports, and one folder of all their exports."""

import json
import shutil

import pytest
from audit_logs import chain, edited, relinked
from given import resolution, trace, unconfirmed, write_records

import execlave_reports as er

EVENTS = chain("jcs", "log", 2, start="2026-07-10T00:00:00Z")
EVENTS = relinked("jcs", EVENTS + chain("jcs", "log", 4, start="2026-08-10T00:00:00Z")[2:])
JULY = [trace("j1", at="2026-07-10T12:00:00Z"), unconfirmed("j2", at="2026-07-20T12:00:00Z")]
AUGUST = [trace("a1", at="2026-08-10T12:00:00Z")]
LATE = trace("j3", at="2026-07-15T12:00:00Z")


@pytest.fixture(scope="module")
def signed(tmp_path_factory, key, trust):
    """July and August, from a file of traces for each and one growing audit log."""
    root = tmp_path_factory.mktemp("series")
    exports, previous = root / "exports", None
    for month, traces, events in ((7, JULY, 2), (8, AUGUST, 4)):
        write_records(exports / f"environment=prod/{month}.jsonl", traces)
        write_records(exports / "log.jsonl", EVENTS[:events])
        when = {"period": f"2026-0{month}", "as_of": f"2026-0{month + 1}-02T00:00:00Z"}
        data = er.load(exports, previous=previous, trust=trust, **when)
        previous = root / "reports" / when["period"]
        data.write_report(previous, key, "json")
    return root


@pytest.fixture
def root(signed, tmp_path):
    return shutil.copytree(signed, tmp_path / "own")


def july(root, trust):
    return er.verify_report(root / "reports/2026-07", trust, sources=root / "exports").recomputation


def test_the_months_are_printed_and_framed(cli, signed, trust):
    done = cli("verify", signed / "reports", "--trust", trust, "--through", "2026-08")
    assert done.code == 0
    assert [line[:18] for line in done.out.splitlines() if line.startswith("2026")] == [
        "2026-07   verified",
        "2026-08   verified",
    ]
    months = er.verify_series(signed / "reports", trust).months
    assert months.select("period", "actions", "coverage_pct").rows() == [
        ("2026-07", 2, 50.0),
        ("2026-08", 1, 100.0),
    ]


def test_what_a_shelf_must_hold(cli, root, trust):
    def code(*more):
        done = cli("verify", root / "reports", "--json", *more)
        assert done.code == 2 or isinstance(json.loads(done.out)["reports"], list)
        return done.code

    assert code() == code("--trust", root / "reports/2026-07/signer.pub") == 3
    assert code("--trust", trust, "--signers", 2) == 1
    assert code("--trust", trust, "--through", "2026-09") == 1
    assert code("--trust", trust, "--from", "July") == 2
    (root / "reports/draft").mkdir()
    (root / "reports/draft/report.json").write_text('{"draft": true}')
    assert code("--trust", trust) == 3
    shutil.rmtree(root / "reports/draft")
    (root / "reports/2026-07/listings/findings.csv").write_text("")
    assert code("--trust", trust) == 1
    assert code("--trust", trust, "--from", "2026-08") == 0
    shutil.rmtree(root / "reports/2026-07")
    assert code("--trust", trust) == 1
    (root / "reports/2026-08").rename(root / "reports/2026-09")
    assert code("--trust", trust, "--from", "2026-08") == 1


def test_renamed_files_a_grown_log_and_later_records(root, trust):
    (root / "exports/environment=prod/7.jsonl").rename(root / "exports/received")
    write_records(root / "exports/later.jsonl", [resolution("j2", at="2026-09-20T00:00:00Z")])
    series = er.verify_series(root / "reports", trust, sources=root / "exports")
    results = [report.verified.recomputation for report in series.reports]
    assert [(each.differences, each.unchecked) for each in results] == [([], [])] * 2
    assert series.ok


def test_records_that_it_should_have_known_until_it_is_restated(root, key, trust):
    write_records(root / "exports/left-out.jsonl", [LATE])
    write_records(root / "exports/other.jsonl", [JULY[0] | {"status": "error"}])
    write_records(root / "exports/copy.jsonl", JULY[1:])
    result = july(root, trust)
    assert result.exit == 3
    assert "left-out.jsonl (1 traces)" in result.unchecked[0]
    assert "other.jsonl (1 traces)" in result.unchecked[0]
    assert "copy.jsonl" not in result.unchecked[0]

    (root / "exports/other.jsonl").unlink()
    data = er.load(root / "exports", period="2026-07", as_of="2026-08-02T00:00:00Z", trust=trust)
    old = root / "reports/2026-07"
    data.write_report(root / "reports/2026-07-r2", key, "json", supersedes=old, reason="Late")
    assert july(root, trust).exit == 0
    assert er.verify_series(root / "reports", trust).months["actions"].to_list() == [3, 1]


def test_a_log_that_was_exported_again(root, trust):
    (root / "exports/log.jsonl").unlink()
    (root / "exports/log.json").write_text(json.dumps(EVENTS))
    assert july(root, trust).exit == 0
    (root / "exports/log.json").write_text(
        json.dumps(relinked("jcs", edited(EVENTS, 1, actor="x")))
    )
    assert july(root, trust).exit == 1


def test_without_the_earlier_report_only_own_figures_can_fail(root, trust, forge):
    shutil.rmtree(root / "reports/2026-07")
    august = root / "reports/2026-08"
    assert er.verify_report(august, trust, sources=root / "exports").exit == 3
    forged = forge(august, lambda body: body["confirmationCoverage"].update(total=2))
    assert er.verify_report(forged, trust, sources=root / "exports").exit == 1


def test_a_kind_that_the_signer_named_cannot_hide_records(tmp_path, write, trust):
    write_records(tmp_path / "a.jsonl", [trace("t1")])
    write_records(tmp_path / "b.jsonl", [unconfirmed("t2")])
    report = write(tmp_path / "a.jsonl", f"agents={tmp_path / 'b.jsonl'}", formats="json")
    result = er.verify_report(report, trust, sources=tmp_path).recomputation
    assert result.differences == []
    assert "b.jsonl (1 traces)" in result.unchecked[0]
