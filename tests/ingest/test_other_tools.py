"""What searches and data tools write: read, or refused with its true cause, but never lost."""

import json
import struct
from zipfile import ZipFile

import pytest
from given import lines, trace
from saved import read, refused, save, table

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


@pytest.mark.parametrize(
    ("answer", "calls"),
    [
        (lambda call, n: {"execution": call | {"id": f"mex_{n}"}}, 2),
        (lambda call, n: call | {"id": f"mex_{n}"}, 2),
        (lambda call, n: call | {"id": f"own_{n}"}, 4),
    ],
)
def test_a_call_that_one_file_holds_as_sent_and_returned_counts_once(
    given, tmp_path, answer, calls
):
    sent = {"runId": "r", "provider": "p", "modelName": "m", "estimatedCostUsd": 1}
    found = given(save(tmp_path / "a.jsonl", lines([sent, answer(sent, 1), sent, answer(sent, 2)])))
    assert len(found.rows("model_executions")) == calls


def test_a_plain_row_among_wrapped_ones_keeps_its_own_fields(given, tmp_path):
    rows = [{"time": 1, "event": ONE}, TWO | {"event": {"name": "x"}}]
    assert read(given(save(tmp_path / "a.jsonl", lines(rows))), "trace_id") == ["t1", "t2"]


def test_json_in_a_column_of_csv_is_not_said_to_follow_a_line_of_text(given, tmp_path):
    path = save(tmp_path / "a.csv", table([["host", "payload"], ["h", json.dumps(ONE)]]))
    refused(given, path, saying=["inside another field"])


def test_a_binary_workbook_with_a_far_cell_is_refused_before_it_fills_the_memory(given, tmp_path):
    begin, extent = b"\x81\x01\x00", b"\x94\x01\x10" + struct.pack("<4I", 0, 1048575, 0, 16383)
    with ZipFile(tmp_path / "a.xlsb", "w") as book:
        book.writestr("xl/worksheets/sheet1.bin", begin + extent)
    refused(given, tmp_path / "a.xlsb", saying=["stray cell", ".xlsx"])


def test_a_prompt_in_the_wrong_column_is_not_quoted(given, tmp_path):
    row = ["t1", "a", "Please refund the order of Ms Secret today", "success"]
    path = save(tmp_path / "a.csv", table([["traceId", "agentId", "timestamp", "status"], row]))
    assert "Secret" not in refused(given, path, saying=["row 2", "timestamp", "wrong columns"])
