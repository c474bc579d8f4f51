"""What may not be signed, or passed, by default."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding
from given import (
    AS_OF,
    PERIOD,
    SAMPLES,
    execution,
    outcome,
    resolution,
    trace,
    unconfirmed,
    write_records,
)

from execlave_reports import api
from execlave_reports.errors import ReportsError
from execlave_reports.report.request import prepare
from execlave_reports.signing import generate_key, load_private_key

AUGUST = "2026-08-31T23:00:00Z"
TRUST = ("--trust", "key.pub")


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    generate_key(Path("key"), None)
    write_records(Path("in/traces.jsonl"), [trace()])


@pytest.fixture
def report(cli):
    def run(*more, source="in", period=PERIOD, as_of=AS_OF, out="out", limits=None, form="json"):
        if limits:
            Path("limits.toml").write_text(limits, "utf-8")
            more += ("--settings", "limits.toml")
        when = ("--period", period, "--as-of", as_of)
        done = cli("report", source, *when, "--key", "key", "--format", form, "--out", out, *more)
        assert Path(out).exists() == (done.code != 2), done.err
        return done

    return run


def results(out="out"):
    rows = json.loads(Path(out, "report.json").read_bytes())["thresholds"]
    return [row["result"] for row in rows]


@pytest.mark.parametrize("more", [(), ("--draft",)])
def test_an_empty_period_is_refused_with_the_dates_of_the_exports(report, more):
    write_records(Path("in/more.jsonl"), [trace("t0", at=AUGUST)])
    write_records(Path("in/resolutions.jsonl"), [resolution(at="2026-10-02T00:00:00Z")])
    done = report("--timezone", "Europe/Berlin", *more, period="2026-10")
    assert done.code == 2
    assert "from 2026-09-01 to 2026-09-15" in done.err and "--allow-empty" in done.err


def test_a_period_is_empty_for_a_silent_agent_and_before_its_records_are_known(report):
    write_records(Path("in/more.jsonl"), [trace("t0", at=AUGUST, agent="b")])
    assert report("--agent", "b").code == 2
    assert report(as_of="2026-09-02").code == 2


@pytest.mark.parametrize("record", [trace(status="policy_blocked"), execution(), outcome()])
def test_one_record_of_any_activity_is_enough(report, record):
    assert report(source=write_records(Path("one.jsonl"), [record])).code == 0


def test_a_quiet_month_is_signed_on_request_and_can_be_recomputed(cli, report):
    assert report("--allow-empty", period="2026-07").code == 0
    assert cli("verify", "out", *TRUST, "--source", "in").code == 0
    data = api.load("in", period="2026-07")
    with pytest.raises(ReportsError, match="2026-09-15"):
        data.write_report("again", "key", "json")
    assert data.write_report("again", "key", "json", allow_empty=True)["draft"] is False


def test_a_future_as_of_may_be_drafted_but_not_signed(report):
    soon = datetime.now(UTC) + timedelta(hours=1)
    done = report(as_of=soon.isoformat())
    assert done.code == 2 and "future" in done.err
    with pytest.raises(ReportsError, match="future"):
        api.load("in", period=PERIOD, as_of=soon).write_report("out", "key", "json")
    assert report("--draft", as_of=soon.isoformat()).code == 0


@pytest.mark.parametrize("scope", [(), ("--agent", "refund-agent")])
def test_a_misspelt_agent_is_refused_with_the_nearest_name(report, scope):
    typo = SAMPLES / "faults/threshold-typo"
    done = report("--settings", typo.with_suffix(".toml"), *scope, source=typo)
    assert done.code == 2 and "The nearest is 'refund-agent'" in done.err


def test_an_agent_of_the_previous_report_is_no_typo_but_has_no_data(report):
    old = write_records(Path("old.jsonl"), [trace(at=AUGUST, agent="retired")])
    report(source=old, period="2026-08", out="before")
    limits = "thresholds.agents.retired.max_backlog = 0"
    assert report(limits=limits).code == 2
    assert report("--previous", "before", *TRUST, limits=limits).code == 3


@pytest.mark.parametrize(
    ("option", "field"),
    [("--agent", "note"), ("--environment", "environment"), ("--organization", "organizationId")],
)
def test_an_agent_outside_the_scope_is_not_tested(report, option, field):
    traces = [trace(name, agent=name, **{field: name}) for name in "ab"]
    write_records(Path("in/traces.jsonl"), traces)
    limits = "thresholds.agents.a.max_backlog = 0\nthresholds.agents.b.max_backlog = 0"
    assert report(option, "a", limits=limits).code == 0
    assert results() == ["met"]


def test_no_data_is_not_met_and_the_page_and_terminal_say_so(report):
    done = report(limits="thresholds.min_trust_score = 60", form="html")
    assert (done.code, results()) == (3, ["no_data"])
    assert "Not met" in done.out and "has no data" in done.err
    assert "Contradicted   no data" in done.out  # as on page one: no resolutions were given
    assert ">not met</span>" in Path("out/report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("traces", "limit", "code"),
    [
        ([trace()], "max_p95_minutes = 1", 0),
        ([unconfirmed()], "max_p95_minutes = 1", 3),  # it is still waiting
        ([trace(status="policy_blocked")], "min_coverage_pct = 90", 0),
        ([trace(status="policy_blocked")], "max_contradicted = 0", 0),
        ([trace()], "max_contradicted = 0", 3),  # no resolutions were exported
        ([trace()], "max_incidents = 0", 0),
        ([unconfirmed()], "max_incidents = 0", 3),  # aged, and no violations were exported
        ([trace()], "max_needs_settling = 0", 3),
        ([trace(), trace("0", at=AUGUST, agent="b")], "agents.b.max_p95_minutes = 1", 3),
        ([unconfirmed()], "max_backlog = 0\nthresholds.min_trust_score = 1", 1),
    ],
)
def test_an_absent_figure_is_met_only_if_the_records_show_why(report, traces, limit, code):
    write_records(Path("in/traces.jsonl"), traces)
    assert report(limits=f"thresholds.{limit}").code == code
    assert results()[0] == {0: "met", 1: "missed", 3: "no_data"}[code]


def test_the_api_holds_a_superseded_report_to_the_trusted_key(report):
    report(out="old")
    generate_key(Path("other"), None)
    restate = {"supersedes": "old", "reason": "Late export"}
    strict = api.load("in", period="2026-08", trust="other.pub").with_scope(period=PERIOD)
    with pytest.raises(ReportsError, match="not by a key that you trust"):
        strict.write_report("out", "key", "json", **restate)
    with pytest.raises(ReportsError, match="not by a key that you trust"):
        api.load("in", period=PERIOD).write_report("out", "key", trust="other.pub", **restate)
    assert strict.write_report("out", "key", "json", trust="key.pub", **restate)["supersedes"]


def test_a_composed_report_can_be_read_before_anything_is_written():
    unset = dict.fromkeys(("certificate", "supersedes", "reason", "trust", "restart_chains"))
    unset |= {"signer": None, "timestamp": None}
    request = prepare(Path("a/out"), Path("key"), "json", pytest.fail, allow_empty=False, **unset)
    composed = api.load("in", period=PERIOD).compose(request)
    assert composed.body["confirmationCoverage"]["total"] == 1 and not Path("a").exists()
    assert composed.write() | {"listings": {}} == composed.body
    assert api.verify_report("a/out", "key.pub", sources="in").ok


def certificate(first_day, last_day):
    key, now = load_private_key(Path("key"), pytest.fail), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Officer")
    span = (now + timedelta(days=day) for day in (first_day, last_day))
    made = x509.CertificateBuilder(name, name, key.public_key(), 1, *span).sign(key, SHA256())
    return made.public_bytes(Encoding.PEM)


@pytest.mark.parametrize(("days", "fault"), [((-9, -1), "has expired"), ((1, 9), "not yet valid")])
def test_a_certificate_must_be_valid_now(report, days, fault):
    Path("own.crt").write_bytes(certificate(*days))
    done = report("--certificate", "own.crt", form="pdf")
    assert done.code == 2 and fault in done.err


def test_a_renewed_certificate_is_chosen_over_the_expired_one_beside_it():
    from execlave_reports.signing.pades import PdfSigner

    Path("own.crt").write_bytes(certificate(-9, -1) + certificate(-1, 9))
    signer = PdfSigner(load_private_key(Path("key"), pytest.fail), Path("own.crt"))
    assert signer._signer.signing_cert.not_valid_after > datetime.now(UTC)


def test_a_warehouse_never_earns_a_full_pass(cli, report):
    report()
    cli("load", "in", "--into", "w.duckdb")
    done = cli("verify", "out", *TRUST, "--source", "w.duckdb")
    assert done.code == 3
    assert "agrees with the warehouse" in done.out and "the exports" not in done.out
    assert api.verify_report("out", "key.pub", sources=["w.duckdb", "in"]).exit == 3
