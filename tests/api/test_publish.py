from datetime import date

import polars as pl
import pytest
from given import execution, outcome, settlement, trace, unconfirmed, write_records

import execlave_reports as er
from execlave_reports.report import publish

FILES = ["README.md", *(f"{name}.parquet" for name in sorted(publish.TABLES))]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_flags_add_up_to_the_signed_figures(september, tmp_path):
    rows, signed = september.publish(tmp_path), september.figures()
    assert sorted(contents(tmp_path)) == FILES
    tables = {name: pl.read_parquet(tmp_path / f"{name}.parquet") for name in rows}
    assert rows == {name: table.height for name, table in tables.items()}
    actions, coverage = tables["actions"], signed["confirmationCoverage"]
    assert actions["is_confirmed"].mean() == coverage["confirmed"] / coverage["total"]
    evidenced = coverage["confirmed"] - coverage["unevidencedSuccess"]
    assert actions["counts_as_evidenced"].sum() == evidenced
    assert tables["executions"]["is_unknown"].sum() == signed["executions"]["unknown"]
    assert rows["outcomes"] == signed["outcomes"]["total"]
    assert tables["outcomes"]["is_success"].sum() == signed["outcomes"]["byStatus"]["success"]
    dictionary = (tmp_path / "README.md").read_text()
    for table in tables.values():
        assert all(f"| `{column}` |" in dictionary for column in table.columns)
        assert not any(column.has_nulls() for column in table if column.name.startswith("is_"))


def test_no_free_text_or_user_id_is_published(given, tmp_path):
    evidence = {"basis": "none", "detail": "secret"}
    given(
        traces=[trace(at="2026-08-31T22:00:00Z", input="secret", effectEvidence=evidence)],
        executions=[execution()],
        settlements=[settlement(by="secret", note="secret")],
        outcomes=[outcome(method=None)],
        timezone="Europe/Berlin",
    ).dataset.publish(tmp_path)
    tables = {name: pl.read_parquet(tmp_path / f"{name}.parquet") for name in publish.TABLES}
    assert not any("secret" in table.write_json() for table in tables.values())
    assert tables["actions"]["day"].to_list() == [date(2026, 9, 1)]
    assert tables["executions"]["is_unknown", "is_settled"].rows() == [(True, True)]
    assert tables["outcomes"]["is_success", "is_self_declared"].rows() == [(False, True)]


def test_a_publication_is_replaced_whole_or_not_at_all(cli, tmp_path, monkeypatch):
    source = write_records(tmp_path / "traces.jsonl", [trace(), unconfirmed("t2")])
    out = tmp_path / "tables"
    for period, actions in (("2026-08", 0), ("2026-04..2026-09", 2)):
        assert cli("publish", source, "--period", period, "--out", out).code == 0
        assert pl.read_parquet(out / "actions.parquet").height == actions
    before, write = contents(out), publish.write_parquet

    def fill_the_disk(connection, select, path):
        if path.stem == "outcomes":
            raise OSError(28, "No space left on device")
        return write(connection, select, path)

    monkeypatch.setattr(publish, "write_parquet", fill_the_disk)
    assert cli("publish", source, "--period", "2026-08", "--out", out).code == 2
    assert contents(out) == before


@pytest.mark.parametrize("name", ["notes.txt", "README.md", "executions.parquet"])
def test_a_folder_with_other_files_is_left_alone(september, tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(er.ReportsError, match="in use for something else"):
        september.publish(tmp_path)
    assert contents(tmp_path) == {name: b"mine"}
