"""The conclusion, the changed settings and the history, on months small enough to count by hand."""

import html
import json
import re

import pytest
from given import resolution, settings, trace, unconfirmed, write_records

import execlave_reports as er
from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.render.conclusion import conclusion_label, conclusion_sentence, loosened
from execlave_reports.report.settings_changes import settings_changed
from execlave_reports.report.trend import give_earlier_months
from execlave_reports.report.verdict import report_exit

REUSED = [trace(id, basis="callback", ref="same", agent=id) for id in ("t1", "t2")]
CLEAN = [trace("t1", basis="callback", ref="r1"), trace("t2", "error")]


def exception(id, expiry="2026-12-31"):
    return f'[[exceptions]]\nid = "{id}"\nowner = "o"\nreason = "r"\nexpiry = {expiry}\n'


def month(given, traces, text=""):
    confirmed = {"traces": [*traces, unconfirmed("u")], "resolutions": [resolution("u")]}
    return given(**confirmed, settings=settings(text)).body


@pytest.mark.parametrize(
    ("traces", "limits", "result", "code", "reasons", "said"),
    [
        (CLEAN, "", "met", 0, [], "Not judged. No thresholds were set, so"),
        (CLEAN, "max_backlog = 0", "met", 0, [], "Met. The one threshold was met."),
        (REUSED, "", "met_with_findings", 0, ["high_finding"], "No thresholds were set, and 2"),
        (CLEAN, "max_needs_settling = 0", "incomplete", 3, ["threshold_no_data"], "had no data"),
        (
            REUSED,
            "max_high_findings = 1\nmax_needs_settling = 0\nmax_backlog = 0",
            "not_met",
            1,
            ["threshold_missed", "threshold_no_data", "high_finding"],
            "Not met. 1 of 3 thresholds was missed (1 more had no data).",
        ),
    ],
)
def test_the_gravest_reason_decides(given, traces, limits, result, code, reasons, said):
    body = month(given, traces, f"[thresholds]\n{limits}")
    assert (body["conclusion"]["result"], report_exit(body)) == (result, code)
    assert [reason["code"] for reason in body["conclusion"]["reasons"]] == reasons
    text = f"{conclusion_label(body)}. {conclusion_sentence(body)}"
    assert said in text
    assert limits or not re.search(r"(?i)\bmet\b", text)


@pytest.mark.parametrize(
    ("accepted", "left", "of_t1"),
    [
        (exception("evidence_reused") + exception("t1"), 0, 0),
        (exception("t1"), 1, 0),
        (exception("evidence_reused", "2026-10-04"), 2, 1),
    ],
)
def test_only_an_exception_in_force_covers_a_high_finding(given, accepted, left, of_t1):
    limits = "[thresholds]\nmax_high_findings = 5\nagents.t1.max_high_findings = 5\n"
    body = month(given, REUSED, limits + accepted)
    assert [row["actual"] for row in body["thresholds"]] == [left, of_t1]
    assert body["conclusion"]["result"] == ("met_with_findings" if left else "met")


def changes(old, new):
    return settings_changed(json.loads(json.dumps(settings(old).as_signed())), settings(new))


def test_a_forgotten_or_lowered_threshold_is_loosened():
    old = "min_coverage_pct = 95\nmax_backlog = 5\nmax_aged = 5\nagents.'a.b'.max_aged = 0"
    new = "min_coverage_pct = 9.5\nmax_backlog = 10\nmax_aged = 4\nmax_incidents = 0"
    found = changes(f"[thresholds]\n{old}", f"[thresholds]\n{new}")
    assert len(found) == 5
    assert {"key": "thresholds.max_aged", "old": 5, "new": 4} in found
    assert list(loosened({"previous": {"settingsChanged": found}}).values()) == [
        "a.b: Overdue actions at most 0 was removed",
        "Backlog at most 5 is now 10",
        "Coverage at least 95% is now 9.5%",
    ]


def test_another_spelling_order_or_version_is_no_change():
    old = "thresholds.min_coverage_pct = 90\n" + exception("a") + exception("b")
    new = "thresholds.min_coverage_pct = 90.0\n" + exception("b") + exception("a")
    assert changes(old, new) == []
    signed = settings("").as_signed()
    del signed["input"]["ignore"], signed["thresholds"]["max_high_findings"]
    assert settings_changed(signed, settings("")) == []


def earlier(folder, label, backlog, **more):
    period = {"label": label, "start": f"{label}-01T00:00:00Z"}
    body = {"period": period, "confirmationCoverage": {"backlog": backlog}}
    return Checkpoint(folder, body | more, {})


def test_history_keeps_twelve_and_takes_restated_figures(given, tmp_path):
    labels = [f"{2025 + n // 12}-{n % 12 + 1:02}" for n in range(8, 20)]
    quoted = [{"period": p, "periodStart": f"{p}-01T00:00:00Z", "backlog": 1} for p in labels]
    last = earlier(tmp_path, "2026-08", 1, history=quoted)
    previous = Checkpoint(tmp_path, last.body, {}, baselines=(earlier(tmp_path, "2026-07", 9),))
    data = given(traces=[unconfirmed("a"), unconfirmed("b")])
    give_earlier_months(data.session, previous)
    history = data.body["history"]
    assert [row["period"] for row in history] == [*labels[1:], "2026-09"]
    assert [row["backlog"] for row in history] == [*[1] * 9, 9, 1, 2]
    assert history[-1]["contradicted"] is None


def test_page_one_shows_the_trend_and_a_loosened_threshold(cli, tmp_path):
    key, trust = tmp_path / "k.pem", tmp_path / "k.pem.pub"
    cli("keygen", key, "--no-passphrase")
    august = [trace("a", at="2026-08-02T00:00:00Z"), unconfirmed("b", at="2026-08-03T00:00:00Z")]
    exports = write_records(tmp_path / "traces.jsonl", [*august, *CLEAN])
    strict = settings("thresholds.min_coverage_pct = 80")
    when = {"period": "2026-08", "as_of": "2026-09-01T00:00:00Z"}
    er.load(exports, settings=strict, **when).write_report(tmp_path / "aug", key, "json")
    when = {"period": "2026-09", "as_of": "2026-10-01T00:00:00Z"}
    data = er.load(exports, previous=tmp_path / "aug", trust=trust, **when)
    body = data.write_report(tmp_path / "sep", key, "html")
    assert [row["coveragePct"] for row in body["history"]] == [50, 100]
    assert body["history"][0]["result"] == "not_met"
    page = html.unescape((tmp_path / "sep/report.html").read_text("utf-8"))
    assert "Coverage at least 80% was removed" in page
    for drawn in (page, er.charts.trend(data)._repr_svg_()):
        assert ">Aug 2026<" in drawn
    given = ("--source", exports, "--previous", tmp_path / "aug", "--trust", trust)
    assert cli("verify", tmp_path / "sep", *given).code == 0
