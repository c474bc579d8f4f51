"""The chain verdict on page one, and the section on audit chains."""

import re
from html import unescape

import pytest

from execlave_reports.api import load
from execlave_reports.chains import wording
from execlave_reports.resources import resource
from execlave_reports.signing import generate_key, load_private_key

AUGUST = resource("sample_data/exports/gatelion/audit-events-2026-08.jsonl")
SEPTEMBER = resource("sample_data/exports/gatelion/audit-events-from-2026-09.jsonl")
AS_OF = "2026-10-01T06:00:00Z"


def pages(out, *sources, period="2026-09", key=None, **choices):
    """The text of the summary and of the section."""
    data = load(*sources, period=period, as_of=AS_OF, **choices)
    data.write_report(out, key, {"json", "html"}, allow_empty=True)
    html = (out / "report.html").read_text("utf-8")
    parts = (html.split(f'<h2 id="{anchor}">')[1] for anchor in ("summary", "chains"))
    texts = (re.sub(r"<[^>]+>", "", part.split("</section>")[0]) for part in parts)
    return [" ".join(unescape(text).split()) for text in texts]


@pytest.fixture(scope="module")
def august(tmp_path_factory):
    folder = tmp_path_factory.mktemp("august")
    generate_key(folder / "key", None)
    key = load_private_key(folder / "key", lambda: "")
    pages(folder / "out", AUGUST, period="2026-08", key=key)
    return {"previous": folder / "out", "trust": folder / "key.pub"}


def test_a_break_comes_first_and_is_located(tmp_path):
    summary, section = pages(tmp_path / "out", resource("sample_data/tampered"))
    assert summary.startswith("Conclusion Not met. The audit trail is broken")
    assert "Audit chain broken at event 512." in summary
    assert "Its content does not give its hash. audit-events-2026-08.jsonl, row 512" in section
    assert "listings/chain_breaks.csv" in section
    assert wording.BARE_CHAIN in section and wording.LIMIT in section


def test_an_incomplete_chain_says_what_was_not_checked(tmp_path):
    summary, section = pages(tmp_path / "out", SEPTEMBER)
    assert summary.startswith("Conclusion Incomplete.")
    assert "Audit chain incomplete" in summary and "the oldest events are missing" in summary
    assert "Audit chain incomplete" in section and wording.GAPS["unknown_start"] in section


def test_the_previous_report_is_named_with_its_verdict(tmp_path, august):
    summary, section = pages(tmp_path / "out", SEPTEMBER, events_from="2026-09-01", **august)
    assert "Audit chain intact" in summary
    assert "The previous report (August 2026) said intact." in summary
    assert "This period starts where that one ends" in section
    assert "starts at 2026-09-01 00:00 UTC" in section
    assert re.search("SHA-256 is [0-9a-f]{64}", section) and wording.BARE_CHAIN not in section


def test_a_missing_chain_and_a_period_that_does_not_adjoin_show(tmp_path, august):
    other = resource("sample_data/exports/proofledger/events.jsonl")
    summary, section = pages(tmp_path / "out", other, period="2026-10", **august)
    assert summary.startswith("Conclusion Not met. The audit trail is broken")
    assert "Audit chain broken since the previous report." in summary
    assert "it is not in the export" in section and "does not start where that one ends" in section
    assert "agentId, projectId, runId" in section
