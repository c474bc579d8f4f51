"""What `report` tells the person who ran it."""

from pathlib import Path

import pytest
from given import AS_OF, PERIOD, trace, unconfirmed, write_records

from execlave_reports.resources import resource

TRUST = ("--trust", "officer.pem.pub")


@pytest.fixture
def report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("keygen", "officer.pem", "--no-passphrase")
    write_records(tmp_path / "traces.jsonl", [trace("t1"), unconfirmed("t2")])

    def run(*more, period=PERIOD, out="out"):
        fixed = ("--key", "officer.pem", "--format", "json", "--as-of", AS_OF)
        return cli("report", "traces.jsonl", *more, *fixed, "--period", period, "--out", out)

    return run


def test_a_sound_report_ends_with_a_check_that_can_be_pasted(cli, report):
    result = report()
    assert (result.code, "exit code" in result.err, "left out" in result.out) == (0, False, False)
    assert cli(*result.out.splitlines()[-1].split()[1:]).code == 0


def test_it_says_why_the_exit_code_is_not_0(cli, report):
    Path("strict.toml").write_text("[thresholds]\nmin_coverage_pct = 90\n")
    result = report(resource("sample_data/tampered"), "--settings", "strict.toml")
    assert result.code == 1
    assert "is 1 because an audit chain is broken and a threshold is missed." in result.err
    assert "content_changed" in result.out
    assert "Audit chains: broken" in cli("verify", "out", *TRUST).out


def test_it_counts_the_rows_that_were_left_out(report):
    write_records(Path("more.jsonl"), [trace("t3"), trace("t4", status="okay")])
    assert "listings/rejected_rows.csv: 1\n" in report("more.jsonl", "--accept-rejects").out
    assert Path("out/listings/rejected_rows.csv").exists()


def test_an_empty_period_is_told_the_dates_of_the_exports(report):
    said = report("--allow-empty", period="2025-09").out
    assert "The exports run from 2026-09-15 to 2026-09-15." in said


@pytest.mark.parametrize(("before", "end"), [("2026-08", "."), ("2026-07", ", which does not end")])
def test_it_names_the_previous_report(report, before, end):
    report("--allow-empty", period=before, out="before")
    assert f"the report of {before}{end}" in report("--previous", "before", *TRUST).out


def test_a_restatement_says_so_and_so_does_verify(cli, report):
    report(out="old")
    result = report("--supersedes", "old", "--reason", "Late export")
    assert "Restates the report of 2026-09. Figures changed: 0" in result.out
    assert "Restated:     Late export" in cli("verify", "out", *TRUST).out
