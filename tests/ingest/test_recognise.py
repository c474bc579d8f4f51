"""Which files are read, and as what."""

import pytest
from given import (
    NOON,
    attempt,
    execution,
    model_call,
    outcome,
    pick,
    resolution,
    review,
    settlement,
    trace,
)
from saved import EXPECTED, HEADER, read, refused, save, table

RECORDS = {
    "traces": trace(),
    "resolutions": resolution(),
    "agents": {"agentId": "a", "name": "A"},
    "read_back_attempts": attempt(),
    "executions": execution(),
    "settlements": settlement(),
    "outcomes": outcome(),
    "reviews": review(),
    "model_executions": model_call(cost=1),
}


def test_every_kind_is_known_by_its_columns(given, tmp_path):
    for number, record in enumerate(RECORDS.values()):
        save(tmp_path / f"export ({number}).csv", table([record, record.values()]))
    assert given(tmp_path).by("inputs", "name", "kind loaded") == {
        f"export ({number}).csv": (kind, 1) for number, kind in enumerate(RECORDS)
    }


def test_an_unclear_kind_has_to_be_named(given, tmp_path):
    rows = [["id", "agentId", "createdAt", "status"], ["x", "a", NOON, "success"]]
    path = save(tmp_path / "a.csv", table(rows))
    refused(given, path, saying=["executions", "outcomes", f"={path}"])
    assert read(given(f"outcomes={path}"), "id status", "outcomes") == [("x", "success")]
    refused(given, f"outcome={path}", saying=["'outcome' is no kind", "outcomes"])


def test_missing_fields_are_named_with_the_closest_kind(given, tmp_path):
    save(tmp_path / "a.csv", f"traceId,timestamp,status\nt1,{NOON},success\n")
    refused(given, tmp_path, saying=["a.csv", "traces", "no field for agentId"])


@pytest.mark.parametrize(
    "name", ["it's [1] {a}.CSV", "agentId=x/a.csv", "Prüfung 監査/a.txt", ".proofledger/export"]
)
def test_any_name_will_do(given, tmp_path, name):
    save(tmp_path / name, table())
    found = given(tmp_path)
    assert (read(found), found.one("inputs")["name"]) == (EXPECTED, name)


def test_other_files_are_passed_over_and_listed(given, tmp_path):
    others = {
        "README.md": "# Exports\n\nTraces, by status.\n",
        ".DS_Store": b"\0\0\0\1Bud1",
        ".gitkeep": "",
        "~$a.xlsx": b"\5owner",
        "._a.csv": b"\0\5\x16\7",
        "scan.pdf": b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n",
    }
    for name, content in (others | {"a.csv": table()}).items():
        save(tmp_path / name, content)
    found = given(tmp_path)
    assert read(found) == EXPECTED
    assert {path.name for path in found.dataset.passed_over} == {"README.md", "scan.pdf"}


@pytest.mark.parametrize("content", [b"", b"\r\n", b"\xef\xbb\xbf"])
def test_an_empty_file_is_a_failed_export(given, tmp_path, content):
    save(tmp_path / "a.csv", table())
    save(tmp_path / "b.csv", content)
    refused(given, tmp_path, saying=["b.csv is empty", "Export it again"])


@pytest.mark.parametrize("end", ["", "\r\n"])
def test_a_header_alone_is_zero_records(given, tmp_path, end):
    found = given(save(tmp_path / "a.csv", ",".join(HEADER) + end))
    assert pick(found.one("inputs"), "kind rows") == ("traces", 0)


@pytest.mark.parametrize("status", [{"status": "success"}, {}])
def test_a_name_does_not_make_agents_of_traces(given, tmp_path, status):
    row = {"id": "1", "name": "call", "traceId": "t1", "agentId": "a"} | status
    row |= {"createdAt": NOON, "updatedAt": NOON}
    path = save(tmp_path / "a.csv", table([row, row.values()]))
    if status:
        assert given(path).one("inputs")["kind"] == "traces"
    else:
        refused(given, path, saying=["traces", "no field for status"])


def test_a_run_and_a_model_do_not_make_model_executions(given, tmp_path):
    row = outcome(run="r", model="m", traceId="t1")
    path = save(tmp_path / "a.csv", table([row, row.values()]))
    assert given(path).one("inputs")["kind"] == "outcomes"
    row = trace(runId="r", model="m") | {"id": "1"}
    refused(given, save(path, table([row, row.values()])), saying=["model_executions or traces"])


def test_a_dangling_link_is_listed(given, tmp_path):
    save(tmp_path / "a.csv", table())
    (tmp_path / "october").symlink_to(tmp_path / "unmounted")
    assert given(tmp_path).dataset.passed_over == (tmp_path / "october",)


def test_a_payment_export_is_pointed_to_the_mapping_of_effects(given, tmp_path):
    path = save(tmp_path / "a.csv", "Refund,Status,Created\nre_1,succeeded,2026-09-02 10:00\n")
    refused(given, path, saying=["a.csv", '"reference" under [input.columns.effects]'])
