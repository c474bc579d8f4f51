"""Users' text stays text in every output, and rendering fetches nothing."""

import csv
import json
import re
from html import unescape
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest
from given import AS_OF, PERIOD, execution, outcome, unconfirmed, write_records
from pypdf import PdfReader

from execlave_reports.api import load
from execlave_reports.render.pdf import render_pdf
from execlave_reports.render.svg import label_text
from execlave_reports.settings_file import settings_from

PLACES = ("trace", "agent", "tool", "task", "file", "org", "owner", "why", "law", "id", "about")
TEXT = {place: f"=1+1<u>{{{{7*7}}}}{{%x%}}&lt;{place}" for place in PLACES}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    records = {
        TEXT["file"].replace("*", "x"): [unconfirmed(TEXT["trace"], agent=TEXT["agent"])],
        "executions": [execution(tool=TEXT["tool"])],
        "outcomes": [outcome(agent=TEXT["agent"], taskType=TEXT["task"], cost=1)],
    }
    files = [write_records(folder / f"{name}.jsonl", rows) for name, rows in records.items()]
    accepted = {"id": TEXT["trace"], "owner": TEXT["owner"], "reason": TEXT["why"]}
    control = {"framework": TEXT["law"], "ids": {TEXT["id"]: TEXT["about"]}}
    table = {
        "organization": {"name": TEXT["org"]},
        "exceptions": [accepted | {"expiry": "2026-12-31"}],
        "controls": [control | {"sections": ["queue"]}],
    }
    data = load(*files, period=PERIOD, as_of=AS_OF, settings=settings_from(table, "test"))
    data.write_report(folder / "out", None)
    return folder / "out"


def pdf_text(pdf):
    """Without spaces, as a line may break anywhere."""
    return "".join("".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def test_markup_and_template_syntax_stay_text_on_the_pages(out):
    html, tags, parser = (out / "report.html").read_text("utf-8"), set(), HTMLParser()
    parser.handle_starttag = lambda tag, _: tags.add(tag)
    parser.feed(html)
    assert "svg" in tags and "u" not in tags
    shown = unescape(html), pdf_text(out / "report.pdf")
    for place, text in TEXT.items():
        wanted = text.replace("*", "x") if place == "file" else text
        assert all(wanted in output for output in shown), place


def test_json_keeps_the_text_and_no_listing_holds_a_formula(out):
    body = json.loads((out / "report.json").read_bytes())
    assert body["agents"][0]["agentId"] == TEXT["agent"]
    assert body["exceptions"][0]["reason"] == TEXT["why"]
    listings = (path.read_text("utf-8").splitlines() for path in out.glob("listings/*.csv"))
    cells = {cell for lines in listings for row in csv.reader(lines) for cell in row}
    assert {"'" + TEXT[place] for place in ("trace", "agent", "tool")} <= cells
    assert not [cell for cell in cells if cell.startswith("=")]


def test_the_html_names_nothing_outside_itself(out):
    html = (out / "report.html").read_text("utf-8")
    assert set(re.findall(r'(?:href="|src="|url\()(.)', html)) == {"#"}
    assert "default-src 'none'" in html


def test_the_pdf_fetches_from_neither_a_server_nor_a_file(tmp_path):
    asked = []

    class Recorder(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(204)
            self.end_headers()

    (tmp_path / "a.css").write_text('p::after { content: "fetched" }')
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        build_opener(ProxyHandler({})).open(f"{address}/works").close()
        html = "".join(
            f'<link rel="stylesheet" href="{url}"><link rel="attachment" href="{url}">'
            f'<style>@import "{url}"; p {{ background: url({url}) }}</style><img src="{url}">'
            for url in (f"{address}/a.css", (tmp_path / "a.css").as_uri())
        )
        pdf = BytesIO(render_pdf(f"{html}<p>plain</p>"))
        server.shutdown()
    assert asked == ["/works"]
    assert pdf_text(pdf) == "plain" and not PdfReader(pdf).attachments


def test_a_chart_gives_wide_letters_more_room():
    assert label_text("supplier-orders", 24) == "supplier-orders"
    assert label_text("支" * 20 + "7", 24) == "支支支支支…支支支支7"
