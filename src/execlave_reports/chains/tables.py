"""Fills the tables that the chain queries cannot compute: the pins, and the walked events."""

import csv
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import msgspec

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.chains.recipes import recipes
from execlave_reports.chains.walk import Event, Placed, walk
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import OWN_CSV, literal, pattern, sql_file


def add_chain_tables(session: Session, previous: Checkpoint | None) -> None:
    unprotected = {name: r.unprotected for name, r in recipes(session.settings).items()}
    session.set_variable("unprotected", "json", msgspec.json.encode(unprotected).decode())
    session.set_variable("recipe", "varchar", session.settings.chains.recipe)
    session.fillers["walked_events"] = partial(_fill_walked, session)
    for table, listing in previous.listings.items() if previous else ():
        session.fillers[table] = partial(_fill_from_listing, session, table, listing)
        if listing.count(b"\n") > 1:  # more than a header
            session.given.add(table)


def _fill_from_listing(session: Session, table: str, listing: bytes) -> None:
    path = session.database.scratch_file()
    path.write_bytes(listing)
    # The listing put an apostrophe before text that a spreadsheet would run.
    cells = (
        f"regexp_replace({name}, '^''', '')" for name in session.connection.table(table).columns
    )
    header = listing.partition(b"\n")[0].decode("utf-8-sig").strip().split(",")
    source = _read_csv(path, header, len(listing))
    session.connection.execute(f"insert into {table} select {', '.join(cells)} from {source}")


def _fill_walked(session: Session) -> None:
    path = session.database.scratch_file()
    with path.open("w", encoding="utf-8", newline="") as stream:
        write = csv.writer(stream).writerow
        write(Placed._fields)  # DuckDB takes the first line end that it meets, even in a cell
        longest = max(map(write, walk(_events(session))), default=0)
    if longest:
        source = _read_csv(path, Placed._fields, 4 * longest)
        session.connection.execute(f"insert into walked_events from {source}")


def _read_csv(path: Path, names: Sequence[str], longest: int) -> str:
    """Nothing is left to the sniffer or to a default limit, as a chain's name may be any text."""
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in names)
    return (
        f"read_csv({literal(pattern(path))}, {OWN_CSV}, header = true, "
        f"auto_detect = false, columns = {{{columns}}}, "
        f"max_line_size = {longest + 16}, buffer_size = {max(2 * longest, 2**24)})"
    )


def _events(session: Session) -> Iterator[Event]:
    session.build("events_to_walk")
    result = session.connection.execute(sql_file("chains/walk_input"))
    return map(Event._make, chain.from_iterable(iter(partial(result.fetchmany, 10_000), [])))
