import subprocess
import sys
from datetime import timedelta

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from given import AS_OF, PERIOD, after, resolution, trace, unconfirmed, write_records

import execlave_reports as er

TRACES = [trace("t1", basis="callback", ref="r"), unconfirmed("t2", agent="b")]


@pytest.fixture
def data(given):
    return given(traces=TRACES, resolutions=[resolution("t2")]).dataset


def test_importing_loads_no_heavy_library():
    script = "import sys, execlave_reports as er; dir(er); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    heavy = {"duckdb", "polars", "pyarrow", "pandas", "numpy", "matplotlib", "weasyprint", "jinja2"}
    assert "execlave_reports" in run.stdout.split()
    assert not (heavy | {"cryptography", "click"}) & set(run.stdout.split())


@pytest.mark.parametrize(
    "frame",
    [
        pl.DataFrame,
        pl.LazyFrame,
        pa.Table.from_pylist,
        lambda rows: pl.DataFrame(rows).to_arrow().to_reader(),
        pd.DataFrame,
        lambda rows: pd.DataFrame(rows).set_index("traceId"),
        lambda rows: pd.DataFrame(rows).set_index("traceId", drop=False),
        lambda rows: pd.DataFrame(rows).assign(input=["text", {"a": 1}]),
        lambda rows: pd.DataFrame(rows).astype({"status": "category"}),
        lambda rows: pd.DataFrame(rows).assign(timestamp=lambda f: pd.to_datetime(f.timestamp)),
    ],
)
def test_a_frame_is_read_like_a_file(frame):
    data = er.load(frame(TRACES), period=PERIOD, as_of=AS_OF)
    shown = data.actions().select("trace_id", "is_evidenced", "is_backlog", "row")
    assert shown.rows() == [("t1", True, False, 1), ("t2", False, True, 2)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (pd.DataFrame(TRACES).assign(extra=[1, "a"]), "frame-1: the column extra has mixed types"),
        (pl.DataFrame(TRACES).drop("status"), r"^frame-1\.parquet: .* no field for status"),
        (pl.Series(["a"]), "not Series"),
        (["exports"], r"load\(\*sources\)"),
    ],
)
def test_a_source_that_cannot_be_read_is_named(source, message):
    with pytest.raises(er.ReportsError, match=message):
        er.load(source)


def test_another_scope_reads_no_file_again(tmp_path):
    august = trace("t0", at="2026-08-10T00:00:00Z")
    files = [
        write_records(tmp_path / "traces.jsonl", [august, *TRACES]),
        write_records(tmp_path / "resolutions.jsonl", [resolution("t2")]),
    ]
    data = er.load(*files, period=PERIOD, as_of=AS_OF)
    for file in files:
        file.unlink()

    def counts(seen):
        return seen.coverage().select("total", "confirmed").row(0)

    one = data.with_scope(agent="b")
    assert counts(data.with_scope(period="2026-Q3")) == (3, 3)
    assert counts(one) == (1, 1)
    assert counts(one.with_scope(as_of=after(minutes=5))) == (1, 0)
    assert counts(one.with_scope(agent=None)) == counts(data) == (2, 2)
    assert repr(one) == "<Dataset 2026-09 (UTC) as of 2026-10-05T00:00:00.000Z, agent 'b'>"


def test_parameters_are_bound_and_never_pasted(data):
    select = "select trace_id from actions where agent_id = "
    assert data.query(select + "?", ["b"]).rows() == [("t2",)]
    assert data.query(select + "$agent", {"agent": "a"}).rows() == [("t1",)]
    assert data.query(select + "?", ["a' or '1' = '1"]).is_empty()


def test_sums_and_intervals_come_back_as_integers_and_durations(data):
    frame = data.query(
        "select count_if(is_confirmed), max(observed_at - timestamp)"
        " from actions left join resolutions using (trace_id)"
    )
    assert frame.dtypes == [pl.Int64, pl.Duration("us")]
    assert frame.row(0) == (2, timedelta(minutes=10))


def test_a_join_may_repeat_a_columns_name(data):
    frame = data.query("select a.row, r.row from actions a join resolutions r using (trace_id)")
    assert frame.rows() == [(2, 1)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["covrage"], "nearest are coverage,"),
        (["select * from action"], "nearest are actions,"),
        (["from actions where agent_id = ?", "ab"], r"Write \['ab'\]"),
        (["coverage", {"agent": "a"}], "with_scope"),
        (["drop table stored.traces"], "one SELECT"),
    ],
)
def test_a_slip_is_told_its_remedy(data, arguments, message):
    with pytest.raises(er.ReportsError, match=message):
        data.query(*arguments)


def test_tab_completion_finds_the_main_figures(data):
    assert {"coverage", "coverage_by_agent", "daily_coverage", "trust_scores"} <= set(dir(data))
    assert {"load", "charts", "verify_report", "verify_chains"} <= set(dir(er))
    assert "daily_coverage" in dir(er.charts)
    assert "figure" not in dir(er.charts)


def test_every_column_of_every_public_query_is_described(september):
    listed = september.connection.sql(
        "select table_name, column_name, comment from duckdb_columns() "
        "where database_name = current_database()"
    ).fetchall()
    names = set(september.queries()["name"])
    notes = {(view, column): note for view, column, note in listed if view in names}
    assert {view for view, _ in notes} == names
    assert [column for column, note in notes.items() if not note] == []
    # These names mean something else in another query.
    assert notes["record_spans", "kind"] == notes["inputs", "kind"] != notes["activity", "kind"]
    assert notes["cost_to_value_by_model", "value_usd"] == notes["cost_to_value", "value_usd"]
    assert notes["self_approved", "detail"] == notes["findings", "detail"]
