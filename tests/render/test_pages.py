import json
import re
import subprocess
import sys
from html import unescape

import pytest
from pypdf import PdfReader

from execlave_reports.api import load
from execlave_reports.render.pages import render_html
from execlave_reports.render.wording import figure_text
from execlave_reports.resources import resource

SAMPLE = resource("sample_data/exports")
WHEN = {"period": "2026-09", "as_of": "2026-10-01T06:00:00Z"}
# Fails the way WeasyPrint does on a machine without Pango.
WITHOUT_PANGO = """
import cffi
def missing(*args): raise OSError("cannot load library")
cffi.FFI.dlopen = missing
from execlave_reports.cli import main
main()
"""


def pdf_text(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def marked(html):
    found = re.findall(r'data-figure="([^"]+)"[^>]*>([^<]*)<', html)
    return [(path, unescape(text)) for path, text in found]


def draft(folder, agents):
    trace = {"status": "effect_unconfirmed", "timestamp": "2026-09-02T10:00:00Z"}
    lines = [trace | {"traceId": f"tr_{n}", "agentId": name} for n, name in enumerate(agents)]
    (folder / "traces.jsonl").write_text("\n".join(map(json.dumps, lines)))
    load(folder / "traces.jsonl", **WHEN).write_report(folder / "out", None)
    return (folder / "out/report.html").read_text("utf-8"), folder / "out/report.pdf"


def test_demo_ends_verified_and_its_pdf_has_the_numbers_of_the_json(cli, tmp_path):
    out = tmp_path / "demo"
    result = cli("demo", "--out", out)
    assert result.code == 0 and "Verified:" in result.out
    assert "Audit chain intact" in result.out and "broken at event 512" in result.out
    assert cli("verify", out, "--trust", tmp_path / "demo.pub").code == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["demo", "demo-quarter", "demo.pub"]
    body = json.loads((out / "report.json").read_bytes())
    text, coverage = pdf_text(out / "report.pdf"), body["confirmationCoverage"]
    assert f"reported {coverage['total']:,} actions" in text
    assert f"{coverage['confirmed']:,} ({coverage['coveragePct']}%)" in text
    figures = marked((out / "report.html").read_text("utf-8"))
    assert ("history.1.coveragePct", "86.6%") in figures
    rest = text
    for path, shown in figures:  # each a whole number of the PDF, and in the same order
        assert shown == figure_text(body, path)
        found = re.search(rf"(?<![\d,.]){re.escape(shown)}(?![,.]?\d)", rest)
        assert found, path
        rest = rest[found.end() :]
    pdf = PdfReader(out / "report.pdf")
    assert f"Page 2 of {len(pdf.pages)}" in text and pdf.outline
    assert b"pdfaid" in pdf.xmp_metadata.stream.get_data()
    assert "DRAFT" not in text


def test_without_pango_only_the_pdf_is_missing_and_demo_runs_twice(tmp_path):
    def run(*args):
        command = [sys.executable, "-c", WITHOUT_PANGO, *map(str, args)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    refused = run("report", SAMPLE, "--draft", "--out", "out")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert all(system in refused.stderr for system in ("Debian", "macOS", "Windows"))
    for name in ("demo-report", "demo-report-2"):
        result = run("demo")
        assert result.returncode == 0 and "libpango" in result.stderr
        assert (tmp_path / name / "report.html").exists()
        assert not (tmp_path / name / "report.pdf").exists()


def test_html_is_the_same_from_a_second_load_and_the_saved_body(tmp_path):
    load(SAMPLE, **WHEN).write_report(tmp_path / "out", None, {"json", "html"})
    body = json.loads((tmp_path / "out/report.json").read_bytes())
    again = render_html(load(SAMPLE, **WHEN).session, body, None, tmp_path / "out")
    assert again.encode() == (tmp_path / "out/report.html").read_bytes()


def test_users_markup_and_template_syntax_stay_text(tmp_path):
    names = ["<script>x</script>", "{{7*7}}", "{%raw%}", "$x^2$"]
    html, pdf = draft(tmp_path, names)
    assert "<script>" not in html
    text = pdf_text(pdf)
    assert all(name in unescape(html) and name in text for name in names)
    assert "Without resolutions, coverage is understated" in text and "Draft, not signed" in text


def test_many_agents_keep_the_pdf_short(tmp_path):
    html, pdf = draft(tmp_path, [f"{n}-{'платежи' * 20}" for n in range(500)])
    assert "derivedOutcomes.contradicted" not in dict(marked(html))  # unknown, not 0
    assert "worst 25 of 500 agents" in html
    assert len(PdfReader(pdf).pages) <= 12


def test_an_empty_period_shows_no_data_and_no_share(tmp_path):
    data = load(SAMPLE, period="2026-01", as_of=WHEN["as_of"])
    data.write_report(tmp_path / "out", None, {"json", "html"}, allow_empty=True)
    figures = marked((tmp_path / "out/report.html").read_text("utf-8"))
    assert {text for path, text in figures if path.startswith("confirmation")} == {"no data"}


@pytest.mark.parametrize(
    ("key", "share", "confirmed", "unevidenced", "text"),
    [
        ("coveragePct", 100.0, 9999, 0, ">99.9%"),
        ("coveragePct", 100.0, 10000, 5, "100.0%"),
        ("coveragePct", 0.0, 1, 0, "<0.1%"),
        ("evidencedPct", 100.0, 10000, 1, ">99.9%"),
        ("evidencedPct", 0.0, 8, 7, "<0.1%"),
        ("evidencedPct", 0.0, 7, 7, "0.0%"),
    ],
)
def test_rounding_never_claims_all_or_none(key, share, confirmed, unevidenced, text):
    counts = {"total": 10000, "confirmed": confirmed, "unevidencedSuccess": unevidenced}
    assert figure_text({"block": counts | {key: share}}, f"block.{key}") == text
