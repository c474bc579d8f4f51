"""Runs the signer's own checks, whose rows join the findings."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import TYPE_CHECKING

import duckdb

from execlave_reports.engine.catalog import Catalog
from execlave_reports.engine.check_sql import checked_check
from execlave_reports.engine.database import Connection, sql_errors
from execlave_reports.engine.dependencies import names_read, tables_read
from execlave_reports.engine.own_sql import use_zone
from execlave_reports.engine.query import Query
from execlave_reports.engine.sql import literal
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import name_key
from execlave_reports.settings import Check, UnrunCheck

if TYPE_CHECKING:
    from execlave_reports.engine.session import Session

SECONDS = 30.0  # for each check, and as much again for each million rows loaded
MOST_CASES = 10_000_000
REMEDY = "Follow the signer's own procedure for this check."


def refuse_our_codes(queries: Catalog, checks: Mapping[str, Check]) -> None:
    ours = {name_key(query.name): query.name for query in queries.in_layers("findings")}
    for name in checks:
        if code := ours.get(name_key(name)):
            raise ReportsError(f"[checks.{name}]: {code} is a built-in finding. Rename the check.")


def described(checks: Mapping[str, Check]) -> dict[str, Query]:
    """Each check as the pages know a finding."""
    return {
        name: Query(
            name, "findings", check.title, {"severity": check.severity, "remedy": REMEDY}, {}, ""
        )
        for name, check in checks.items()
    }


def run_checks(session: "Session") -> None:
    """Fills `own_findings`."""
    for name, check in session.settings.checks.items():
        if not isinstance(check, UnrunCheck):
            try:
                _run(session, name, check)
            except ReportsError as error:
                raise ReportsError(f"[checks.{name}] in the settings: {error}") from None


def _run(session: "Session", name: str, check: Check) -> None:
    connection = session.connection
    select = checked_check(connection, check.sql)
    for view in tables_read(connection, select):
        _require_readable(session.catalog, view)
        session.build(view)
    [(loaded,)] = connection.execute("select sum(row_count) from stored.files").fetchall()
    try:
        use_zone(connection, session.scope.period.timezone)
        with sql_errors(), _time_limit(connection, SECONDS * (1 + (loaded or 0) / 1e6)):
            [(cases,)] = connection.execute(_insert(connection, name, check, select)).fetchall()
    finally:
        use_zone(connection, "UTC")
    if cases > MOST_CASES:
        raise ReportsError(f"It gives more than {MOST_CASES:,} rows. Select only those at fault.")


def _insert(connection: Connection, name: str, check: Check, select: str) -> str:
    columns = [row[0].lower() for row in connection.execute(f"describe ({select}\n)").fetchall()]
    if "record_id" not in columns:
        raise ReportsError("It gives no column record_id. Write, say, `trace_id as record_id`.")
    # A listing cannot tell empty text from none, and the next report compares with the listing.
    record_id, agent_id, detail, file, row = (
        f"nullif(\"{column}\"::varchar, '')" if column in columns else "null"
        for column in ("record_id", "agent_id", "detail", "file", "row")
    )
    return (
        f"insert into own_findings select {literal(name)}, {literal(check.severity)}, "
        f"coalesce({record_id}, error('Refused: It gives a row whose record_id is empty.')), "
        f"{agent_id}, {detail}, {file}, {row} from ({select}\n) limit {MOST_CASES + 1}"
    )


def _require_readable(queries: Catalog, view: str) -> None:
    public = [query.name for query in queries.public]
    if view not in public:
        nearest = ", ".join(get_close_matches(view, public, n=3, cutoff=0))
        raise ReportsError(f"There is no public view {view!r}. The nearest are {nearest}.")
    read = [view]
    for name in filter(queries.__contains__, read):
        read += [each for each in names_read(queries[name].sql) if each not in read]
    if "findings" in read or "every_reason" in read:
        raise ReportsError(
            f"It cannot read {view}, which its own rows go into. A built-in finding can be read "
            "by its code."
        )


@contextmanager
def _time_limit(connection: Connection, seconds: float) -> Iterator[None]:
    done, late = threading.Event(), threading.Event()

    def watch() -> None:
        pause = seconds
        while not done.wait(pause):  # again and again, as one between two statements is lost
            late.set()
            connection.interrupt()
            pause = 0.05

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except duckdb.Error:
        if not late.is_set():
            raise
    finally:
        done.set()
        watcher.join()
    if late.is_set():
        raise ReportsError(f"It ran over its time limit of {seconds:.0f} seconds. Simplify it.")
