"""Gives a session what the previous report left open, and the findings that it listed."""

from datetime import datetime
from functools import partial

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.given_listings import insert_listing
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file

# The listings that fill each table.
LISTINGS = {
    "listed_actions": ("queue",),
    "listed_executions": ("needs_settling",),
    "listed_outcomes": ("review_queue", "decided_later"),
    "listed_steps": ("trust_history",),
    "listed_findings": ("findings",),
}
# The key in report.json that fills each table, and its rows' keys for the columns.
FIGURES = {
    "listed_scores": ("trustScores", ("agentId", "closing")),
    "listed_spans": ("recordSpans", ("kind", "lastAt")),
}


def give_carried(session: Session, previous: Checkpoint | None) -> None:
    """A table with rows counts as given, so that a month with no export of a kind loses nothing."""
    if previous is None or not _is_earlier(previous, session):
        return
    body = previous.body
    for end in ("start", "end"):
        session.set_variable(f"previous_{end}", "timestamptz", body["period"][end])
    for table, names in LISTINGS.items():
        if table == "listed_outcomes" and "decided_later" not in body["listings"]:
            names = ("review_queue", "period_outcomes")
        if any(map(body["listings"].get, names)):
            session.give(table, partial(_fill_from_listings, session, table, previous, names))
            session.given.add(table)
    for table, (key, members) in FIGURES.items():
        if rows := body.get(key):
            columns = [[row[member] for row in rows] for member in members]
            session.give(table, partial(_fill_from_figure, session, table, columns))
            session.given.add(table)


def findings_gone(session: Session) -> list[str]:
    return [row["code"] for row in session.rows("gone_findings")]


def _is_earlier(previous: Checkpoint, session: Session) -> bool:
    """A dataset may be looked at in any period, though only a later one can be signed."""
    stated, period = previous.body["period"], session.scope.period
    start, end = (datetime.fromisoformat(stated[name]) for name in ("start", "end"))
    return start < period.start and end < period.end


def _fill_from_listings(
    session: Session, table: str, previous: Checkpoint, names: tuple[str, ...]
) -> None:
    more = {}
    environment = previous.body["scope"]["environment"]
    if environment and "environment" in session.connection.table(table).columns:
        more["environment"] = environment.lower()
    for name in names:
        insert_listing(session, table, previous.listing(name), previous.version, **more)
    if "period_outcomes" in names:
        session.connection.execute(sql_file("carried/keep_undecided"))


def _fill_from_figure(session: Session, table: str, columns: list[list[object]]) -> None:
    session.connection.execute(f"insert into {table} select unnest(?), unnest(?)", columns)
