"""Tells an API page from a record, and finds a page's lists and the total that it announces."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Raw

from execlave_reports.ingest.recognise import Names
from execlave_reports.kinds import kinds, name_key

LIST_NAMES = {"data", "events", "items", "records", "results"}
# An object with one of these is a record, even if it also holds a list called `events`.
RECORD_KEYS = {"traceid", "executionid", "outcomeid", "eventid", "entryid", "hash", "event"}
OBJECTS = re.compile(rb"\[\s*\{")

Members = dict[str, Raw]

members_of = msgspec.json.Decoder(Members).decode
_items = msgspec.json.Decoder(list[Raw]).decode


def is_list_name(name: str) -> bool:
    return name_key(name) in LIST_NAMES or name_key(name) in map(name_key, kinds())


def record_lists(members: Members, names: Names) -> dict[str, list[Raw]]:
    """The lists of records in a page. A record has none, whatever lists it holds."""
    if not RECORD_KEYS.isdisjoint(map(name_key, members)):
        return {}
    lists: dict[str, list[Raw]] = {}
    for name in filter(is_list_name, members):
        opener = bytes(memoryview(members[name])[:1])
        if opener == b"[":
            lists[name] = _items(members[name])
        elif opener == b"{":
            lists |= record_lists(members_of(members[name]), names)
    if not lists:
        return lists
    match = names.matches(tuple(members))[0]
    # An agent needs so few fields that a page of its traces may have them too.
    is_sure = len(match.kind.requirements) > 1 or not any(lists.values())
    return {} if is_sure and match.is_suggested and not match.missing else lists


def other_lists(members: Members) -> Iterator[str]:
    """A page's lists of objects that go unread, because no kind answers to their name."""
    for name, value in members.items():
        if not is_list_name(name):
            if OBJECTS.match(memoryview(value)):
                yield name
        elif bytes(memoryview(value)[:1]) == b"{":
            yield from other_lists(members_of(value))


def declared_total(members: Members) -> Iterator[int]:
    for name, value in members.items():
        if name_key(name) == "meta" and isinstance(meta := msgspec.json.decode(value), dict):
            for key, total in meta.items():
                if name_key(key) == "total" and re.fullmatch(r"\d{1,15}(\.0)?", str(total)):
                    yield int(float(total))
