"""`[dimensions]`, from every form of export to a report that recomputes."""

import json

import duckdb
import pytest
from given import lines, pick, resolution, settings, trace, unconfirmed
from office import Office
from saved import refused, save, table

from execlave_reports.dimensions import COLUMNS
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.stage import strict
from execlave_reports.ingest.warehousing import add_sources

TEAM = '[dimensions]\nteam = "metadata.team"\n'
BOTH = TEAM + 'cost_centre = "metadata.org.centre"\n'
CHECK = """[checks.no_team]
title = "No team"
severity = "low"
sql = "select trace_id as record_id from actions where team is null"
"""
TRACES = [
    trace("t1", metadata={"team": "pay", "org": {"centre": 7}, "note": "SECRET"}),
    unconfirmed("t2", metadata={"team": "pay"}),
    unconfirmed("t3", metadata={"team": "pay"}),
    trace("t4", basis="callback", ref="r", metadata={"team": "<b>O'Neil</b>"}),
    unconfirmed("t5", metadata={"team": {"name": "SECRET"}}),
    trace("t6", "policy_blocked", metadata={"team": "blocked"}),
]
TEAMS = {"t1": "pay", "t2": "pay", "t3": "pay", "t4": "<b>O'Neil</b>", "t5": None}


def groups(body, name="team"):
    return [pick(row, "value total confirmed coveragePct") for row in body["byDimension"][name]]


def test_each_value_has_its_coverage_and_so_has_the_missing_one(given):
    found = given(traces=TRACES, resolutions=[resolution("t2")], settings=settings(BOTH))
    assert groups(found.body) == [
        ("<b>O'Neil</b>", 1, 1, 100),
        ("pay", 3, 2, 66.7),
        (None, 1, 0, 0),
    ]
    assert groups(found.body, "cost_centre") == [("7", 1, 1, 100), (None, 4, 2, 50)]
    assert found.by("actions", "trace_id", "team") == TEAMS
    assert found.column("dimension_ranking", "value")[2:] == [None, "pay", "<b>O'Neil</b>"]
    assert "SECRET" not in str(found.rows("traces"))
    assert {*found.rows("actions")[0]} - {*COLUMNS} == {"team", "cost_centre"}


@pytest.mark.parametrize("form", ["strict", "encoded", "cell", "flat", "parquet"])
def test_every_form_gives_the_same_values(given, tmp_path, monkeypatch, form):
    path = save(tmp_path / "in" / "traces.jsonl", lines(TRACES))
    own = [(*pick(t, "traceId agentId timestamp status"), t["metadata"]) for t in TRACES]
    header = ("traceId", "agentId", "timestamp", "status")
    if form == "strict":
        monkeypatch.setattr(strict, "LEAST_BYTES", 0)
        monkeypatch.setattr("execlave_reports.ingest.pipeline.stage_tolerantly", None)
    elif form == "encoded":
        save(path, lines(t | {"metadata": json.dumps(t["metadata"])} for t in TRACES))
    elif form == "cell":
        rows = [(*row[:4], json.dumps(row[4])) for row in own]
        path = save(tmp_path / "t.csv", table([(*header, "metadata"), *rows]))
    elif form == "flat":
        rows = [(*row[:4], TEAMS.get(row[0])) for row in own]
        path = save(tmp_path / "t.csv", table([(*header, "metadata.team"), *rows]))
    else:
        save(path, lines(t | {"metadata": {"team": TEAMS.get(t["traceId"])}} for t in TRACES))
        duckdb.sql(f"from '{path}'").write_parquet(str(path := tmp_path / "t.parquet"))
    assert given(path, settings=settings(TEAM)).by("actions", "trace_id", "team") == TEAMS


def test_copies_fill_each_others_gaps_and_may_not_disagree(given, tmp_path):
    copies = [trace(metadata=m) for m in ({"team": "a"}, {"org": {"centre": "c"}}, None)]
    found = given(traces=copies, settings=settings(BOTH))
    assert pick(found.one("actions"), "team cost_centre") == ("a", "c")
    path = save(tmp_path / "t.jsonl", lines(trace(metadata={"team": team}) for team in "ab"))
    refused(given, path, saying="conflict", settings=settings(TEAM))


def test_a_call_takes_its_spans_value_else_its_resources_else_its_traces(given, tmp_path):
    def attributes(held):
        return [{"key": key, "value": {"stringValue": text}} for key, text in held.items()]

    def batch(number, own, resource=None, parent="f" * 16):
        span = {"traceId": "a" * 32, "spanId": f"{number}" * 16, "parentSpanId": parent}
        span |= {"name": "s", "startTimeUnixNano": "1789000000000000000"}
        span["attributes"] = attributes(own | ({"tool.name": f"o{number}"} if parent else {}))
        held = {"resource": {"attributes": attributes(resource or {})}}
        return {"resourceSpans": [held | {"scopeSpans": [{"spans": [span]}]}]}

    def observation(name, **more):
        fields = {"id": name, "traceId": "lf", "type": "TOOL", "name": name}
        return fields | {"startTime": "2026-09-10T00:00:00Z", "parentObservationId": "p"} | more

    batches = [
        batch(1, {"metadata.team": "own"}, {"team": "resource"}),
        batch(2, {}, {"team": "resource"}),
        batch(3, {"metadata": '{"team": "json"}'}),
        batch(4, {}),
        batch(5, {"langfuse.trace.metadata.team": '"root"'}, parent=""),
    ]
    held = [observation("l1", metadata={"team": "own"}), observation("l2")]
    whole = {"id": "lf", "timestamp": "2026-09-10T00:00:00Z", "name": "n", "observations": held}
    save(tmp_path / "in" / "otlp.jsonl", lines(batches))
    save(tmp_path / "in" / "lf.jsonl", lines([whole | {"metadata": {"team": "trace"}}]))
    found = given(tmp_path / "in", settings=settings(TEAM))
    assert found.by("actions", "tool_name", "team") == {
        **{"o1": "own", "o2": "resource", "o3": "json", "o4": "root"},
        **{"l1": "own", "l2": "trace"},
    }


@pytest.mark.parametrize(
    "line",
    [
        *(f'x = "{path}"' for path in ("input", "Output.text", "metadata", "metadata.userPrompt")),
        *(f'x = "{path}"' for path in ("gen_ai.tool.call.result", "llm.input_messages.0", "a..b")),
        *(f'{name} = "metadata.x"' for name in ("agentId", "ROW", '"a b"', 'x = "y"\nX')),
    ],
)
def test_content_and_taken_names_are_refused(line):
    with pytest.raises(ReportsError, match="dimensions"):
        settings(f"[dimensions]\n{line}")


def test_a_warehouse_remembers_them_and_refuses_others(given, tmp_path):
    first = save(tmp_path / "a.jsonl", lines(TRACES[:2]))
    second, kept = save(tmp_path / "b.jsonl", lines(TRACES[2:])), tmp_path / "w.duckdb"
    add_sources([first], kept, settings(TEAM), False)
    add_sources([second], kept, settings(""), False)
    assert given(kept).by("actions", "trace_id", "team") == TEAMS
    assert b"SECRET" not in kept.read_bytes()
    for other in (BOTH, TEAM.replace("metadata.team", "metadata.group")):
        refused(given, kept, saying="not loaded with the dimension", settings=settings(other))


def test_the_report_shows_them_and_recomputes(cli, tmp_path):
    office, own = Office(cli, tmp_path), save(tmp_path / "own.toml", TEAM + CHECK)
    assert office.init().code == 0
    path, kept = office.export("traces", TRACES), tmp_path / "w.duckdb"
    out, when = tmp_path / "out", ("--period", "2026-09", "--as-of", "2026-10-02T00:00:00Z")
    more = ("--settings", own, "--key", office.key, "--format", "html", "--out", out)
    assert cli("report", path, *when, *more).code == 0
    page = (out / "report.html").read_text("utf-8")
    assert 'data-figure="byDimension.team.2.total"' in page
    assert "No value given" in page
    assert "no_team" in (out / "listings" / "findings.csv").read_text("utf-8")
    assert "&lt;b&gt;O" in page
    add_sources([path], kept, settings(BOTH), False)
    for source, code in ((path, 0), (kept, 3)):  # a warehouse is never a full check
        result = cli("verify", out, "--trust", office.trusted, "--source", source, "--run-checks")
        assert result.code == code, result.out + result.err
