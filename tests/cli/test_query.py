import csv
import json
import re
import zipfile

import duckdb
import pytest
from given import AS_OF, PERIOD, execution, outcome, trace, unconfirmed, write_records
from python_calamine import CalamineWorkbook

from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.export import json_rows


@pytest.fixture
def query(cli, tmp_path):
    source = write_records(tmp_path / "traces.jsonl", [unconfirmed("=1+1"), trace("t2")])
    return lambda text, *more: cli(
        "query", text, source, "--period", PERIOD, "--as-of", AS_OF, *more
    )


def test_with_no_arguments_it_lists_every_name(cli):
    result = cli("query")
    listed = re.findall(r"(?m)^  (\w+)", result.out)
    assert (result.code, listed) == (0, [each.name for each in catalog().public])
    assert max(map(len, result.out.splitlines())) <= 100


def test_a_wide_table_is_split_to_fit_and_loses_no_column(query, monkeypatch):
    select = "from actions order by trace_id"
    monkeypatch.setenv("COLUMNS", "5000")
    whole = query(select).out
    monkeypatch.setenv("COLUMNS", "80")
    split = query(select).out
    assert max(map(len, split.splitlines())) <= 80 < len(whole.splitlines()[0])
    assert set(split.split()) == set(whole.split())
    assert all(part.startswith("trace_id") for part in split.split("\n\n"))


def test_exports_before_the_query_are_told_the_order(cli, tmp_path):
    result = cli("query", tmp_path, "coverage")
    assert (result.code, "Give the query first" in result.err) == (2, True)


def test_it_says_when_the_period_is_the_default(cli, query, tmp_path):
    assert "no --period was given" in cli("query", "coverage", tmp_path).err
    assert "no --period was given" not in query("coverage").err


@pytest.mark.parametrize(
    "records",
    [{"traces": []}, {"traces": [trace()], "executions": [execution()], "outcomes": [outcome()]}],
)
def test_every_name_runs_with_and_without_records(given, records):
    session = given(**records).session
    rows = {name: json_rows(session.connection, session.statement(name)) for name in catalog()}
    assert len(rows["actions"]) == len(records["traces"])


def test_a_figure_is_a_table_under_its_key_in_the_report(query):
    lines = query("confirmationCoverage").out.splitlines()
    assert ["coverage_pct", "50.0"] in [line.split() for line in lines]


def test_a_table_says_when_it_is_cut_short(query):
    result = query("select trace_id, timestamp from actions order by 1; -- both", "--limit", 1)
    assert result.out.splitlines()[2:] == ["=1+1        2026-09-15T12:00:00Z"]
    assert "first 1 rows" in result.err


def test_each_format_holds_the_rows_and_no_formula(query, tmp_path):
    out = {suffix: tmp_path / f"out.{suffix}" for suffix in ("csv", "json", "parquet", "xlsx")}
    assert [query("queue", "--out", path).code for path in out.values()] == [0] * 4
    [row] = csv.DictReader(out["csv"].read_text().splitlines())
    assert (row["trace_id"], row["age_hours"]) == ("'=1+1", "468.0")
    [row] = json.loads(out["json"].read_text())
    assert (row["trace_id"], row["timestamp"]) == ("=1+1", "2026-09-15T12:00:00.000Z")
    assert duckdb.read_parquet(str(out["parquet"])).select("trace_id").fetchall() == [("=1+1",)]
    sheet = (
        CalamineWorkbook.from_path(out["xlsx"])
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    assert [line[0] for line in sheet] == ["trace_id", "=1+1"]
    with zipfile.ZipFile(out["xlsx"]) as book:
        assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("covrage", "nearest are coverage"),
        ("selec 1", "cannot be run"),
        ("select nothing from actions", "cannot be run"),
        ("select trace_id::integer from actions", "cannot be run"),
        ("select 1; select 2", "one SELECT"),
        ("delete from stored.traces", "one SELECT"),
    ],
)
def test_a_bad_query_is_a_message(query, text, message):
    result = query(text)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize(("text", "name"), [("queue", "out.txt"), ("select nothing", "out.csv")])
def test_a_failed_export_leaves_no_file(query, tmp_path, text, name):
    assert query(text, "--out", tmp_path / name).code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["traces.jsonl"]
