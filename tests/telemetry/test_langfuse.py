"""One made-up trace, in each form that Langfuse exports."""

import csv
import json
import re

import pytest
from given import settings, write_records

from execlave_reports.errors import ReportsError

SETTINGS = settings("""
[tools.issue_refund]
reference = "refund.id"
status = "status"
failed = ["declined"]
""")
TRACE = {
    "id": "t1",
    "timestamp": "2026-09-15T12:00:00.000Z",
    "name": "support",
    "environment": "default",
    "projectId": "p1",
    "userId": None,
    "sessionId": None,
    "bookmarked": False,
    "public": False,
    "tags": [],
    "input": "private-prompt",
}


def observation(id, type, name, parent=None, **more):
    return {
        "id": id,
        "traceId": "t1",
        "projectId": "p1",
        "environment": "default",
        "type": type,
        "parentObservationId": parent,
        "startTime": "2026-09-15T12:00:01.000Z",
        "endTime": "2026-09-15T12:00:02.000Z",
        "name": name,
        "level": "DEFAULT",
        "metadata": {"resourceAttributes": {"service.name": "unknown_service"}},
        "input": "private-prompt",
        "output": None,
        "model": None,
        "usageDetails": {},
        "costDetails": {},
        "totalCost": 0,
    } | more


def generation(id, model, **more):
    usage = {"input": 600, "input_cached_tokens": 400, "output": 200, "total": 1200}
    return observation(id, "GENERATION", "chat", "agent", model=model, usageDetails=usage, **more)


PAID = {"refund": {"id": "re_1"}, "status": "succeeded", "note": "private-note"}
OBSERVATIONS = [
    observation("root", "SPAN", "request"),
    observation("agent", "AGENT", "refunds", "root", costDetails={"total": 9}, totalCost=9),
    generation("stated", "listed", costDetails={"total": 0.25}, totalCost=0.25),
    generation("priced", "unlisted"),
    generation("unknown", "other"),
    observation("paid", "TOOL", "issue_refund", "agent", output=PAID),
    observation("declined", "TOOL", "issue_refund", "agent", output='{"status": "declined"}'),
    observation("broken", "TOOL", "issue_refund", "agent", level="ERROR"),
    observation("unmarked", "SPAN", "issue_refund", "agent", output=json.dumps(json.dumps(PAID))),
    observation("outside", "TOOL", "send_email", "root", output="private-answer"),
]


def as_blob(record):
    """Snake case, times with no zone, content as text, and an empty text for no value."""
    row = {re.sub("[A-Z]", r"_\g<0>", key).lower(): value for key, value in record.items()}
    for key in row.keys() & {"timestamp", "start_time", "end_time"}:
        row[key] = row[key].replace("T", " ").replace("Z", "000")
    if "model" in row:
        row["provided_model_name"] = row.pop("model") or ""
        row["parent_observation_id"] = row["parent_observation_id"] or ""
        row["output"] = as_text(row["output"])
        row["metadata"] = {key: json.dumps(value) for key, value in row["metadata"].items()}
    return row


def as_text(value):
    return json.dumps(value) if isinstance(value, dict | list) else value


def save(path, rows):
    path.parent.mkdir(exist_ok=True)
    if path.suffix == ".jsonl":
        write_records(path, rows)
    elif path.suffix == ".json":
        path.write_text(json.dumps(rows, indent=2))
    else:
        with path.open("w", newline="") as stream:
            writer = csv.DictWriter(stream, rows[0])
            writer.writeheader()
            writer.writerows({key: as_text(value) for key, value in row.items()} for row in rows)


def pages(rows, meta):
    return {f"page-{n}.json": {"data": rows[n::2], "meta": meta} for n in range(2)}


NAMED = [each | {"traceName": "support"} for each in OBSERVATIONS]
SCORE = {"id": "s1", "timestamp": TRACE["timestamp"], "projectId": "p1", "traceId": "t1"}
SCORE |= {"environment": "default", "observationId": None, "name": "helpful", "value": 1}
SCORE |= {"source": "API", "comment": None, "dataType": "NUMERIC", "stringValue": None}
FORMS = {
    "download": {"trace.json": {"trace": TRACE, "observations": OBSERVATIONS}},
    "downloads in lines": {"all.jsonl": [{"trace": TRACE, "observations": OBSERVATIONS}] * 2},
    "trace from the API": {"trace.json": TRACE | {"observations": OBSERVATIONS}},
    "pages": pages(OBSERVATIONS, {"totalItems": len(OBSERVATIONS)})
    | {"traces.json": {"data": [TRACE | {"observations": ["root"]}], "meta": {"totalItems": 1}}},
    "pages, version 2": pages(NAMED, {"cursor": "next"}),
    "table as CSV": {"observations.csv": [{k.upper(): v for k, v in o.items()} for o in NAMED]},
    "enriched blobs": {"observations_v2/1.jsonl": list(map(as_blob, NAMED))},
    **{
        f"blobs as {suffix}": {
            f"observations/1.{suffix}": list(map(as_blob, OBSERVATIONS)),
            f"traces/1.{suffix}": [as_blob(TRACE)],
            f"scores/1.{suffix}": [as_blob(SCORE)],
        }
        for suffix in ("json", "jsonl", "csv")
    },
}
FORMS["all at once"] = {
    name: rows
    for form in ("download", "pages, version 2", "blobs as csv")
    for name, rows in FORMS[form].items()
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_calls(given, tmp_path, form):
    for name, rows in FORMS[form].items():
        save(tmp_path / name, rows)
    found = given(tmp_path, settings=SETTINGS)
    assert found.by("tool_calls", "span_id", "agent_id status acknowledgement_id") == {
        "paid": ("refunds", "effect_unconfirmed", "re_1"),
        "declined": ("refunds", "error", None),
        "broken": ("refunds", "error", None),
        "unmarked": ("refunds", "effect_unconfirmed", "re_1"),
        "outside": ("support", "effect_unconfirmed", None),
    }
    # Cached tokens are input too, and Langfuse's totalCost of 0 states no cost.
    assert found.by("model_calls", "model_name", "input_tokens output_tokens cost_usd") == {
        "listed": (1000, 200, 0.25),
        "unlisted": (1000, 200, None),
        "other": (1000, 200, None),
    }
    assert found.found("export_incomplete") == []
    assert found.session.connection.sql("from stored.conflicts").fetchall() == []
    assert "private-" not in str(found.session.connection.sql("from stored.spans").fetchall())


def test_an_observation_with_no_time_is_refused_by_its_row(given, tmp_path):
    rows = [OBSERVATIONS[0], OBSERVATIONS[1] | {"startTime": "soon"}]
    with pytest.raises(ReportsError, match="row 2"):
        given(write_records(tmp_path / "observations.jsonl", rows))


@pytest.mark.parametrize(("end", "cause"), [("", "file ends"), (",ERROR,more", "more cells")])
def test_a_row_of_csv_must_have_the_headers_cells(given, tmp_path, end, cause):
    path = tmp_path / "observations.csv"
    path.write_text(f"id,trace_id,type,start_time,name,level\ns,t,TOOL,2026-09-15,pay{end}")
    with pytest.raises(ReportsError, match=cause):
        given(path)


def test_observations_may_still_be_mapped_to_a_kind_that_the_user_names(given):
    row = OBSERVATIONS[0] | {"level": "error"}
    mapping = '[input.columns.traces]\nname = "agentId"\nlevel = "status"\nstartTime = "timestamp"'
    found = given(traces=[row], settings=settings(mapping))
    assert found.column("traces", "agent_id") == ["request"]
