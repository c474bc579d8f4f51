"""Each dialect's fixture gives the rows of the plain form, for records and audit events alike."""

import csv
import json
from pathlib import Path

import pytest
from given import SAMPLES, lines, outcome, pick, trace
from saved import read, refused, save, table

from execlave_reports import api
from execlave_reports.ingest.dialects.declared import dialects

FIXTURES = Path(__file__).parent / "dialects"
EVENTS = (SAMPLES / "sdk" / "proofledger-events.jsonl").read_text().strip().split("\n")
# Each takes a record's text, which must reach the hash check unchanged.
WRAPPERS = {
    "splunk event": lambda text: f'{{"time": 1790803800, "event": {text}}}',
    "splunk event as text": lambda text: json.dumps({"time": 1, "event": text}),
    "splunk search": lambda text: json.dumps({"result": {"_raw": text, "_time": "2026-09-01"}}),
    "splunk search of an event": lambda text: json.dumps({"_raw": f'{{"event": {text}}}'}),
    "elasticsearch": lambda text: f'{{"_index": "i", "_id": "x", "_source": {text}}}',
    "cloudwatch": lambda text: json.dumps({"timestamp": 1790803800000, "message": text}),
    "twice": json.dumps,
    "plain": str,
}
LAYOUTS = {
    "lines": "\n".join,
    "fused": "".join,
    "fused late": lambda rows: "\n".join(rows[:-2]) + "\n" + "".join(rows[-2:]),
    "array": lambda rows: f"[{', '.join(rows)}]",
    "search response": lambda rows: f'{{"took": 1, "hits": {{"hits": [{", ".join(rows)}]}}}}',
}
FORMS = [(w, "lines") for w in WRAPPERS] + [
    (wrapper, layout)
    for wrapper in ("plain", "elasticsearch", "twice")
    for layout in list(LAYOUTS)[1:]
    if not (wrapper == "twice" and "fused" in layout)
]


@pytest.mark.parametrize("name", [name for name, each in dialects().items() if not each.unread])
def test_a_fixture_gives_the_rows_of_its_plain_form(given, name):
    wrapped, plain = (given(FIXTURES / f"{name}{end}.jsonl") for end in ("", ".plain"))
    kind = plain.one("inputs")["kind"]
    rows = [[row | {"file": ""} for row in each.rows(kind)] for each in (wrapped, plain)]
    assert rows[0] == rows[1] != []


@pytest.mark.parametrize(("wrapper", "layout"), FORMS)
def test_records_and_events_come_through_any_wrapper(given, tmp_path, wrapper, layout):
    def saved(name, texts):
        return save(tmp_path / name, LAYOUTS[layout]([WRAPPERS[wrapper](text) for text in texts]))

    traces = [json.dumps(trace(f"t{n}", input='}{"x": 1e-05')) for n in range(12)]
    found = given(saved("a", traces), saved("b", EVENTS))
    assert read(found, "trace_id row") == [(f"t{n}", n + 1) for n in range(12)]
    assert pick(found.one("audit_chains"), "verdict events") == ("intact", 28)


def test_a_splunk_search_saved_as_csv_holds_the_original_events(tmp_path):
    rows = [["_time", "host", "_raw"], *(["2026-09-01", "h", text] for text in EVENTS)]
    rows[4][2] = rows[4][2].replace('"eventType": "', '"eventType": "x').replace('pe":"', 'pe":"x')
    result = api.verify_chains(save(tmp_path / "a.csv", table(rows, quoting=csv.QUOTE_ALL)))
    assert [pick(found, "reason row") for found in result["breaks"]] == [("content_changed", 5)]


def test_a_wrapper_that_holds_two_records_is_a_bad_row(given, tmp_path):
    one, two = (json.dumps(trace(id)) for id in ("t1", "t2"))
    text = f'{{"event": {one}}}\n{{"event": {one}, "event": {two}}}\n'
    refused(given, save(tmp_path / "a.jsonl", text), saying=["row 2", "twice"])


def test_a_table_that_two_dialects_claim_is_refused(given, tmp_path):
    text = lines([{"outcome": outcome()}, {"execution": {"modelName": "m"}}])
    refused(given, save(tmp_path / "a.jsonl", text), saying=["a.jsonl", "two ways"])


def test_a_search_that_found_more_than_it_returned_is_incomplete(given, tmp_path):
    page = {"took": 1, "hits": {"total": {"value": 3}, "hits": [{"_source": trace()}]}}
    assert given(save(tmp_path / "a.json", json.dumps(page))).found("export_incomplete")
