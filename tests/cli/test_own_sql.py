"""A user's SQL only reads, counts the report's days, and gives files that are safe to open."""

import csv
import json
import random
import re
from datetime import UTC, date, datetime

import duckdb
import pytest
from given import AS_OF, PERIOD, execution, outcome, trace, unconfirmed, write_records
from python_calamine import CalamineWorkbook

from execlave_reports import api
from execlave_reports.errors import ReportsError

LATE = "2026-09-15T23:30:00Z"  # the 16th in Berlin
COPY = "with c as (copy (select 1) to 'kept.csv') select 1"


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    write_records(folder / "traces.jsonl", [unconfirmed(at=LATE), trace("t2")])
    write_records(folder / "executions.jsonl", [execution(at=LATE)])
    write_records(folder / "outcomes.jsonl", [outcome(at=LATE)])
    return folder


@pytest.fixture(scope="module")
def data(exports):
    return api.load(exports, period=PERIOD, as_of=AS_OF)


@pytest.fixture(scope="module")
def berlin(data):
    return data.with_scope(timezone="Europe/Berlin")


@pytest.fixture(autouse=True)
def kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.csv").write_text("n\n7\n")
    return tmp_path / "kept.csv"


def first_row():
    book = CalamineWorkbook.from_path("out.xlsx")
    return book.get_sheet_by_index(0).to_python()[1]


@pytest.mark.parametrize(
    "sql",
    [
        COPY,
        f"select ({COPY})",
        f"describe {COPY}",
        f"from query($${COPY}$$)",
        f"from query('' || $${COPY}$$)",
        f"from json_execute_serialized_sql(json_serialize_sql($${COPY}$$))",
        f"select json_serialize_plan($${COPY}$$)",
        f"from query_table($$({COPY})$$)",
        "with d as (delete from stored.traces returning *) from d",
        "with d as (update stored.traces set agent_id = 'b' returning *) from d",
        "with d as (insert into stored.traces from stored.traces returning *) from d",
        "from Checkpoint()",
        "from range(1), system.main.enable_logging(storage_path = 'log.csv')",
        "from enable_profiling(save_location = 'kept.csv')",
        "select 0.5.setseed()",
        "select 1) to 'kept.csv' --",
        "select 1\0) to 'kept.csv' --",
    ],
)
def test_a_query_changes_nothing(data, kept, sql):
    for run in (data.query, lambda sql: data.export(sql, "out.csv")):
        with pytest.raises(ReportsError):
            run(sql)
    assert (list(kept.parent.iterdir()), kept.read_text()) == ([kept], "n\n7\n")
    assert data.query("select agent_id from stored.traces").rows() == [("a",), ("a",)]


@pytest.mark.parametrize(
    ("sql", "value"),
    [
        ("from 'kept.csv'", 7),
        ("from read_csv('kept.csv')", 7),
        ("from query('select count(*) from actions')", 2),
        ("select count(*) from query_table(['actions', 'traces'], true)", 4),
        ("select 'é;-- copy'", "é;-- copy"),
        ("select 'é'; /* ; */ ; -- ;", "é"),
        ("with recursive r(n) as (select 1 union select 2 from r) select max(n) from r", 2),
        ("describe select 1 as n", "n"),
    ],
)
def test_what_only_reads_is_run(data, berlin, sql, value):
    for each in (data, berlin):
        assert each.query(sql).row(0)[0] == value
        assert each.export(sql, "out.csv") == 1


def test_sql_can_be_kept_from_files(data):
    from execlave_reports.engine.read_only import checked_select

    def check(sql):
        return checked_select(data.session.connection, sql, may_read_files=False)

    assert check("from actions, range(2)") == "from actions, range(2)"
    for source in ("'kept.csv'", "kept.csv", "glob('*')", "query_table('kept.csv')"):
        for sql in (f"from {source}", f"describe from {source}", f"from query($$from {source}$$)"):
            with pytest.raises(ReportsError, match="may read no file"):
                check(sql)


def test_each_function_with_side_effects_has_been_judged():
    from execlave_reports.engine.read_only import CHANGING

    harmless = r"curr.*|error|.*uuid.*|random|sleep_ms|stats|vector_type"
    found = duckdb.connect().sql("from duckdb_functions() select function_name, has_side_effects")
    names = {name for name, has in found.fetchall() if has and not re.fullmatch(harmless, name)}
    assert names and names <= set(CHANGING)


def test_own_sql_counts_the_days_of_the_report(cli, exports, berlin):
    sql = "select timestamp::date as day, timestamp from actions where trace_id = 't1'"
    when = ("--period", PERIOD, "--as-of", AS_OF, "--timezone", "Europe/Berlin")
    assert json.loads(cli("query", sql, exports, *when, "--json").out) == [
        {"day": "2026-09-16", "timestamp": "2026-09-15T23:30:00.000Z"}
    ]
    [(day, moment)] = berlin.query(sql.replace("'t1'", "?"), ["t1"]).rows()
    assert (day, moment.isoformat()) == (date(2026, 9, 16), "2026-09-15T23:30:00+00:00")
    assert berlin.connection.sql(f"select day from ({sql})").fetchall() == [(day,)]
    berlin.export(sql, "out.xlsx")
    cell = first_row()[1]
    assert cell.replace(tzinfo=UTC) == datetime.fromisoformat(LATE)


def test_our_views_do_not_depend_on_the_zone_that_sql_runs_in(berlin):
    for name, query in berlin.session.catalog.items():
        if query.layer in ("figures", "listings") and berlin.session.applies(query):
            assert berlin.query(query.select + " ").rows() == berlin.query(name).rows(), name


def test_a_cell_too_long_for_a_sheet_says_so_and_the_row_goes_on(data):
    long = "repeat('x', 32768), repeat('🚀', 20000), repeat('y', 32767)"
    data.export(f"select {long}, '<r><t>a</t></r>', 'last'", "out.xlsx")
    row = first_row()
    assert row[2:] == ["y" * 32767, "<r><t>a</t></r>", "last"]
    assert ("cut from 32,768" in row[0], "cut from 20,000" in row[1]) == (True, True)
    assert all(len(cell.encode("utf-16-le")) <= 2 * 32767 for cell in row)


def test_no_csv_cell_is_a_formula_whatever_splits_the_line(data, kept):
    rng = random.Random(1)
    texts = ["".join(rng.choices(";;\t\r\n=+-@'\" a", k=6)) for _ in range(400)]
    kept.with_name("texts.json").write_text(json.dumps([{"t": text} for text in texts]))
    data.export("""select t as "=a;@b", [t] as list from 'texts.json'""", "out.csv")
    with kept.with_name("out.csv").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["'=a;'@b", "list"]
    assert [re.sub(r"(^|[;\t\r\n])'", r"\1", row[0]) for row in rows] == texts
    assert not [cell for row in rows for cell in row if re.search(r'(^|[;\t\r\n]"*)[-=+@]', cell)]
