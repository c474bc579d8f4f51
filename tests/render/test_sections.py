"""The sections on executions, outcomes, trust, cost, findings and thresholds."""

import re
from decimal import Decimal
from html import unescape

import msgspec
import pytest
from given import NOON, trace, unconfirmed

from execlave_reports import settings
from execlave_reports.api import load
from execlave_reports.render.wording import money
from execlave_reports.resources import resource
from execlave_reports.settings_file import settings_from

SAMPLE, SETTINGS = resource("sample_data/exports"), resource("sample_data/settings.toml")
AS_OF = "2026-10-01T06:00:00Z"


def written(data, folder):
    body = data.write_report(folder / "out", None, {"json", "html"})
    return body, (folder / "out/report.html").read_text("utf-8")


def text(html, anchor):
    section = html.split(f'<h2 id="{anchor}">')[1].split("</section>")[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", "", section)).split())


@pytest.fixture(scope="module")
def september(tmp_path_factory):
    data = load(SAMPLE, period="2026-09", as_of=AS_OF, settings=SETTINGS)
    return written(data, tmp_path_factory.mktemp("september"))


def test_page_one_tells_the_samples_stories(september):
    summary = text(september[1], "summary")
    assert "Trust in supplier-orders fell from 100 to 48" in summary
    assert (
        "reasoner-xl costs more than it earns: $175.16 against a known value of $91.17" in summary
    )
    assert "1 write may or may not have happened" in summary
    assert "7 outcomes await human review" in summary
    assert "met Coverage at least 90%: 91.4%" in summary
    assert "+4.8 pts from 86.6%" in summary
    assert "Gaps in the data" not in summary


def test_the_sample_has_only_its_deliberate_findings(september):
    body, html = september
    counts = {finding["code"]: finding["count"] for finding in body["findings"]}
    assert counts == {
        "self_approved": 1,
        "settled_by_auditor": 1,
        "self_declared": 3,
        "partial_cost": 2,
    }
    assert text(html, "findings").count("What to do.") == 4
    assert [t["threshold"] for t in body["thresholds"] if t["result"] != "met"] == ["max_incidents"]
    for month in ("2026-07", "2026-08"):
        assert load(SAMPLE, period=month, as_of=AS_OF).session.rows("findings") == []


def test_the_example_shows_every_setting():
    example = SETTINGS.read_text("utf-8")
    sections = [*settings.Section.__subclasses__(), settings.Thresholds]
    names = {field.name for section in sections for field in msgspec.structs.fields(section)}
    assert {name for name in names if not re.search(rf"\b{name}( =|[.\]])", example)} == set()


@pytest.mark.parametrize(
    ("vendor", "lead"),
    [("gatelion", "Agents made 910 calls"), ("proofledger", "Agents recorded 498 outcomes")],
)
def test_a_report_without_traces_leads_with_what_it_has(tmp_path, vendor, lead):
    _, html = written(load(SAMPLE / vendor, period="2026-09", as_of=AS_OF), tmp_path)
    summary = text(html, "summary")
    assert lead in summary and "no data" not in summary
    assert "gpt-4.1 costs more" not in summary  # with no EUR rate its value is unknown, not low
    assert set(re.findall(r'<a href="#([\w-]+)"', html)) <= set(re.findall(r'id="([\w-]+)"', html))


def test_a_miss_and_what_was_not_supplied_are_on_page_one(given, tmp_path):
    limits = settings_from({"thresholds": {"min_coverage_pct": 75}}, "test")
    data = given(traces=[trace(), unconfirmed("t2")], settings=limits).dataset
    _, html = written(data, tmp_path)
    assert "missed Coverage at least 75%: 50%" in text(html, "summary")
    for anchor in ("summary", "breakdown", "queue"):
        assert "Without resolutions" in text(html, anchor)


def test_users_words_stay_text_in_charts_and_tallies(given, tmp_path):
    name = "<i>$x^2$ 支払い"
    outcome = {"id": "o", "agentId": name, "completedAt": NOON, "success": False, "runId": "r"}
    data = given(
        outcomes=[outcome | {"humanReviewRequired": False}],
        model_executions=[{"runId": "r", "modelName": name, "estimatedCostUsd": 1}],
        executions=[
            {
                "executionId": "e",
                "agentId": "a",
                "timestamp": NOON,
                "status": "failed",
                "code": "a.b",
            }
        ],
    ).dataset
    _, html = written(data, tmp_path)
    assert "<i>" not in html
    assert text(html, "trust").count(name) == text(html, "cost").count(name) - 1 == 2


@pytest.mark.parametrize(
    ("amount", "shown"),
    [
        (None, "no data"),
        (0, "$0.00"),
        (Decimal("0.000001"), "<$0.0001"),
        (0.00425, "$0.0043"),
        (1234.565, "$1,234.57"),
        (Decimal("1234.565000"), "$1,234.57"),
        (-3, "−$3.00"),
    ],
)
def test_money(amount, shown):
    assert money(amount) == shown
