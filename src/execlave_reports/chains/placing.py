"""Fills `walked_events`: reads the links from the database, follows them, and writes the places."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np

from execlave_reports.chains.links import (
    NO_PARENT,
    REASONS,
    Events,
    Numbers,
    Stretches,
    find_stretches,
    place,
)
from execlave_reports.chains.rotations import name_by_rotation, written_order
from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file

Arrays = dict[str, Any]


def place_events(connection: Connection) -> None:
    events = _events(connection)
    if events is None:
        return
    stretches = find_stretches(events, lambda ids: _describe(connection, ids)["id"])
    starts = _describe(connection, stretches.starts)
    order = np.argsort(stretches.number[starts["id"]])
    starts = {name: column[order] for name, column in starts.items()}

    # Chains without a field for their name are numbered after the others.
    chains = starts["chain_number"]
    first = int(chains.max()) + 1
    names: dict[str, int] = {}
    if starts["lacks_chain"].any():
        for number, name in _rotation_names(connection, events, stretches, starts).items():
            chains[number] = first + names.setdefault(name, len(names))

    places, reasons = place(events, stretches, chains, starts["is_genesis"])
    ids = np.flatnonzero(events.is_event)
    name_numbers = (chains - first).astype(np.int32)[stretches.number[ids]]
    given = {"names": msgspec.json.encode(list(names)).decode(), "reasons": list(REASONS)}
    with shown(connection, id=ids, place=places[ids], reason=reasons[ids], name=name_numbers):
        connection.execute(sql_file("chains/walk/store_places"), given)


def _events(connection: Connection) -> Events | None:
    links = _arrays(connection, "links")
    if not len(links["id"]):
        return None
    size = int(links["id"].max()) + 1
    faults = _arrays(connection, "faults", reasons=list(REASONS))
    content_break = _by_id(faults, "reason", size)
    # If several events have the hash that one links to, it follows the first that is unchanged.
    if (repeats := np.bincount(links["id"])[links["id"]] > 1).any():
        rows = np.flatnonzero(repeats)
        parents = links["parent_id"][rows]
        rows = rows[np.lexsort((parents, content_break[parents] > 0))]
        repeats[rows[np.unique(links["id"][rows], return_index=True)[1]]] = False
        links = {name: column[~repeats] for name, column in links.items()}
    folded = _by_id(_arrays(connection, "folded"), "events_before", size)
    return Events(
        is_event=np.bincount(links["id"]) > 0,
        parent=_by_id(links, "parent_id", size, NO_PARENT),
        content_break=content_break,
        shares_id=_by_id(faults, "shares_id", size),
        skips_sequence=_by_id(links, "skips_sequence", size) & (folded == 0),
        steps=folded + 1,
    )


def _rotation_names(
    connection: Connection, events: Events, stretches: Stretches, starts: Arrays
) -> dict[int, str]:
    """A chain is named by its pin, else by its first event."""
    own_names, named = {}, {}
    for number in np.flatnonzero(starts["lacks_chain"]).tolist():
        has_parent = events.parent[stretches.starts[number]] != NO_PARENT
        own_names[number] = ("" if has_parent else starts["own_name"][number]) or "loop"
        if starts["is_genesis"][number] and starts["own_name"][number]:
            named[number] = own_names[number]
    pinned = connection.execute(sql_file("chains/walk/pinned_events")).fetchall()
    pinned.sort(key=lambda pin: (stretches.distance[pin[0]], pin[1]))
    named |= {int(stretches.number[event]): name for event, name in reversed(pinned)}
    if len(named) == len(own_names):
        return named
    rows = _arrays(connection, "rows_without_chain")
    file, row = (_by_id(rows, name, len(events.parent)) for name in ("file_id", "row"))
    order = written_order(file, row, events.parent, events.steps)
    order = order[row[order] > 0]
    return name_by_rotation(stretches.number[order], file[order], named, own_names)


def _describe(connection: Connection, ids: Numbers) -> Arrays:
    with shown(connection, id=ids):
        return _arrays(connection, "oldest_first")


def _arrays(connection: Connection, name: str, **given: object) -> Arrays:
    return connection.execute(sql_file(f"chains/walk/{name}"), given).fetchnumpy()


def _by_id(found: Arrays, name: str, size: int, default: int = 0) -> Any:
    column = np.full(size, default, found[name].dtype)
    column[found["id"]] = found[name]
    return column


@contextmanager
def shown(connection: Connection, **columns: Numbers) -> Iterator[None]:
    """Lets SQL read the arrays as the table `from_walk`."""
    connection.register("from_walk", columns)
    try:
        yield
    finally:
        connection.unregister("from_walk")
