"""What was passed over is in report.json, on the pages and in the terminal."""

import json
import re
from html import unescape

import duckdb
import pytest
from given import AS_OF, PERIOD, trace, write_records

DIGEST = "ab" * 32
SHEET = ("book.xlsx", DIGEST, "<b>Notes</b>", "holds no records", True)
FOLDER = (".git", None, None, "a tool's folder", False)


@pytest.fixture
def store(cli, tmp_path):
    def make(*passed):
        path = tmp_path / "w.duckdb"
        cli("load", write_records(tmp_path / "t.jsonl", [trace()]), "--into", path)
        with duckdb.connect(path) as connection:
            for row in passed:
                connection.execute("insert into stored.passed_over values (?, ?, ?, ?, ?)", row)
        return path

    return make


def reported(cli, source):
    out = source.with_name("out")
    scope = ("--period", PERIOD, "--as-of", AS_OF)
    said = cli("report", source, *scope, "--draft", "--format", "html", "--out", out).out
    page = (out / "report.html").read_text("utf-8")
    sections = {
        anchor: " ".join(unescape(re.sub(r"<[^>]+>", "", html)).split())
        for anchor, html in re.findall(r'(?s)<h2 id="([\w-]+)">(.*?)</section>', page)
    }
    return json.loads((out / "report.json").read_bytes())["passedOver"], sections, said


def test_a_sheet_with_rows_is_named_everywhere(cli, store):
    listed, sections, said = reported(cli, store(SHEET, FOLDER, SHEET))
    keys = ("name", "sha256", "part", "reason", "holdsRows")
    assert listed == [dict(zip(keys, row, strict=True)) for row in (FOLDER, SHEET)]
    assert "are in no figure, in book.xlsx (<b>Notes</b>): see Inputs." in sections["summary"]
    assert ".git" not in sections["summary"]
    assert all(word in sections["inputs"] for word in (".git", DIGEST, "<b>Notes</b>"))
    assert "Passed over, with rows: book.xlsx (<b>Notes</b>): holds no records" in said


def test_nothing_is_said_if_all_was_read(cli, store):
    listed, sections, said = reported(cli, store())
    assert listed == []
    assert "passed over" not in (sections["summary"] + sections["inputs"] + said).lower()


def test_a_long_list_is_cut_after_those_with_rows(cli, store):
    images = [(f"{n:02}.png", DIGEST, None, "no export", False) for n in range(30)]
    listed, sections, said = reported(cli, store(*images, SHEET))
    assert len(listed) == 31
    assert "book.xlsx" in sections["inputs"]
    assert "Showing 20 of 31" in sections["inputs"]
    assert "book.xlsx" in said
    assert "10 of 31 passed over" in said


def test_verify_chain_names_them(cli, store):
    path = store(SHEET)
    assert "Passed over, with rows: book.xlsx" in cli("verify-chain", path).out
    listed = json.loads(cli("verify-chain", path, "--json").out)["passedOver"]
    assert [(each["name"], each["reason"], each["holdsRows"]) for each in listed] == [
        ("book.xlsx", "holds no records", True),
        ("t.jsonl", "records, but no audit events", True),
    ]
