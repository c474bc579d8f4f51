"""`[checks.NAME]`: the signer's own rules, and what an auditor runs of them."""

import csv
import json
import shutil
from datetime import date

import pytest
from given import trace, write_records

from execlave_reports import api
from execlave_reports.engine import checks
from execlave_reports.errors import ReportsError
from execlave_reports.settings import AcceptedException, Check, Settings, Thresholds

TITLE = "An action of <b>bot</b>"
SQL = "select trace_id as record_id, agent_id, '=' || agent_id as detail from actions"
BOT = f"{SQL} where agent_id = 'bot'; -- ours"
TRACES = [trace("t1", agent="bot"), trace("t2", agent="bot"), trace("t3")]


def own(sql=BOT, name="by_bot", **more):
    return Settings(checks={name: Check(TITLE, "high", sql)}, **more)


def body_of(report):
    return json.loads((report / "report.json").read_bytes())


def finding(body, code="by_bot"):
    return next(each for each in body["findings"] if each["code"] == code)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return write_records(tmp_path_factory.mktemp("own") / "traces.jsonl", TRACES)


@pytest.fixture(scope="module")
def signed(write, source):
    excused = AcceptedException("t1", "Risk", "Known", date(2027, 1, 1))
    limits = Thresholds(max_high_findings=0)
    return write(source, settings=own(thresholds=limits, exceptions=(excused,)))


@pytest.fixture(scope="module")
def ask(source):
    """The findings of one check, without loading again."""
    data = api.load(source, period="2026-09", timezone="Pacific/Auckland")

    def run(sql, name="by_bot"):
        session = type(data.session)(data.session.database, data.session.scope, own(sql, name))
        return [row for row in session.rows("findings") if row["code"] == name]

    return run


def test_its_rows_are_findings_that_are_marked_as_the_signers(signed):
    body = body_of(signed)
    stated = {"code": "by_bot", "severity": "high", "count": 2, "new": 2}
    assert finding(body) == stated | {"own": True, "title": TITLE}
    assert [each["code"] for each in body["findings"] if each["own"]] == ["by_bot"]
    reasons = {each["subject"]: each["count"] for each in body["conclusion"]["reasons"]}
    assert reasons["by_bot"] == 1  # t1 has an exception
    with (signed / "listings/findings.csv").open(encoding="utf-8-sig") as stream:
        rows = [row for row in csv.DictReader(stream) if row["code"] == "by_bot"]
    assert [row["record_id"] for row in rows] == ["t1", "t2"]
    page = (signed / "report.html").read_text("utf-8")
    assert "The signer's own check." in page
    assert "&lt;b&gt;bot" in page


def test_verify_runs_them_only_when_asked(cli, signed, source, trust, monkeypatch):
    command = ("verify", signed, "--trust", trust, "--source", source)
    assert cli(*command, "--run-checks").code == 0
    monkeypatch.setattr(checks, "_run", lambda *_: pytest.fail("A check was run."))
    result = cli(*command)
    assert result.code == 3
    assert "own checks were not run: by_bot" in result.out
    assert api.verify_report(signed, trust, sources=source).exit == 3
    assert api.sample_report(signed, source, "actions", 1, "seed").ok


def test_a_check_with_no_cases_is_unchecked_too(write, source, trust):
    report = write(source, settings=own(f"{SQL} where false"), formats="json")
    assert api.verify_report(report, trust, sources=source).exit == 3


@pytest.mark.parametrize(
    ("edit", "without"),
    [
        (lambda body: finding(body).update(count=1), 3),
        (lambda body: finding(body).update(own=False), 3),
        (lambda body: body["confirmationCoverage"].update(total=9), 1),
    ],
)
def test_a_forgery_fails(forge, signed, source, trust, edit, without):
    forged = forge(signed, edit, {"report.html": None})
    assert api.verify_report(forged, trust, sources=source).exit == without
    assert api.verify_report(forged, trust, sources=source, run_checks=True).exit == 1


def test_a_series_knows_new_and_gone(write, trust, tmp_path):
    months = [trace("t1", at="2026-08-15T12:00:00Z", agent="bot"), trace("t2", agent="bot")]
    source = write_records(tmp_path / "traces.jsonl", months)
    known = "select trace_id as record_id, '=x' as detail from traces where is_known(timestamp)"
    august = "select trace_id as record_id from actions where month(timestamp) = 8"
    rules = {"by_bot": Check("A", "high", known), "august": Check("B", "low", august)}
    options = {"settings": Settings(checks=rules), "trust": trust}
    first = write(source, period="2026-08", as_of="2026-09-05T00:00:00Z", **options)
    second = write(source, previous=first, **options)
    body = body_of(second)
    assert (finding(body)["count"], finding(body)["new"]) == (2, 1)
    assert "august" in body["previous"]["findingsGone"]
    for name, report in (("2026-08", first), ("2026-09", second)):
        shutil.copytree(report, tmp_path / "reports" / name)
    for run_checks, code in ((False, 3), (True, 0)):
        series = api.verify_series(
            tmp_path / "reports", trust, sources=source, run_checks=run_checks
        )
        assert series.exit == code


def test_days_are_those_of_the_reports_zone(ask):
    rows = ask("select 1 as record_id, min(timestamp)::date as detail from actions", "order")
    assert [(row["record_id"], row["detail"]) for row in rows] == [("1", "2026-09-16")]


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("selec 1", "cannot be run"),
        ("select nothing as record_id from actions", "nothing"),
        ("select trace_id from actions", "no column record_id"),
        ("select null as record_id", "record_id is empty"),
        ("delete from actions", "one SELECT"),
        ("select 1 as record_id from read_csv('a.csv')", "no file"),
        ("select 1 as record_id from 'a.csv'", "no file"),
        ("select 1 as record_id from stored.traces", "no file"),
        ("select 1 as record_id from action", "nearest are actions"),
        ("select 1 as record_id from trace_tally", "no public view"),
        ("select record_id from findings", "its own rows"),
        ("select result as record_id from conclusion", "its own rows"),
        ("select name as record_id from duckdb_settings()", "duckdb_settings"),
        ("select name as record_id from pg_settings", "pg_settings"),
        ("select current_setting('threads') as record_id", "current_setting"),
        ("select getenv('HOME') as record_id", "getenv"),
        ("select getvariable('settings') as record_id", "a variable other"),
        ("select setting('/page/logo') as record_id", "setting"),
        ("select current_date as record_id", "current_date"),
        ("select now() as record_id", "now"),
        ("select random() as record_id", "random"),
        ("select trace_id as record_id from actions using sample 1", "a sample"),
    ],
)
def test_a_bad_check_is_named(ask, sql, cause):
    with pytest.raises(ReportsError, match=rf"(?s)checks\.by_bot.*{cause}"):
        ask(sql)


def test_our_codes_are_taken(ask):
    with pytest.raises(ReportsError, match="self_approved is a built-in finding"):
        ask(SQL, "Self-Approved")


def test_an_endless_check_is_stopped(ask, monkeypatch):
    monkeypatch.setattr(checks, "SECONDS", 0.1)
    endless = "with recursive r(n) as (select 1 union all select n from r) "
    with pytest.raises(ReportsError, match=r"by_bot.*time limit"):
        ask(f"{endless} select count(*) as record_id from r")


def test_an_error_writes_nothing(cli, source, key, tmp_path):
    settings, out = tmp_path / "settings.toml", tmp_path / "report"
    settings.write_text("[checks.odd]\ntitle = 'A'\nseverity = 'low'\nsql = 'select 1'")
    options = ("--period", "2026-09", "--settings", settings, "--key", key, "--out", out)
    result = cli("report", source, *options, "--format", "json")
    assert (result.code, "checks.odd" in result.err, out.exists()) == (2, True, False)
