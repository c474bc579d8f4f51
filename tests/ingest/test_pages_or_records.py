"""Telling JSON Lines from API pages, and saying what of a page was not read."""

import json

import pytest
from given import lines, model_call, outcome, pick, resolution, review, trace
from saved import read, save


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
    page = {"traces": [trace()], "later": [resolution()], "tags": ["x"], "errors": []}
    found = given(save(tmp_path / "a.json", json.dumps(page)))
    assert found.dataset.passed_over == (tmp_path / "a.json [later]",)


def test_lines_may_end_in_a_carriage_return_alone(given, tmp_path):
    text = lines([trace("t1")]) + "\n" + lines([trace("t2")])
    found = given(save(tmp_path / "a.jsonl", text.replace("\n", "\r")))
    assert read(found, "trace_id row") == [("t1", 1), ("t2", 3)]
