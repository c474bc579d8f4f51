"""Telling JSON Lines from API pages, and saying what of a page was not read."""

import json

import pytest
from given import lines, model_call, outcome, pick, resolution, review, trace
from saved import read, refused, save


@pytest.mark.parametrize(
    ("kind", "records"),
    [
        ("outcomes", [outcome("o1", reviews=[]), outcome("o2", reviews=[review("o2")])]),
        ("outcomes", [outcome("o1", reviews=[review()]), outcome("o2", reviews=[])]),
        ("model_executions", [model_call(cost=1, results=[]), model_call(cost=2, results=[])]),
        ("agents", [{"agentId": id, "name": id, "events": []} for id in "ab"]),
    ],
)
def test_a_record_that_holds_a_list_is_no_page(given, tmp_path, kind, records):
    found = given(save(tmp_path / "a.jsonl", lines(records)))
    assert pick(found.one("inputs"), "kind loaded") == (kind, 2)


def test_a_page_may_name_its_agent(given, tmp_path):
    page = {"agentId": "a", "name": "A", "data": [trace()]}
    assert read(given(save(tmp_path / "a.json", json.dumps(page))), "trace_id") == ["t1"]


def test_a_list_of_objects_that_is_not_read_is_listed(given, tmp_path):
    page = {"traces": [trace()], "links": [{"to": "x"}], "tags": ["x"], "errors": []}
    found = given(save(tmp_path / "a.json", json.dumps(page)))
    assert found.dataset.passed_over == (tmp_path / "a.json [links]",)
    assert found.one("inputs")["name"] == "a.json"


def test_a_list_of_records_is_read_whatever_its_name(given, tmp_path):
    page = {"traces": [trace()], "later": {"batch": [resolution()]}}
    found = given(save(tmp_path / "a.json", json.dumps(page)))
    assert found.by("inputs", "name", "kind") == {
        "a.json [batch]": "resolutions",
        "a.json [traces]": "traces",
    }


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("key", ["events", "data", "results"])
def test_rows_with_an_empty_list_are_not_zero_records(given, tmp_path, key, count):
    path = save(tmp_path / "a.jsonl", lines([{"span": "a", key: []}] * count))
    refused(given, path, saying=["a.jsonl", "no known kind", "span"])


def test_a_page_that_repeats_its_list_loses_no_records(given, tmp_path):
    one, two = (json.dumps([trace(id)]) for id in ("t1", "t2"))
    path = save(tmp_path / "a.json", f'{{"data": {one}, "data": {two}}}')
    refused(given, path, saying=["a.json", "twice"])


def test_lines_may_end_in_a_carriage_return_alone(given, tmp_path):
    text = lines([trace("t1")]) + "\n" + lines([trace("t2")])
    found = given(save(tmp_path / "a.jsonl", text.replace("\n", "\r")))
    assert read(found, "trace_id row") == [("t1", 1), ("t2", 3)]
