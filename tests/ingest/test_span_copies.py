"""A record's identity is its trace and its span, and a copy may lack the span."""

import pytest
from given import trace, write_records

from execlave_reports.errors import ReportsError

SPANS = [
    trace(spanId="a", modelName="m", costUsd=1, durationMs=5),
    trace(spanId="b", basis="read_back", ref="r"),
    trace(spanId="c", status="error"),
    trace(spanId="d", status="error"),
    trace("t2", spanId="a"),
]


def test_a_copy_without_span_ids_adds_nothing(given, tmp_path):
    thin = [span | {"spanId": None, "durationMs": None} for span in SPANS]
    found = given(write_records(tmp_path / "thin.jsonl", thin), traces=SPANS + SPANS[:2])
    assert [(row["span_id"], row["effect_ref"]) for row in found.rows("actions")] == [
        ("a", None),
        ("b", "r"),
        ("c", None),
        ("d", None),
        ("a", None),
    ]
    assert sum(found.column("inputs", "duplicates")) == 7


def test_a_merge_names_its_span(given):
    found = given(traces=[trace(spanId="a"), trace(modelName="m")])
    assert found.one("actions")["model_name"] == "m"
    [merge] = [row for row in found.rows("findings") if row["code"] == "copies_differ"]
    assert (merge["record_id"], merge["detail"]) == ("t1", "Merged copies in traces (span a)")


def test_a_conflict_names_its_span_and_spares_the_others(given):
    traces = [*SPANS, trace(spanId="c")]
    with pytest.raises(ReportsError, match=r"2 rows.*\n.*'t1/c' disagree on status"):
        given(traces=traces)
    found = given(traces=traces, accept_rejects=True)
    assert found.column("actions", "span_id") == ["a", "b", "d", "a"]
