"""OTLP JSON in its spellings, results in their forms, and what a warehouse remembers of them."""

import base64
import gzip
import json

import pytest
from given import lines, pick, settings
from saved import read, refused, save

from execlave_reports import api
from execlave_reports.errors import ReportsError

TRACE, START = "5b8efff798038103d269b633813fc60c", 1788220800_123456789
PAY = '[tools."pay*"]\nreference = "refund.id"\nstatus = "status"\nfailed = ["Declined"]\n'
RESULT = {"refund": {"id": "re_1"}, "status": "declined", "note": 'It\'s "SECRET"\\\n\x01é'}
TEXT = json.dumps(RESULT)


def value(given):
    if isinstance(given, dict):
        return {"kvlistValue": {"values": attributes(given)}}
    return {{str: "stringValue", int: "intValue", float: "doubleValue"}[type(given)]: given}


def attributes(given):
    return [{"key": key, "value": value(held)} for key, held in given.items()]


def span(number, name="pay", given=None, **fields):
    return {
        "traceId": TRACE,
        "spanId": f"{number:016x}",
        "name": name,
        "startTimeUnixNano": str(START),
        "attributes": attributes(given or {}),
    } | fields


def call(number, result=TEXT, name="pay"):
    return span(number, name, {"openinference.span.kind": "TOOL", "output.value": result})


def batch(*spans):
    return {"resourceSpans": [{"scopeSpans": [{"spans": list(spans)}]}]}


def column(found, name):
    return [row[name] for row in sorted(found.rows("spans"), key=lambda row: row["span_id"])]


def test_every_spelling_is_a_copy_of_one_span(given, tmp_path):
    def encoded(text):
        return base64.b64encode(bytes.fromhex(text)).decode()

    usual = span(0xFB, status={"code": 2}, parentSpanId="00000000000000aa")
    ids = {key: usual[key] for key in ("traceId", "spanId", "parentSpanId")}
    upper = usual | {key: text.upper() for key, text in ids.items()} | {"startTimeUnixNano": START}
    proto = usual | {key: encoded(text) for key, text in ids.items()}
    save(tmp_path / "a.json", json.dumps(batch(upper), indent=2))
    named = lines([batch(proto | {"status": {"code": "STATUS_CODE_ERROR"}})])
    save(tmp_path / "b.jsonl.gz", gzip.compress(named.encode()))
    save(tmp_path / "c.jsonl", json.dumps(batch(usual)) * 2 + "\n\n" + json.dumps(batch()))
    found = given(tmp_path)
    assert pick(found.one("spans"), "trace_id span_id parent_span_id") == tuple(ids.values())
    assert column(found, "is_error") == [True]
    assert sum(row["duplicates"] for row in found.rows("inputs")) == 3


def test_a_result_is_read_in_any_form_and_not_kept(given, tmp_path):
    content = [{"type": "text", "text": TEXT}]
    forms = [
        TEXT,
        json.dumps(TEXT),
        repr(RESULT),
        json.dumps(repr(RESULT)),
        repr(RESULT | {"none": None, "ok": True, "pair": (1, 2), "by": {1: []}, "at": object()}),
        "Answer(at=datetime.date(2026, 9, 1), refund=Refund(id=UUID('re_1')), status='declined')",
        "refund=Refund(id='re_1') status=<Status.NO: 'declined'>",
        json.dumps(content),
        json.dumps(content[0]),
        json.dumps({"content": content, "isError": False}),
        json.dumps({"content": [], "structuredContent": {"result": RESULT}}),
        json.dumps({"type": "tool", "data": {"content": TEXT, "status": "success"}}),
        json.dumps({"content": TEXT, "status": "success"}),
        f"content={TEXT!r} name='pay' tool_call_id='c1'",
    ]
    spans = [call(number, form) for number, form in enumerate(forms, 1)]
    spans.append(span(50, "pay_out", {"gen_ai.tool.call.result": RESULT}))
    unread = ["SECRET, declined", "{'refund':", json.dumps({"refund": {"id": RESULT}})]
    spans += [call(number, form) for number, form in enumerate(unread, 60)]
    spans.append(call(70, name="mail"))
    found = given(save(tmp_path / "a.jsonl", lines([batch(*spans)])), settings=settings(PAY))
    assert column(found, "receipt") == ["re_1"] * (len(forms) + 1) + [None] * 4
    assert column(found, "is_failed_result") == [True] * (len(forms) + 1) + [None] * 4
    assert "SECRET" not in repr(found.rows("spans"))


def test_many_small_files_keep_their_own_rows(given, tmp_path):
    for file in range(6):
        spans = [call(10 * file + row) for row in range(1, file + 1)]
        save(tmp_path / f"{file}.json", json.dumps(batch(*spans)) + '\n{"resourceSp' * (file == 3))
    found = given(tmp_path, accept_rejects=True)
    assert read(found, "file row span_id", "spans") == [
        (f"{file}.json", row, f"{10 * file + row:016x}")
        for file in range(6)
        for row in range(1, file + 1)
    ]
    assert [row["name"] for row in found.rows("inputs") if row["rejected"]] == ["3.json"]


def test_logs_and_metrics_are_passed_over_by_name(given, tmp_path):
    logs, metrics = {"resourceLogs": [{"scopeLogs": []}]}, {"resourceMetrics": [{}]}
    save(tmp_path / "all.jsonl", lines([logs] * 9 + [batch(call(1))]))
    save(tmp_path / "metrics.json", lines([metrics]))
    found = given(tmp_path)
    assert column(found, "tool_name") == ["pay"]
    assert sorted(pick(row, "name reason") for row in found.rows("passed_over")) == [
        ("all.jsonl", "OpenTelemetry logs"),
        ("metrics.json", "OpenTelemetry metrics"),
    ]


@pytest.mark.parametrize(
    ("ending", "saying"),
    [
        (json.dumps(batch(call(2)))[:-9], "row 2: not a complete JSON object"),
        ('{"prompt": "SECRET"}', "row 2: not telemetry"),
        (json.dumps(batch(call(2) | {"spanId": ""})), "row 2: spanId is empty"),
        (json.dumps(batch(call(2) | {"attributes": "SECRET"})), "another form"),
        (json.dumps(batch(call(1) | {"status": {"code": 2}})), "conflict"),
    ],
)
def test_a_bad_line_is_named_and_not_quoted(given, tmp_path, ending, saying):
    with pytest.raises(ReportsError, match=saying) as error:
        given(save(tmp_path / "a.jsonl", lines([batch(call(1))]) + ending))
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("length", [b"", b"\0\0\0\x1c"])
def test_protobuf_is_refused_with_the_setting(given, tmp_path, length):
    message = b"\n\x1a\n\x18\n\x16\n\x0cservice.name\x12\x06\n\x04shop"
    save(tmp_path / "traces", length + message)
    refused(given, tmp_path, saying=["protobuf", "format: json"])


def test_two_dialects_copies_are_one_span(given, tmp_path):
    stored = {"traceId": TRACE, "spanId": f"{1:016x}", "spanName": "Pay", "dialect": "langfuse"}
    stored |= {"startedAt": "2026-09-01T00:00:00.123Z", "role": "tool", "isError": True}
    found = given(save(tmp_path / "a.jsonl", lines([batch(span(1))])), spans=[stored])
    assert pick(found.one("spans"), "span_name role is_error") == ("pay", "tool", True)
    assert found.rows("copies_differ") == []


def test_a_warehouse_remembers_how_results_were_read(cli, given, tmp_path):
    source = save(tmp_path / "a.jsonl", lines([batch(call(1), call(2, name="mail"))]))
    into, own = tmp_path / "w.duckdb", save(tmp_path / "s.toml", PAY)
    assert cli("load", source, "--into", into, "--settings", own).code == 0
    assert b"SECRET" not in into.read_bytes()
    later = save(tmp_path / "b.jsonl", lines([batch(call(3))]))
    new_tool = settings('[tools.ship]\nreference = "id"\n[tools.mail]\nreads = true')
    assert column(given(into, later, settings=new_tool), "receipt") == ["re_1", None, "re_1"]
    for other in (PAY.replace("Declined", "no"), '[tools.mail]\nreference = "id"'):
        with pytest.raises(ReportsError, match="into a new warehouse"):
            api.load(into, settings=settings(other))
