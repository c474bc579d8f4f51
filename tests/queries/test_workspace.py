import gc
import random
import threading

import pytest
from given import UNCONFIRMED, after, resolution, trace

from execlave_reports.engine.dependencies import names_read
from execlave_reports.errors import ReportsError

STATES = """status, is_action, is_confirmed, is_confirmed_later, is_unevidenced_success, is_backlog,
    is_closed, is_resolved, is_contradicted, is_overturned, is_confirmed_failed"""


def test_the_quick_reading_of_each_query_agrees_with_the_parser(given):
    session = given(traces=[trace()]).session
    queries = session.catalog
    for query in queries.values():
        parsed = {source.name for source in queries.read_by(session.connection, query.sql)}
        assert set(names_read(query.sql)) & set(queries) == parsed, query.name


def test_the_tally_equals_a_count_of_each_trace(given):
    pick = random.Random(1).choice
    statuses = ["success", "error", UNCONFIRMED, UNCONFIRMED, "policy_blocked"]
    traces = [
        trace(f"t{n}", pick(statuses), basis=pick([None, "callback"]), ref=pick([None, f"r{n}"]))
        for n in range(300)
    ]
    resolutions = [
        resolution(
            f"t{pick(range(320))}",
            pick(["success", "error", "timeout"]),
            pick(["callback", "manual"]),
            after(minutes=n - 20),
        )
        for n in range(300)
    ]
    fetch = given(traces=traces, resolutions=resolutions).session.fetch
    tallied = "sum(trace_count) as n, coalesce(sum(list_sum(waits)), 0) as waited from trace_tally"
    counted = "count(*) as n, coalesce(sum(micros_to_confirmation), 0) as waited from trace_states"
    ours, plain = (
        fetch(f"select {STATES}, {part} group by all order by all") for part in (tallied, counted)
    )
    assert ours == plain
    assert len(plain) > 15


def test_an_error_stops_the_statement_beside_it(given):
    session = given(traces=[trace()]).session
    session.connection.execute("set threads = 2")
    has_started = threading.Event()

    def work(name):
        if name == "fails":
            has_started.wait(10)
            raise ReportsError("No room.")
        has_started.set()
        session.connection.execute("select sum(hash(range)) from range(1e15::bigint)").fetchall()

    with pytest.raises(ReportsError, match="No room"):
        session.each(work, ["fails", "endless"])
    assert session.rows("coverage")[0]["total"] == 1


def test_a_session_that_is_dropped_frees_its_tables(given):
    session = given(traces=[trace()]).session
    count = "select count(*) as databases from duckdb_databases()"
    before = session.fetch(count)
    held = session.within(session.scope).connection
    gc.collect()
    assert session.fetch(count) != before
    del held
    gc.collect()
    assert session.fetch(count) == before
