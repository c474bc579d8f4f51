"""Follows the links of all events at once, in arrays that are indexed by an event's id.

A stretch is a start with all the events that follow from it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

NO_PARENT = -1
REASONS = (None, "sequence_gap", "fork", "broken_link", "content_changed", "duplicate_key")
SEQUENCE_GAP, FORK, BROKEN_LINK = 1, 2, 3


@dataclass(frozen=True)
class Events:
    is_event: Flags  # a copy's id, or a bad row's, is no event's
    parent: Numbers
    content_break: Numbers  # an index into REASONS
    shares_id: Flags
    skips_sequence: Flags
    steps: Numbers  # from its parent: more than 1 if it stands for the events between


@dataclass(frozen=True)
class Stretches:
    starts: Numbers  # in the order that decides where links leave it open
    number: Numbers  # of each event's stretch, as an index into `starts`
    distance: Numbers  # of each event from its start


def find_stretches(events: Events, oldest_first: Callable[[Numbers], Numbers]) -> Stretches:
    ids = np.arange(len(events.parent), dtype=np.int32)
    # A changed event's link is not believed where a sound event makes the same one.
    is_start = (events.parent == NO_PARENT) | ((events.content_break > 0) & (_claims(events) > 0))
    starts = oldest_first(ids[is_start & events.is_event])
    top, distance = climb(np.where(is_start, ids, events.parent), is_start, events.steps)
    if (looped := ids[~is_start[top]]).size:  # no start leads to these
        entries = _loop_entries(events.parent, oldest_first(looped))
        is_start[entries] = True
        starts = np.concatenate([starts, entries])
        top, distance = climb(np.where(is_start, ids, events.parent), is_start, events.steps)
    numbers = np.zeros_like(ids)
    numbers[starts] = np.arange(len(starts))
    return Stretches(starts, numbers[top], distance)


def _claims(events: Events) -> Numbers:
    """For each event, how many unchanged events link to the one that it links to."""
    has_parent = events.parent != NO_PARENT
    claimed = events.parent[has_parent & (events.content_break == 0)]
    counts = np.bincount(claimed, minlength=len(has_parent)).astype(np.int32)
    return np.where(has_parent, counts[events.parent], 0)


def climb(above: Numbers, is_start: Flags, steps: Numbers | int = 1) -> tuple[Numbers, Numbers]:
    """Each round doubles how far up each event sees, until it sees its start."""
    # Events mostly follow the one before them, and each such run is climbed at once.
    ids = np.arange(len(above), dtype=np.int32)
    is_next = above == ids - 1
    first = np.maximum.accumulate(ids * ~is_next)
    distance: Numbers = (~is_start).astype(np.int32) * steps
    travelled = np.cumsum(distance, dtype=np.int32)
    distance = np.where(is_next, travelled - travelled.take(first), distance)
    above = np.where(is_next, first, above)
    for _ in range(len(above).bit_length()):
        further = distance.take(above)
        if not further.any():
            break
        distance, above = distance + further, above.take(above)
    return above, distance


def _loop_entries(parent: Numbers, looped: Numbers) -> Numbers:
    """An event starts a stretch if it is the oldest of all that it follows from."""
    ranks = np.arange(len(looped))
    rank_of = np.zeros_like(parent)
    rank_of[looped] = ranks
    above, oldest = rank_of[parent[looped]], ranks
    for _ in range(len(looped).bit_length()):
        oldest, above = np.minimum(oldest, oldest[above]), above[above]
    entries: Numbers = looped[oldest == ranks]
    return entries


def place(
    events: Events, stretches: Stretches, chains: Numbers, is_genesis: Flags
) -> tuple[Numbers, Numbers]:
    """Each event's place in its chain, and its first fault as an index into REASONS.

    `chains` numbers the chain of each stretch, and `is_genesis` says whether it has one.
    """
    starts, is_changed = stretches.starts, events.content_break > 0
    is_sound_genesis = is_genesis & ~is_changed[starts]
    before = _places_before(stretches, chains, is_sound_genesis)
    has_parent = events.parent != NO_PARENT
    has_rival = np.bincount(chains, is_sound_genesis)[chains] > 1

    reasons = np.zeros(len(has_parent), np.int8)  # each later one overrides the earlier
    reasons[events.skips_sequence & ~(has_parent & is_changed[events.parent])] = SEQUENCE_GAP
    reasons[(_claims(events) > 1) | events.shares_id] = FORK
    reasons[starts[is_genesis & has_rival]] = FORK
    reasons[starts[~is_genesis & ((before > 0) | has_parent[starts])]] = BROKEN_LINK
    reasons[is_changed] = events.content_break[is_changed]
    return before[stretches.number] + stretches.distance + 1, reasons


def _places_before(stretches: Stretches, chains: Numbers, goes_first: Flags) -> Numbers:
    """How many places the earlier stretches of its chain take up, for each stretch."""
    lengths = np.zeros(len(chains), np.int32)
    np.maximum.at(lengths, stretches.number, stretches.distance + 1)
    order = np.lexsort((~goes_first, chains))
    running = np.cumsum(lengths[order]) - lengths[order]
    before = np.empty_like(lengths)
    before[order] = running - running[np.searchsorted(chains[order], chains[order])]
    return before
