"""Accepted exceptions and the table of controls."""

import json
import re
from html import unescape

import pytest
from given import AS_OF, PERIOD, execution, settings, trace, unconfirmed, write_records

from execlave_reports.errors import ReportsError

RECORDS = {
    "traces": [trace(), unconfirmed("t2"), unconfirmed("t3")],
    "executions": [execution(id, approvedBy="u", requestedFor="u") for id in ("e1", "e2")],
}


def exception(id, expiry="2026-12-31"):
    return f"[[exceptions]]\nid = '{id}'\nowner = 'Risk'\nreason = 'Known'\nexpiry = {expiry}\n"


def sections(data, folder):
    data.dataset.write_report(folder / "out", None, {"json", "html"})
    parts = (folder / "out/report.html").read_text("utf-8").split('<h2 id="')[1:]
    texts = (unescape(re.sub(r"<[^>]+>", " ", part)) for part in parts)
    return {text.partition('"')[0]: " ".join(text.split()) for text in texts}


def test_an_exception_counts_its_rows_and_changes_no_other_figure(given):
    stated = "".join(map(exception, ("t2", "e1", "self_approved", "unheard-of")))
    body, plain = given(**RECORDS, settings=settings(stated)).body, given(**RECORDS).body
    covered = {row["id"]: row["rowsCovered"] for row in body["exceptions"]}
    assert covered == {"t2": 1, "e1": 2, "self_approved": 2, "unheard-of": 0}
    judged = dict.fromkeys(("exceptions", "conclusion"))
    assert body | judged == plain | judged


@pytest.mark.parametrize(
    ("as_of", "timezone", "status"),
    [
        ("2026-10-04T23:59:59Z", "UTC", "in_force"),
        ("2026-10-05T00:00:00Z", "UTC", "expired"),
        ("2026-10-05T00:00:00Z", "America/Chicago", "in_force"),
    ],
)
def test_an_exception_holds_through_its_last_local_day(given, as_of, timezone, status):
    stated = settings(exception("t1", "2026-10-04"))
    data = given(traces=[trace()], settings=stated, as_of=as_of, timezone=timezone)
    assert data.one("exceptions")["status"] == status


def test_only_what_is_in_force_is_marked(given, tmp_path):
    stated = exception("t2") + exception("t3", "2026-09-30") + exception("self_approved")
    page = sections(given(**RECORDS, settings=settings(stated)), tmp_path)
    assert "t2 accepted" in page["queue"] and "t3 a 2026" in page["queue"]
    assert "Self approved: 2 cases accepted" in page["findings"]
    assert "t3 Risk Known 30 September 2026 expired 1" in page["exceptions"]
    assert "An accepted exception has expired" in page["summary"]


@pytest.mark.parametrize(("most", "code"), [(0, 1), (1, 0)])
def test_a_miss_exits_1_with_the_report_written_even_if_accepted(cli, tmp_path, most, code):
    traces = write_records(tmp_path / "traces.jsonl", [unconfirmed()])
    (tmp_path / "s.toml").write_text(f"thresholds.max_backlog = {most}\n{exception('t1')}")
    when = ("--period", PERIOD, "--as-of", AS_OF, "--settings", tmp_path / "s.toml")
    result = cli("report", traces, *when, "--draft", "--format", "html", "--out", tmp_path / "out")
    assert result.code == code and (tmp_path / "out/report.html").exists()
    body = json.loads((tmp_path / "out/report.json").read_bytes())
    assert body["exceptions"][0]["rowsCovered"] == body["thresholds"][0]["actual"] == 1


def test_controls_name_only_the_sections_of_this_report(given, tmp_path):
    own = settings("""controls = [
        {framework = "Policy", sections = ["confirmation_time", "cost"], ids.P1 = "Be prompt"},
        {framework = "Policy", sections = ["cost"], ids.P2 = "Be thrifty"},
    ]""")
    page = sections(given(traces=[trace()], settings=own), tmp_path)
    assert "Time to confirmation : evidence for Policy † P1 Be prompt" in page["controls"]
    assert "MEASURE 2.4" in page["controls"] and "not legal advice" in page["controls"]
    assert not re.search("P2|Cost|14\\(4\\)|Audit chains", page["controls"])
    assert "compliant" not in str(page).lower()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (exception("t1") * 2, "'t1' twice"),
        (exception(" "), r"exceptions\[0\].id"),
        (exception("t1", "'soon'"), "expiry"),
        (exception("t1").replace("owner", "onwer"), "Did you mean `owner`"),
        ("controls = [{framework = 'F', sections = ['que'], ids.a = 'b'}]", "mean `queue`"),
        ("page.size = 'A3'", "page.size"),
    ],
)
def test_a_mistake_in_these_settings_is_named(text, message):
    with pytest.raises(ReportsError, match=message):
        settings(text)
