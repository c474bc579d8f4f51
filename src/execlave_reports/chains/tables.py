"""Gives a session the tables that the chain queries cannot compute: the pins, and the places."""

import csv
import io
import re
from functools import partial

import msgspec

from execlave_reports.chains.checkpoint import Checkpoint, PinChanges
from execlave_reports.chains.recipes import recipes
from execlave_reports.engine.given_listings import has_rows, insert_listing
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file


def add_chain_tables(session: Session, previous: Checkpoint | None, changes: PinChanges) -> None:
    unprotected = {name: r.unprotected for name, r in recipes(session.settings).items()}
    session.set_variable("unprotected", "json", msgspec.json.encode(unprotected).decode())
    session.set_variable("recipe", "varchar", session.settings.chains.recipe)
    _give_folded(session)
    session.give("walked_events", partial(_fill_walked, session))
    session.set_variable("kept_breaks", "varchar[]", list(map(chain_of, changes.kept)))
    session.set_variable("restarted_chains", "varchar[]", [pin["chain"] for pin in changes.dropped])
    listings, version = (previous.listings, previous.version) if previous else ({}, None)
    session.give("pins", partial(_fill_pins, session, previous, changes))
    stated = listings.get("stated_breaks", b"")
    session.give(
        "stated_breaks", partial(insert_listing, session, "stated_breaks", stated, version)
    )
    if changes.kept or has_rows(listings.get("pins", b"")):
        session.given.add("pins")


def chain_of(pin: dict[str, str]) -> str:
    """A name in a listing has an apostrophe where a spreadsheet would run it."""
    return re.sub(r"(^|[;\t\r\n])'", r"\1", pin["chain"])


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


def _fill_pins(session: Session, previous: Checkpoint | None, changes: PinChanges) -> None:
    if previous:
        insert_listing(session, "pins", previous.listings.get("pins", b""), previous.version)
    if changes.kept:
        kept = io.StringIO()
        writer = csv.DictWriter(kept, list(changes.kept[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(changes.kept)
        insert_listing(session, "pins", kept.getvalue().encode(), None)
    if "pins" in session.given:
        session.connection.execute(sql_file("chains/name_agent_pins"))
    if changes != PinChanges():
        session.connection.execute(sql_file("chains/change_pins"))


def _fill_walked(session: Session) -> None:
    if "audit_events" in session.given:
        from execlave_reports.chains.placing import place_events

        for source in ("events_to_walk", "event_links", "folded_events", "pins"):
            session.build(source)
        place_events(session.connection)
