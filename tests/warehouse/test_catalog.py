"""Named queries: their headers, what they read, and the tables that a session is given."""

import pytest

from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.database import Database
from execlave_reports.engine.dependencies import tables_read
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.scope import ALL_TIME, Scope, parse_instant
from execlave_reports.settings import Settings

GIVEN = "-- Numbers.\n-- build: given\n\ncreate temp table numbers (n integer)"
SUM = "-- Their sum.\n\nSELECT sum(n) AS total FROM Numbers"


@pytest.fixture(scope="module")
def database():
    return Database()


def with_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    return catalog().with_domains(folder)


@pytest.fixture
def session(database, tmp_path):
    queries = with_files(tmp_path, {"models/numbers.sql": GIVEN, "figures/summed.sql": SUM})
    return Session(database, Scope(ALL_TIME, parse_instant(None)), Settings(), queries)


@pytest.mark.parametrize(
    ("sql", "names"),
    [
        ("select * FROM A, b join c using (x)", "a b c"),
        ("select 'from a', (from b) -- from c", "b"),
        ("select extract(day from a) from stored.b", ""),
        ("with a as (from b), b as (from a) from b, c", "b c"),
        ("with a as (from a) from a", "a"),
        ("with recursive a as (from b union all from a) from a", "b"),
        ("from (with a as (select 1) from a), a", "a"),
        ("with a as (select 1) from a union all from a", ""),
        ("with a as (from b) from some_macro('a'), query_table(['c', 'd'])", "b c d"),
        ("from query('from a')", "a"),
        ("from json_each(getvariable('a') -> 'b')", ""),
        ("summarize a", "a"),
        ("describe a", "a"),
        ("from main.a where x = $id", "a"),
        ("-- Kept.\n\ncreate or replace temp table a as\nfrom b", "b"),
    ],
)
def test_what_a_statement_reads(database, sql, names):
    assert sorted(tables_read(database.connect(), sql)) == names.split()


@pytest.mark.parametrize(
    ("name", "header", "message"),
    [
        ("listings/secret.sql", "-- singed: no", "`singed:` is no tag"),
        ("listings/secret.sql", "-- Signed: no", "`Signed:` is no tag"),
        ("listings/secret.sql", "-- signed: No", "takes yes, no"),
        ("models/queue.sql", "-- Again.", "share a name"),
        ("figures/Traces.sql", "-- Again.", "share a name"),
    ],
)
def test_a_slip_in_a_query_is_refused(tmp_path, name, header, message):
    with pytest.raises(ReportsError, match=message):
        with_files(tmp_path, {name: f"{header}\n\nselect 1"})


def test_a_table_that_was_not_given_is_not_empty(session):
    with pytest.raises(ReportsError, match="numbers is needed here, but was not given"):
        session.rows("summed")
    assert "summed" not in catalog()


def test_a_given_table_is_filled_when_first_read_and_never_by_halves(session):
    calls = []

    def fill():
        calls.append(session.connection.execute("insert into numbers values (2), (3)"))
        if len(calls) == 1:
            raise ReportsError("The disk is full.")

    session.give("numbers", fill)
    assert not calls
    with pytest.raises(ReportsError, match="disk"):
        session.rows("summed")
    assert session.rows("summed") == [{"total": 5}]
    assert session.connection.execute(session.statement("numbers")).fetchall() == [(2,), (3,)]
    assert len(calls) == 2
