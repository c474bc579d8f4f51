"""The link pass places events as a walk from one event to the next does."""

from collections import Counter
from random import Random

import msgspec
import pytest
from reference_walk import Event, walk

from execlave_reports.chains.checkpoint import PinChanges
from execlave_reports.chains.tables import add_chain_tables
from execlave_reports.engine.database import Database
from execlave_reports.engine.session import Session
from execlave_reports.scope import ALL_TIME, Scope, parse_instant
from execlave_reports.settings import Settings

CONTENTS = ("content_changed", "duplicate_key", "unmatched", "payload_missing")
COLUMNS = {
    **dict.fromkeys(("file_id", "row", "sequence"), "bigint"),
    **dict.fromkeys(("event_id", "chain", "hash", "previous_hash", "content"), "varchar"),
    "standing": "varchar",
}


def tangle(rng):
    """Chains with gaps, forks, loops, copies and shared hashes and ids, over three files."""
    events = []
    for number in range(120):
        name, odds = rng.choice([None, f"chain-{number}"]), rng.choice([0, 0.05, 0.3])
        hashes = [f"{number}-{n}" for n in range(rng.choice([1, 2, 5, 40]))]
        is_numbered, file_id = rng.random() < 0.5, rng.randrange(3)
        usual = rng.choice(["ok", "ok", "unmatched"])
        for n, own in enumerate(hashes):
            plain = {
                "file_id": (file_id, rng.randrange(3)),
                "sequence": (n + 1 if is_numbered else None, rng.choice([None, n])),
                "event_id": (own, rng.choice(hashes)),
                "hash": (own, rng.choice(hashes)),
                "previous_hash": (hashes[n - 1] if n else None, rng.choice([*hashes, "?", None])),
                "content": (usual, rng.choice(CONTENTS)),
                "standing": (None, "duplicate"),
            }
            events.append({k: v[rng.random() < odds] for k, v in plain.items()} | {"chain": name})
    files = [[event for event in events if event["file_id"] == n] for n in range(3)]
    files[1].reverse()
    rng.shuffle(files[2])
    return [event | {"row": row} for file in files for row, event in enumerate(file, 1)]


def to_walk(stored, pins):
    events = {id: event for id, event in enumerate(stored) if not event["standing"]}
    matching = {event["chain"] for event in events.values() if event["content"] == "ok"}

    def content_break(event):
        if event["content"] == "unmatched" and event["chain"] in matching:
            return "content_changed"
        return event["content"] if event["content"] in CONTENTS[:2] else None

    def claims_id(event):
        return not content_break(event) or (event["content"], event["chain"]) == ("unmatched", None)

    def age(id):
        e = events[id]
        return e["chain"] or "", e["sequence"] is None, e["sequence"], e["file_id"], e["row"]

    ids = Counter(event["event_id"] for event in events.values() if claims_id(event))
    by_hash = {}
    for id, event in events.items():
        by_hash.setdefault((event["chain"], event["hash"]), []).append(id)
    for id in sorted(events, key=age):
        e = events[id]
        parents = by_hash.get((e["chain"], e["previous_hash"]), [])
        parent = min(parents, key=lambda p: bool(content_break(events[p])), default=None)
        is_genesis = e["previous_hash"] is None
        if parent is not None and events[parent]["sequence"] is not None:
            skips = e["sequence"] != events[parent]["sequence"] + 1
        else:
            skips = is_genesis and e["sequence"] not in (None, 1)
        pinned_as = pins.get(e["hash"]) or pins.get(e["previous_hash"])
        own_name = e["event_id"] if parent is None else None
        where = (e["chain"], pinned_as, own_name, e["file_id"], e["row"])
        yield Event(id, parent, *where, is_genesis, content_break(e), ids[e["event_id"]] > 1, skips)


@pytest.mark.parametrize("seed", range(8))
def test_every_event_has_the_chain_place_and_fault_that_the_walk_gives(seed):
    rng = Random(seed)
    stored = tangle(rng)
    pins = {event["hash"]: f"pin-{rng.randrange(20)}" for event in rng.sample(stored, 30)}
    session = Session(Database(), Scope(ALL_TIME, parse_instant(None)), Settings())
    run = session.connection.execute
    run(
        "insert into stored.files by name select range as file_id, range::varchar as label, "
        "'audit_events' as kind, 1 as row_count from range(3)"
    )
    run(
        "insert into stored.audit_events by name "
        f"select unnest(from_json(?, '{msgspec.json.encode([COLUMNS]).decode()}'), max_depth := 2)",
        [msgspec.json.encode(stored).decode()],
    )
    add_chain_tables(session, None, PinChanges())
    session.build("pins")
    run(
        "insert into pins (head_hash, chain) select unnest(?), unnest(?)",
        [list(pins), list(pins.values())],
    )
    found = session.fetch("select id, chain, place, reason from placed_events order by id")
    expected = sorted(walk(to_walk(stored, pins)))
    assert [tuple(row.values()) for row in found] == expected
    assert len({event.reason for event in expected}) == 6
