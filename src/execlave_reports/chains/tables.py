"""Gives a session the tables that the chain queries cannot compute: the pins, and the places."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import msgspec

from execlave_reports.chains.checkpoint import PINNED, Checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import OWN_CSV, literal, pattern, sql_file


def add_chain_tables(session: Session, previous: Checkpoint | None) -> None:
    unprotected = {name: r.unprotected for name, r in recipes(session.settings).items()}
    session.set_variable("unprotected", "json", msgspec.json.encode(unprotected).decode())
    session.set_variable("recipe", "varchar", session.settings.chains.recipe)
    _give_folded(session)
    session.give("walked_events", partial(_fill_walked, session))
    for table in PINNED:
        listing = previous.listings.get(table, b"") if previous else b""
        if previous and listing.count(b"\n") > 1:  # more than a header
            session.give(table, partial(_fill_from_listing, session, table, listing, previous))
            session.given.add(table)
        else:
            session.give(table)


def _give_folded(session: Session) -> None:
    """Only a bare check folds events away, and its database has no other session."""
    run = session.connection.execute
    made = "from duckdb_tables() where database_name = 'memory' and table_name = 'folds'"
    if run(made).fetchall():
        run(sql_file("chains/fold/count_folded"))
        session.give("folded_events", partial(_fill_folded, session))
    else:
        session.give("folded_events")


def _fill_folded(session: Session) -> None:
    session.connection.execute(sql_file("chains/fold/fill_folded"))


def _fill_from_listing(session: Session, table: str, listing: bytes, previous: Checkpoint) -> None:
    path = session.database.scratch_file()
    path.write_bytes(listing)
    # The listing put an apostrophe before text that a spreadsheet would run: see `inert`.
    generator = previous.body.get("generator")
    guards_start_only = isinstance(generator, dict) and generator.get("version") == "0.1.0"
    guard = literal("(^)'" if guards_start_only else r"(^|[;\t\r\n])'")
    cells = (
        rf"regexp_replace({name}, {guard}, '\1', 'g')"
        for name in session.connection.table(table).columns
    )
    header = listing.partition(b"\n")[0].decode("utf-8-sig").strip().split(",")
    source = _read_csv(path, header, len(listing))
    session.connection.execute(f"insert into {table} select {', '.join(cells)} from {source}")
    if table == "pins":
        session.connection.execute(sql_file("chains/name_agent_pins"))


def _read_csv(path: Path, names: Sequence[str], longest: int) -> str:
    """Nothing is left to the sniffer or to a default limit, as a chain's name may be any text."""
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in names)
    return (
        f"read_csv({literal(pattern(path))}, {OWN_CSV}, header = true, "
        f"auto_detect = false, columns = {{{columns}}}, "
        f"max_line_size = {longest + 16}, buffer_size = {max(2 * longest, 2**24)})"
    )


def _fill_walked(session: Session) -> None:
    if "audit_events" in session.given:
        from execlave_reports.chains.placing import place_events

        for source in ("events_to_walk", "event_links", "folded_events", "pins"):
            session.build(source)
        place_events(session.connection)
