"""Tells an API page from a record, and finds a page's lists and the total that it announces."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from msgspec import Raw

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.json_rows import (
    Members,
    items_of,
    members_of,
    opener,
    unquoted,
)
from execlave_reports.ingest.names import Names
from execlave_reports.kinds import kinds, name_key

LIST_NAMES = {"data", "events", "items", "records", "results", "hits"}
# An object with one of these is a record, even if it also holds a list called `events`.
RECORD_KEYS = {"traceid", "executionid", "outcomeid", "eventid", "entryid", "hash", "event"}
# What a page says about itself. An empty list beside other keys is only some row's field.
ABOUT_PAGE = re.compile(
    "meta|total|pag|next|prev|cursor|count|limit|offset|size|more|link|url|object|success|^ok$"
    "|status|error|warning|message|request|took|timedout|shards|score|token|version|fields"
    "|highlighted|valid|verif|agentid|runid|projectid|organizationid"
)
TOTAL_PLACES = {"meta", "pagination", "hits", "total"}
TOTAL_NAMES = {"total", "totalcount", "totalitems"}
PARTIAL = {
    **dict.fromkeys(("timed_out", "terminated_early", "is_partial"), re.compile(b"^true")),
    "_shards": re.compile(rb'"failed"\s*:\s*[1-9]'),
    "error": re.compile(b'"PartialError"'),
}
DEPTH = 4


@dataclass(frozen=True)
class Listed:
    name: str
    items: list[Raw]
    is_expected: bool  # its name or its first item says that it holds records


def is_list_name(name: str) -> bool:
    return name_key(name) in LIST_NAMES or name_key(name) in map(name_key, kinds())


def page_lists(members: Members, names: Names) -> list[Listed]:
    """Every list of objects in a page. A record has none, whatever lists it holds."""
    keys = tuple(members)
    if not RECORD_KEYS.isdisjoint(map(name_key, keys)) or names.is_wrapper(keys):
        return []
    found = [(name, items, _holds_records(items, names)) for name, items in _lists(members, DEPTH)]
    lists = [Listed(name, items, fits or is_list_name(name)) for name, items, fits in found]
    if not any(listed.is_expected for listed in lists):
        return []
    if (
        bytes(members.get("messageType", b"")) == b'"CONTROL_MESSAGE"'
    ):  # CloudWatch's test of a line
        return [Listed(listed.name, [], True) for listed in lists]
    lists += [Listed(name, [one], True) for name, one in members.items() if _is_record(one, names)]
    match = names.matches(keys)[0]
    if any(fits for *_, fits in found):
        # An agent needs so few fields that a page of its traces may have them too.
        return [] if match.is_whole and len(match.kind.requirements) > 1 else lists
    is_bare = all(is_list_name(key) or ABOUT_PAGE.search(name_key(key)) for key in keys)
    is_filled = any(listed.items for listed in lists if listed.is_expected)
    is_row = match.is_whole if not is_filled else match.is_whole and match.required > 1
    return lists if not is_row and (is_bare or (is_filled and match.required < 2)) else []


def declared_totals(members: Members, within: str = "") -> Iterator[int]:
    for name, value in members.items():
        if opener(value) == b"{" and name_key(name) in TOTAL_PLACES:
            yield from declared_totals(members_of(value), name_key(name))
        elif name_key(name) in TOTAL_NAMES or (within, name) == ("total", "value"):
            yield from map(int, re.findall(rb'^"?(\d{1,15})(?:\.0)?"?$', bytes(value)))


def check_whole(members: Members, shown: str) -> None:
    for key, sign in PARTIAL.items():
        if key in members and sign.search(bytes(members[key])):
            raise ReportsError(
                f"{shown}: the search says under `{key}` that its answer is only partial. "
                "Search again, over a shorter time."
            )


def _is_record(value: Raw, names: Names) -> bool:
    """One that stands beside a page's lists. A filter or an agent's name has fewer fields."""
    if opener(value) != b"{":
        return False
    match = names.matches(tuple(members_of(value)))[0]
    return match.is_whole and match.required > 2


def _lists(members: Members, depth: int) -> Iterator[tuple[str, list[Raw]]]:
    for name, value in members.items():
        if opener(value) == b"[":
            items = items_of(value)
            if is_list_name(name) or any(opener(item) == b"{" for item in items):
                yield name, items
        elif opener(value) == b"{" and depth:
            yield from _lists(members_of(value), depth - 1)


def _holds_records(items: list[Raw], names: Names) -> bool:
    for item in items[:3]:
        with suppress(ValueError):
            keys = tuple(members_of(unquoted(item)))
            if names.look_like_records(keys) or names.is_wrapper(keys):
                return True
    return False
