"""JSON Lines, arrays and API pages, and each record's way back to its file and row."""

import hashlib
import json
from datetime import UTC, datetime

import pytest
from given import lines, pick, resolution, trace, unconfirmed, write_records

THREE = [trace("t1"), unconfirmed("t2"), trace("t3", "error")]
ONE, TWO, LAST = map(json.dumps, THREE)
COUNTS = "rows loaded duplicates rejected"


def test_every_layout_gives_the_same_records(given, tmp_path):
    layouts = {
        "lines.jsonl": lines(THREE),
        "lines-called.json": lines(THREE),
        "array.json": json.dumps(THREE),
        "indented [1].json": json.dumps(THREE, indent=2),
        "page.json": json.dumps({"data": THREE, "meta": {"total": 3}}),
        "named.json": json.dumps({"traces": THREE}, indent=2),
        "events.json": json.dumps({"events": THREE}),
        "pages.jsonl": lines([{"data": THREE[:2]}, {"data": THREE[2:]}]),
    }
    for name, text in layouts.items():
        (tmp_path / name).write_text(text)
    found = given(tmp_path)
    assert {row["name"]: pick(row, "kind rows rejected") for row in found.rows("inputs")} == (
        dict.fromkeys(layouts, ("traces", 3, 0))
    )
    assert [pick(row, "trace_id acknowledgement_id row") for row in found.rows("actions")] == [
        ("t1", None, 1),
        ("t2", "ack-t2", 2),
        ("t3", None, 3),
    ]


def test_the_kind_comes_from_the_fields_and_other_files_are_passed_over(given, tmp_path):
    first = write_records(tmp_path / "export (3).jsonl", [resolution()])
    write_records(tmp_path / "deeper" / "resolutions.jsonl", [unconfirmed()])
    (tmp_path / "README.md").write_text("September's exports")
    found = given(tmp_path)
    assert [pick(row, "name kind") for row in found.rows("inputs")] == [
        ("deeper/resolutions.jsonl", "traces"),
        ("export (3).jsonl", "resolutions"),
    ]
    assert found.rows("inputs")[1]["sha256"] == hashlib.sha256(first.read_bytes()).hexdigest()
    assert found.dataset.passed_over == (tmp_path / "README.md",)


def test_names_and_keywords_match_loosely_but_identifiers_exactly(given):
    rest = {"agent-id": 7, "createdAt": "2026-09-15T12:00:00Z", "STATUS": "Effect Unconfirmed"}
    found = given(
        traces=[
            {"Trace ID": " t1 ", **rest, "effect_evidence": {"Effect_Ref": "007"}},
            {"trace_id": "T1", **rest, "effectEvidence.effectRef": "007"},
            {"traceId": "t3", **rest, "effectEvidence": '{"effectRef": "007"}', "unknown": [1]},
        ]
    )
    columns = "trace_id agent_id status effect_ref"
    assert [pick(row, columns) for row in found.rows("traces")] == [
        (id, "7", "effect_unconfirmed", "007") for id in ("t1", "T1", "t3")
    ]


def test_every_spelling_of_a_time_is_the_same_instant(given):
    noon = datetime(2026, 9, 15, 12, tzinfo=UTC)
    seconds = int(noon.timestamp())
    spellings = ["2026-09-15 12:00:00", "2026-09-15T07:00:00-0500", seconds, seconds * 1000]
    found = given(traces=[trace(str(at), at=at) for at in spellings])
    assert found.column("traces", "timestamp") == [noon] * 4


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f"{ONE}\n{TWO}\n{LAST}", [1, 2, 3]),
        (f"{ONE}\r\n{TWO}\r\n{LAST}\r\n\r\n", [1, 2, 3]),
        (f"\n{ONE}\n\n \t\n{TWO}\n{LAST}\n\n", [2, 5, 6]),
        (f"\ufeff{ONE}\r\n\r\n{TWO}\r\n{LAST}\r\n", [1, 3, 4]),
        # The two bytes that the blank line adds are the two that the bare line feeds save.
        (f"{ONE}\n\n\n{TWO}\n{LAST}\r\n", [1, 4, 5]),
    ],
    ids=["no last line end", "crlf", "blank lines", "bom and blank crlf", "mixed line ends"],
)
def test_a_row_number_is_the_line_that_an_editor_shows(given, tmp_path, text, rows):
    (tmp_path / "traces.jsonl").write_bytes(text.encode())
    found = given(tmp_path)
    assert found.column("actions", "row") == rows
    assert pick(found.one("inputs"), COUNTS) == (3, 3, 0, 0)


@pytest.mark.parametrize("blank_line", [None, 40_000])
def test_rows_keep_their_lines_when_threads_read_different_parts(given, tmp_path, blank_line):
    template = json.dumps(trace("%s-%d", input="x" * 900)) + "\n"
    sizes = {"large": 70_000, "small": 10}  # the large one is about 70 MB
    for name, size in sizes.items():
        with (tmp_path / name).with_suffix(".jsonl").open("w", newline="") as file:
            for line in range(1, size + 1):
                file.write("\n" if line == blank_line else template % (name, line))
    [counts] = given(tmp_path).session.fetch(
        "select count(*) as all_rows, "
        "count(*) filter (trace_id = replace(file, '.jsonl', '-') || row) as right_rows from traces"
    )
    (tmp_path / "large.jsonl").unlink()
    assert counts["all_rows"] == counts["right_rows"] == sum(sizes.values()) - bool(blank_line)


def test_a_field_that_first_appears_late_is_read(given):
    traces = [*(trace(f"t{n}") for n in range(30_000)), trace("last", basis="callback", ref="r1")]
    assert given(traces=traces).one("action_breakdown")["evidenced_success"] == 1


def test_a_repeated_record_counts_once(given, tmp_path):
    same_instant = trace("t1", at="2026-09-15T14:00:00+02:00", input="not compared")
    write_records(tmp_path / "a.jsonl", [trace("t1"), trace("t2"), same_instant])
    write_records(tmp_path / "b.jsonl", [trace("t2"), trace("t3")])
    write_records(tmp_path / "c.jsonl", [resolution(), resolution(), resolution(basis="manual")])
    found = given(tmp_path)
    assert found.column("actions") == ["t1", "t2", "t3"]
    assert [pick(row, COUNTS) for row in found.rows("inputs")] == [
        (3, 2, 1, 0),
        (2, 1, 1, 0),
        (3, 2, 1, 0),
    ]


def test_a_thinner_copy_is_merged_with_the_fuller_one(given):
    found = given(traces=[trace(model="m1"), trace(basis="callback", ref="r1")])
    assert pick(found.one("actions"), "model_name effect_ref is_evidenced") == ("m1", "r1", True)
    assert pick(found.one("inputs"), COUNTS) == (2, 1, 1, 0)


@pytest.mark.parametrize("text", ["[]", '{"data": [], "meta": {"total": 0}}'])
def test_an_empty_list_is_zero_records(given, tmp_path, text):
    (tmp_path / "resolutions.json").write_text(text)
    found = given(tmp_path, traces=[trace()])
    assert [pick(row, "kind rows") for row in found.rows("inputs")] == [
        ("resolutions", 0),
        ("traces", 1),
    ]
