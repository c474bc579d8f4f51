"""What searches and data tools write: read, or refused with its true cause, but never lost."""

import json

import pytest
from given import lines, trace
from saved import read, refused, save

from execlave_reports.ingest.ledger import is_ignored

ONE, TWO = trace("t1"), trace("t2")
TABLE = {"columns": [{"name": name} for name in ONE], "rows": [list(ONE.values())]}
HITS = {"hits": {"hits": [{"_source": ONE}]}}
ATHENA = [{"Data": [{"VarCharValue": cell} for cell in row]} for row in (ONE, ONE.values())]


def logged(kind, *messages):
    events = [{"id": "1", "timestamp": 1790803800000, "message": text} for text in messages]
    return json.dumps({"messageType": kind, "logGroup": "g", "logEvents": events})


READ = {
    "a record beside a page's list": json.dumps({"data": [ONE], "latest": TWO}),
    "a filter beside a page's list": json.dumps(
        {"data": [ONE, TWO], "filter": {"agentId": "a", "status": "success"}}
    ),
    "CloudWatch's control message": logged("CONTROL_MESSAGE", "CWL CONTROL MESSAGE: Checking")
    + logged("DATA_MESSAGE", json.dumps(ONE), json.dumps(TWO)),
    "a Splunk table": "_time,traceId,agentId,status\n2026-09-15T12:00:00.000+0000,t1,a,success\n"
    "2026-09-15 12:00:00.000 GMT,t2,a,success\n",
}
REFUSED = {
    "Athena's API": ({"ResultSet": {"Rows": ATHENA}}, "lists of values"),
    "Splunk's json_cols": (
        {"fields": list(ONE), "columns": [[value] for value in ONE.values()]},
        "lists of values",
    ),
    "a field with several values": (ONE | {"agentId": ["a", "a"]}, "a list"),
    "traces in agents": ({"agents": [{"agentId": "a", "traces": [ONE]}]}, "list `traces`"),
    "a search that timed out": ({"timed_out": True, **HITS}, "only partial"),
    "a failed shard": ({"_shards": {"total": 2, "failed": 1}, **HITS}, "only partial"),
    "a cut query": ({"tables": [TABLE], "error": {"code": "PartialError"}}, "only partial"),
    "a cut table": ({"is_partial": True, **TABLE}, "only partial"),
    "NaN": ([ONE | {"costUsd": float("nan")}], "NaN is not JSON"),
    "refunds": ([{"id": "re_1", "created": 1790803800, "status": "ok"}], "columns.effects"),
}


@pytest.mark.parametrize("name", READ)
def test_every_record_is_read(given, tmp_path, name):
    assert sorted(read(given(save(tmp_path / "a", READ[name])), "trace_id")) == ["t1", "t2"]


@pytest.mark.parametrize("name", REFUSED)
def test_a_folder_is_refused_with_the_true_cause(given, tmp_path, name):
    document, cause = REFUSED[name]
    save(tmp_path / "in/good.jsonl", lines([TWO]))
    save(tmp_path / "in/a.json", json.dumps(document))
    refused(given, tmp_path / "in", saying=["a.json", cause])


def test_a_folder_with_one_line_of_no_kind_says_its_fields(given, tmp_path):
    save(tmp_path / "in/a.json", '{"colour": 1, "size": 2}')
    refused(given, tmp_path / "in", saying=["a.json", "colour", "size"])


@pytest.mark.parametrize("pattern", ["old\\", ".\\old\\*.csv", "**/old/", "**/old/a.csv"])
def test_a_pattern_as_windows_or_git_spells_it(pattern):
    assert is_ignored("old/a.csv", "", [pattern])
    assert not is_ignored("new/a.csv", "", [pattern])


def test_a_list_inside_records_is_signed_as_passed_over(given, tmp_path):
    inner = {"resolvedStatus": "error", "basis": "manual"}
    found = given(save(tmp_path / "a.jsonl", lines([ONE, TWO | {"resolutions": [inner]}])))
    [entry] = found.rows("passed_over")
    assert (entry["part"], entry["holds_rows"]) == ("resolutions", True)
