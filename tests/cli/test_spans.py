"""`explain`, `sample` and the pages tell the spans of a trace apart."""

import csv
import json

import pytest
from given import AS_OF, PERIOD, resolution, trace, unconfirmed, write_records


@pytest.fixture
def exports(tmp_path):
    traces = [
        unconfirmed(spanId="sp_a", ack="job-a"),
        unconfirmed(spanId="sp_b", basis=None, ack="job-b", spanKind="tool", toolName="<refund>"),
        trace("t2", spanId="sp_a"),
        trace("t3"),
    ]
    resolutions = [resolution(acknowledgementId="job-a"), resolution(status="error")]
    write_records(tmp_path / "exports/traces.jsonl", traces)
    write_records(tmp_path / "exports/resolutions.jsonl", resolutions)
    return tmp_path / "exports", "--as-of", AS_OF


def test_a_trace_is_explained_span_by_span(cli, exports):
    found = json.loads(cli("explain", "t1", *exports, "--json").out)
    assert [(each["spanId"], each["derivedStatus"]) for each in found["standings"]] == [
        ("sp_a", "success"),
        ("sp_b", "effect_unconfirmed"),
    ]
    assert [event["event"] for event in found["timeline"]] == [
        "Trace recorded as effect_unconfirmed (span sp_a)",
        "Trace recorded as effect_unconfirmed (span sp_b)",
        "Resolved to success (span sp_a)",
        "Resolution to error reaches no span",
    ]


def test_one_span_is_explained_alone(cli, exports):
    first, second = (cli("explain", id, *exports).out for id in ("t1/sp_a", "sp_b"))
    assert "Span sp_a" in first and "ambiguous_resolution" in first
    assert "sp_b" not in first
    assert "Span sp_b, tool, <refund>" in second and "missing_basis" in second
    assert "sp_a" not in second


def test_a_span_id_that_several_traces_have_is_not_guessed(cli, exports):
    result = cli("explain", "sp_a", *exports)
    assert result.code == 2
    assert "'t1/sp_a'" in result.err


def test_a_sample_has_an_id_for_each_span(cli, exports, tmp_path):
    out = tmp_path / "sample.csv"
    drawn = ["--population", "actions", "--size", 9, "--seed", "s", "--out", out]
    assert cli("sample", *exports, "--period", PERIOD, *drawn).code == 0
    rows = csv.DictReader(out.read_text("utf-8-sig").splitlines())
    assert sorted((row["id"], bool(row["resolutions"])) for row in rows) == [
        ("t1/sp_a", True),
        ("t1/sp_b", False),
        ("t2/sp_a", False),
        ("t3", False),
    ]


def test_the_pages_name_the_span_and_its_tool(cli, exports, tmp_path):
    out = tmp_path / "out"
    result = cli(
        "report", *exports, "--period", PERIOD, "--draft", "--format", "html", "--out", out
    )
    assert result.code == 0
    queue = (
        (out / "report.html")
        .read_text("utf-8")
        .partition("Most urgent")[2]
        .partition("</table>")[0]
    )
    assert "sp_b" in queue and "&lt;refund&gt;" in queue
