"""Bad rows and conflicts stop a report, unless they are accepted, counted and listed."""

import json

import pytest
from given import after, lines, pick, resolution, trace, write_records


@pytest.fixture
def refusal(cli, tmp_path):
    """Writes files, checks that `report` exits 2 and leaves nothing, and returns its message."""

    def run(**files):
        exports = tmp_path / "exports"
        exports.mkdir()
        for name, text in files.items():
            (exports / f"{name}.json").write_text(text)
        result = cli("report", exports, "--draft", "--format=json", "--out", tmp_path / "out")
        assert (result.code, result.out) == (2, "")
        assert list(tmp_path.iterdir()) == [exports]
        return result.err

    return run


def absent(words, message):
    return [word for word in words if word not in message]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (trace(agent=None), ["agentId", "required", "Fill it in"]),
        (trace(" "), ["traceId", "required"]),
        (trace(status="done"), ["status 'done'", "effect_unconfirmed", "Correct it"]),
        (trace(basis="hunch"), ["effectEvidence.basis 'hunch'", "read_back", "Correct it"]),
        (trace(at="2026-09-31T12:00:00Z"), ["timestamp '2026-09-31T12:00:00Z'", "Write it like"]),
        (trace(at="03/04/2026 12:00"), ["timestamp '03/04/2026 12:00'", "date_order"]),
        (trace(costUsd=-1), ["costUsd '-1'", "at least 0"]),
        (trace(costUsd="NaN"), ["costUsd 'NaN'", "not a number"]),
        (trace(effectEvidence="yes"), ["effectEvidence", "not a JSON object"]),
        (42, ["not a complete JSON object", "Export it again"]),
    ],
)
def test_a_bad_row_is_named_with_its_field_and_a_remedy(refusal, bad, words):
    message = refusal(export=lines([trace("good"), bad, trace("also-good")]))
    assert absent(["export.json, row 2:", "--accept-rejects", *words], message) == []


def test_a_bad_row_of_an_array_is_named_by_its_place(refusal):
    untimed = resolution() | {"observedAt": None}
    message = refusal(array=json.dumps([resolution(), resolution(), untimed], indent=2))
    assert absent(["array.json, row 3:", "observedAt", "required"], message) == []


def test_a_damaged_line_is_found_after_blank_ones_and_its_prompt_is_not_shown(refusal):
    cut_off = json.dumps(trace("t2", input="a private prompt"))[:-2]
    message = refusal(export=f"{lines([trace()])}\n\n{cut_off}\n{lines([trace('t3')])}")
    assert "export.json, row 4:" in message
    assert "private" not in message


def test_a_key_given_twice_is_not_settled_by_its_order(refusal):
    twice = json.dumps(trace("t2"))[:-1] + ', "status": "error"}'
    assert absent(["row 2:", "twice"], refusal(export=lines([trace()]) + twice)) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", ["export.json", "empty"]),
        (json.dumps([trace(), trace("t2")])[:-20], ["export.json", "cut off"]),
        (lines([trace(agent=None)]), ["export.json", "traces", "agentId"]),
    ],
    ids=["zero bytes", "cut-off array", "unclear kind"],
)
def test_a_broken_export_is_not_passed_over(refusal, text, words):
    assert absent(words, refusal(export=text, good=lines([trace("good")]))) == []


@pytest.mark.parametrize(
    ("first", "second", "field"),
    [
        (trace("x1"), trace("x1", "error"), "status"),
        (trace("x1"), trace("x1", at=after(milliseconds=1)), "timestamp"),
        (resolution(id="x1"), resolution(id="x1", status="error"), "resolvedStatus"),
    ],
)
def test_a_conflict_names_both_versions(refusal, first, second, field):
    message = refusal(a=lines([first]), b="\n" + lines([second]))
    words = ["a.json, row 1", "b.json, row 2", "conflict", "'x1'", field, "remove the other"]
    assert absent(words, message) == []


def test_many_bad_rows_give_a_short_message_with_their_number(refusal):
    message = refusal(export=lines(trace(f"t{n}", "done") for n in range(1200)))
    assert "1,200 rows" in message
    assert len(message.splitlines()) < 10


def test_accepted_rejects_are_left_out_counted_and_listed(given, tmp_path):
    write_records(tmp_path / "a.jsonl", [trace("t1"), trace("t2", "done"), trace("t3"), trace()])
    write_records(tmp_path / "b.jsonl", [trace("t3", "error"), trace("t4")])
    found = given(tmp_path, accept_rejects=True)
    assert found.column("actions") == ["t1", "t4"]
    assert [pick(row, "rows loaded duplicates rejected") for row in found.body["inputs"]] == [
        (4, 1, 1, 2),
        (2, 1, 0, 1),
    ]
    assert [pick(row, "file row field cause") for row in found.rows("rejected_rows")] == [
        ("a.jsonl", 2, "status", "keyword"),
        ("a.jsonl", 3, "status", "conflict"),
        ("b.jsonl", 1, "status", "conflict"),
    ]
