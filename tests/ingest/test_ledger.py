"""Every file, sheet and list is read, refused or signed as passed over."""

import gzip
import hashlib
import io
import json
import os
import shutil
import zipfile

import pytest
import xlsxwriter
from given import NOON, SAMPLES, lines, pick, settings, trace, write_records
from saved import HEADER, ROWS, read, refused, save, table

from execlave_reports import api
from execlave_reports.errors import ReportsError
from execlave_reports.ingest import ledger, pipeline
from execlave_reports.ingest.table import File, Table

ONE = json.dumps(trace("t9"))
LOG = (SAMPLES / "sdk" / "proofledger-events.jsonl").read_text()


def zipped(text):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("a.jsonl", text)
    return content.getvalue()


LOOK_LIKE_RECORDS = {
    "other columns": (table().replace("agentId", "Bot"), "no field for agentId"),
    "no header": (table(ROWS), "no header row"),
    "late header": ("notes\n" * 60 + table(), "first 50 rows"),
    "aligned by spaces": (table().replace(",", "   "), "not as a table"),
    "a time before each line": (f"{NOON} {ONE}\n", "before the JSON"),
    "a comment first": (f"# rotated\n{LOG}", "before the JSON"),
    "compressed": (gzip.compress(f"{NOON} {ONE}\n".encode()), "before the JSON"),
    "in a field": (lines([{"log": ONE, "stream": "stdout"}]), "inside another field"),
    "python dicts": (f"{trace()}\n", "not valid"),
    "log lines": (f"traceId=t1 agentId=a status=success timestamp={NOON}\n", "cannot be read"),
    "yaml": ("- traceId: t1\n  agentId: a\n", "cannot be read"),
    "xml": ("<trace><traceId>t1</traceId><agentId>a</agentId></trace>", "cannot be read"),
    "utf-16 with no mark": (ONE.encode("utf-16-le"), "not UTF-8"),
    "an unknown log": (lines([{"seq": 1, "rowHash": "ab", "prevHash": "cd"}]), "recipe"),
    "a zip": (zipped(ONE), "Unpack it"),
}


@pytest.fixture
def folder(tmp_path):
    write_records(tmp_path / "exports" / "t.jsonl", [trace()])
    return tmp_path / "exports"


def unread(found):
    return [pick(row, "name part holdsRows") for row in found.body["passedOver"]]


@pytest.mark.parametrize("form", LOOK_LIKE_RECORDS)
def test_what_looks_like_records_is_refused_until_it_is_ignored(given, folder, form):
    content, cause = LOOK_LIKE_RECORDS[form]
    path = save(folder / "old" / "more.1", content)
    refused(given, folder, saying=["more.1", cause, 'ignore = ["old/more.1"]'])

    found = given(folder, settings=settings('input.ignore = ["old/more.1"]'))
    [entry] = found.body["passedOver"]
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    assert pick(entry, "name sha256 reason") == ("old/more.1", digest, "ignored by the settings")
    assert entry["holdsRows"]


@pytest.mark.parametrize("pattern", ["old", "old/", "./old/*", "*.bak", "b.*", "old/b.bak"])
def test_a_pattern_names_files_or_folders_at_any_depth(given, folder, pattern):
    save(folder / "x" / "old" / "b.bak", ONE)
    found = given(folder, settings=settings(f'input.ignore = ["{pattern}"]'))
    assert (read(found, "trace_id"), unread(found)) == (["t1"], [("x/old/b.bak", None, True)])


def test_all_else_is_listed_and_litter_is_not(given, folder):
    files = {
        "README.md": "# Exports\n\nStatus: final, as agreed.\nTimestamp: see below.\n",
        "prices.csv": "Artikel;Preis\nA;1\n",
        "people.txt": "first,last\na,b\nc,d\n",
        "config.json": '{"region": "eu"}',
        ".old/t.jsonl": ONE,
        ".git/config": "x",
        **dict.fromkeys((".DS_Store", "._t.jsonl", "~$a.xlsx", "_SUCCESS", ".part-0.crc"), ""),
    }
    for name, content in files.items():
        save(folder / name, content)
    assert unread(given(folder)) == [
        (".git", None, False),
        (".old/t.jsonl", None, True),
        ("README.md", None, False),
        ("config.json", None, False),
        ("people.txt", None, True),
        ("prices.csv", None, True),
    ]


def test_a_sheet_is_refused_ignored_or_listed(given, folder):
    sheets = {
        "Week 1": [HEADER, ROWS[1]],
        "Week 2": [["traceId", "Bot", "status"], ["t8", "a", "success"]],
        "Woche 3": [["Vorgang", "Wer"], ["t7", "b"]],
        "Notes": [["For the auditors"], ["Nothing to add"]],
    }
    with xlsxwriter.Workbook(folder / "b.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    refused(given, folder, saying=["b.xlsx [Week 2]", 'ignore = ["b.xlsx [Week 2]"]'])
    found = given(folder, settings=settings('input.ignore = ["b.xlsx [Week 2]"]'))
    assert [row[1:] for row in unread(found)] == [
        ("Notes", False),
        ("Week 2", True),
        ("Woche 3", True),
    ]


def test_a_warehouse_signs_what_its_loads_passed_over(given, cli, folder, tmp_path):
    save(folder / "more.csv", f"Nr,Wer,Wann,Wie\nt2,a,{NOON},OK\n")
    into = folder / "w.duckdb"
    for _ in range(2):
        result = cli("load", folder, "--into", into, "--json")
        assert [entry["name"] for entry in json.loads(result.out)["passedOver"]] == ["more.csv"]
    assert unread(given(shutil.copy(into, tmp_path))) == [("more.csv", None, True)]

    mapping = 'Nr = "traceId"\nWer = "agentId"\nWann = "timestamp"\nWie = "status"\n'
    text = f'[input.columns.traces]\n{mapping}[input.keywords.traces.status]\nOK = "success"'
    result = cli("load", folder, "--into", into, "--settings", save(tmp_path / "s.toml", text))
    assert (result.code, result.err) == (0, "")
    assert (read(given(into), "trace_id"), unread(given(into))) == (["t2", "t1"], [])


@pytest.mark.parametrize("keeps_time", [False, True])
def test_a_file_that_changes_while_it_is_read_is_an_error(given, folder, monkeypatch, keeps_time):
    path, stage = folder / "t.jsonl", pipeline.stage_tolerantly
    before = path.stat()

    def change_first(*arguments):
        path.write_text(path.read_text().replace("t1", "t2"))
        if keeps_time:
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        stage(*arguments)

    monkeypatch.setattr(pipeline, "stage_tolerantly", change_first)
    refused(given, folder, saying=["t.jsonl changed while it was read"])


def test_a_table_with_no_entry_or_two_stops_the_run(tmp_path):
    file = File(tmp_path / "a.xlsx", "a.xlsx")
    tables = [Table(file, file.path, "csv", part=part) for part in "AB"]
    one, two = (ledger.Entry(file, part, "read") for part in "AB")
    ledger.check_complete([one, two], [file], tables)
    for entries in ([], [one], [one, two, two]):
        with pytest.raises(ReportsError, match="not accounted for"):
            ledger.check_complete(entries, [file], tables)


def test_verify_chain_names_what_it_did_not_check(folder):
    save(folder / "events.jsonl", LOG)
    [entry] = api.verify_chains(folder)["passedOver"]
    assert pick(entry, "name reason") == ("t.jsonl", "records, but no audit events")
