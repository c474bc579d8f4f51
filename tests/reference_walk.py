"""Follows links one event at a time. The product, which uses arrays, must agree with this."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple


class Event(NamedTuple):
    id: int
    parent_id: int | None
    chain: str | None
    pinned_as: str | None
    own_name: str | None
    file_id: int
    row: int
    is_genesis: bool
    content_break: str | None
    shares_id: bool
    skips_sequence: bool


class Placed(NamedTuple):
    id: int
    chain: str
    place: int
    reason: str | None


# Events that follow from one start, each with its distance from that start.
Stretch = list[tuple[Event, int]]


def walk(events: Iterable[Event]) -> Iterator[Placed]:
    """`events` come grouped by chain, and oldest first by their sequence, time and row."""
    for name, group in groupby(events, lambda event: event.chain):
        members = _each_once(list(group))
        claims = Counter(event.parent_id for event in members if event.content_break is None)
        stretches = _stretches(members, claims)
        chains = _by_rotation(stretches) if name is None else {name: stretches}
        for chain, own in chains.items():
            yield from _place(chain, own, claims)


def _each_once(events: list[Event]) -> list[Event]:
    """If several events have the hash that one links to, it follows an unchanged one."""
    changed = {event.id for event in events if event.content_break}
    chosen: dict[int, Event] = {}
    for event in events:
        if event.id not in chosen or chosen[event.id].parent_id in changed:
            chosen[event.id] = event
    return list(chosen.values())


def _stretches(events: list[Event], claims: Counter[int | None]) -> list[Stretch]:
    children: dict[int, list[Event]] = defaultdict(list)
    starts = []
    for event in events:
        # A changed event's link is not believed where a sound event makes the same one.
        if event.parent_id is None or (event.content_break and claims[event.parent_id]):
            starts.append(event)
        else:
            children[event.parent_id].append(event)
    stretches, seen = [], set()
    for start in (*starts, *events):  # what no start leads to is a loop
        if start.id in seen:
            continue
        seen.add(start.id)
        stretch = [(start, 0)]
        for event, distance in stretch:
            for child in children.pop(event.id, ()):
                if child.id not in seen:
                    seen.add(child.id)
                    stretch.append((child, distance + 1))
        stretches.append(stretch)
    return stretches


def _by_rotation(stretches: list[Stretch]) -> dict[str, list[Stretch]]:
    """Each genesis starts a chain. Any other stretch belongs to the chain before it in its file."""
    chains: dict[str, list[Stretch]] = defaultdict(list)
    names: dict[int, str] = {}
    # In a file that is newest first, "before" is further down.
    by_id = {event.id: event for stretch in stretches for event, _ in stretch}
    trend: Counter[int] = Counter()
    for stretch in stretches:
        for other, _ in stretch:
            if (
                (one := by_id.get(other.parent_id))
                and one.file_id == other.file_id
                and one != other
            ):
                trend[one.file_id] += 1 if one.row < other.row else -1
    owners = sorted(
        (event.file_id, -event.row if trend[event.file_id] < 0 else event.row, number)
        for number, stretch in enumerate(stretches)
        for event, _ in stretch
    )
    for number, stretch in enumerate(stretches):
        start = stretch[0][0]
        pins = [(distance, event.pinned_as) for event, distance in stretch if event.pinned_as]
        pinned = min(pins)[1] if pins else None
        if name := pinned or (start.own_name if start.is_genesis else None):
            names[number] = name
    for _, in_file in groupby(owners, lambda owner: owner[0]):
        before = None
        for _, _, number in in_file:
            before = names.setdefault(number, before or stretches[number][0][0].own_name or "loop")
    for number, stretch in enumerate(stretches):
        chains[names[number]].append(stretch)
    return chains


def _place(chain: str, stretches: list[Stretch], claims: Counter[int | None]) -> Iterator[Placed]:
    stretches = sorted(stretches, key=lambda stretch: not _is_sound_genesis(stretch[0][0]))
    geneses = sum(_is_sound_genesis(stretch[0][0]) for stretch in stretches)
    changed = {event.id for stretch in stretches for event, _ in stretch if event.content_break}
    placed = 0
    for stretch in stretches:
        for event, distance in stretch:
            is_fork = event.parent_id is not None and claims[event.parent_id] > 1
            if event.content_break:
                reason: str | None = event.content_break
            elif distance == 0 and not event.is_genesis and (placed or event.parent_id is not None):
                reason = "broken_link"
            elif is_fork or event.shares_id or (event.is_genesis and geneses > 1):
                reason = "fork"
            elif event.skips_sequence and event.parent_id not in changed:
                reason = "sequence_gap"
            else:
                reason = None
            yield Placed(event.id, chain, placed + distance + 1, reason)
        placed += stretch[-1][1] + 1


def _is_sound_genesis(event: Event) -> bool:
    return event.is_genesis and event.content_break is None
