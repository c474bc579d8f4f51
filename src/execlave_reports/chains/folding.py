"""Finds the events that a bare check need not store, as a stored one can stand for them.

Nothing is judged here. An event is folded away only if no rule could find fault with it or tell it
from the one that stands for it, and every other event goes to the database.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from execlave_reports.chains.links import NO_PARENT, Flags, Numbers, climb
from execlave_reports.chains.outline import CONTENTS, NO_SEQUENCE, UnusualError

Arrays = dict[str, Any]

OK, UNMATCHED = CONTENTS.index("ok"), CONTENTS.index("unmatched")
NO_CHAIN = 0  # the number of the chain, where a recipe names none
MIX = np.array([1, 0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)
AT_ONCE = 2**15


@dataclass(frozen=True)
class Folds:
    """The events to store, by their index, and what each stands for besides itself."""

    kept: Numbers
    follows: Numbers  # the stored event that comes before it
    between: Numbers  # the events between those two
    chains: Numbers  # whole chains that are like its own
    events: Numbers  # the events of both sorts
    out_of_order: Numbers  # those that the stored links do not show


def fold(events: Arrays) -> Folds:
    """Takes the outlines, column by column, and frees the large ones."""
    parent, is_plain = _parents(events)
    ids, chain = np.arange(len(parent), dtype=np.int32), events["chain"]
    has_parent = parent != NO_PARENT
    above = np.where(has_parent, parent, ids)
    if has_parent[climb(above, ~has_parent)[0]].any():
        raise UnusualError  # a loop, which is entered at its oldest event
    is_plain &= is_plain[above]
    is_plain &= _is_faultless(events, above, has_parent)

    kinds = _kinds(events)
    model = _model_chains(chain, kinds, is_plain, has_parent)
    is_alike = (model != np.arange(len(model)))[chain]
    is_passed = _passed(events, above, is_plain & has_parent & ~is_alike, kinds)
    kept = np.flatnonzero(~(is_alike | is_passed))
    top, distance = climb(np.where(is_passed, above, ids), ~is_passed)
    follows, between = top[above[kept]], distance[above[kept]]

    # A chain's sums are carried by a plain event, as any other may turn out to be a copy.
    plain = np.flatnonzero(is_plain[kept])
    known, firsts = np.unique(chain[kept[plain]], return_index=True)
    carriers = plain[firsts]

    def carried(chains: Numbers) -> Numbers:
        sums = np.zeros(len(kept), np.int64)
        sums[carriers] = np.bincount(model[chains], minlength=len(model))[known]
        return sums

    is_upwards = _is_upwards(events, ids, above)
    unseen = is_upwards[kept].astype(int) - _is_upwards(events, kept, follows)
    return Folds(
        kept,
        follows,
        between,
        chains=carried(chain[is_alike & ~has_parent]),
        events=between + carried(chain[is_alike]),
        out_of_order=unseen + carried(chain[is_upwards & (is_alike | is_passed)]),
    )


def _parents(events: Arrays) -> tuple[Numbers, Flags]:
    """The event that each links to, and whether its hash is its own. A key only leads the way."""
    hashes, links, chain = events.pop("hash"), events.pop("link"), events["chain"]
    is_genesis, keys = events["is_genesis"], hashes @ MIX
    wanted = links @ MIX
    # Most events link to the one before them. If all do, and no hash repeats, no order is needed.
    parent = np.arange(-1, len(keys) - 1, dtype=np.int32)
    far = np.flatnonzero((wanted != np.roll(keys, 1)) & ~is_genesis).astype(np.int32)
    ranked = np.sort(keys)
    twice = np.flatnonzero(ranked[1:] == ranked[:-1])
    order = np.argsort(keys).astype(np.int32) if far.size or twice.size else far
    one, other = order[twice], order[twice + 1]
    if any((column[one] != column[other]).any() for column in (hashes, links, chain, is_genesis)):
        raise UnusualError  # which of them is linked to would decide what follows from what
    is_alone = np.ones(len(keys), np.bool_)
    is_alone[one] = is_alone[other] = False

    far = far[np.argsort(wanted[far])]
    parent[far] = order.take(np.searchsorted(ranked, wanted[far]), mode="clip")
    parent %= len(keys)
    for start in range(0, len(keys), AT_ONCE):
        part = slice(start, start + AT_ONCE)
        differs = (hashes.take(parent[part], axis=0) != links[part]).view(np.uint32)[:, 0] > 0
        parent[part][differs | is_genesis[part] | (chain[parent[part]] != chain[part])] = NO_PARENT
    return parent, is_alone


def _is_faultless(events: Arrays, above: Numbers, has_parent: Flags) -> Flags:
    content, chain, sequence = events["content"], events["chain"], events.pop("sequence")
    has_match = np.bincount(chain[content == OK], minlength=chain.max() + 1) > 0
    is_sound = (content < UNMATCHED) | ((content == UNMATCHED) & ~has_match[chain])
    before = sequence[above]
    is_in_step = np.where(
        has_parent,
        (before == NO_SEQUENCE) | (sequence == before + 1),
        ~events["is_genesis"] | (sequence == NO_SEQUENCE) | (sequence == 1),
    )
    has_rival = has_parent & (np.bincount(above[has_parent], minlength=len(above)) > 1)[above]
    ids = np.sort(events["id"])
    shares_id = np.isin(events.pop("id"), ids[1:][ids[1:] == ids[:-1]])
    is_faultless: Flags = is_sound & is_in_step & ~has_rival & ~shares_id
    return is_faultless


def _kinds(events: Arrays) -> Numbers:
    """Numbers each mix of the things that a chain's tally asks of an event."""
    mixes = events["recipe"].astype(np.int32) * len(CONTENTS) + events["content"]
    mixes = (mixes * 3 + events["closes"] + 1) * 2 + events["is_genesis"]
    numbers = np.cumsum(np.bincount(mixes) > 0) - 1
    if numbers[-1] >= 63:
        raise UnusualError
    kinds: Numbers = numbers.astype(np.int8)[mixes]
    return kinds


def _model_chains(chain: Numbers, kinds: Numbers, is_plain: Flags, has_parent: Flags) -> Numbers:
    """For each chain, the one that stands for it. Unbroken chains of the same kinds share one."""
    model = np.arange(chain.max() + 1)
    is_whole = np.bincount(chain[~has_parent], minlength=len(model)) == 1
    is_whole[chain[~is_plain]] = is_whole[NO_CHAIN] = False
    held = np.zeros(len(model), np.int64)
    for kind in range(kinds.max() + 1):
        held[chain[kinds == kind]] |= 1 << kind
    whole = np.flatnonzero(is_whole)
    _, firsts, group = np.unique(held[whole], return_index=True, return_inverse=True)
    model[whole] = whole[firsts][group]
    return model


def _passed(events: Arrays, above: Numbers, is_follower: Flags, kinds: Numbers) -> Flags:
    """The plain events that a plain event follows, but for one of each kind in each chain."""
    chain, row, file = events["chain"], events["row"], events["file_id"]
    children = np.flatnonzero(is_follower & is_follower[above])
    if (unnamed := chain[children] == NO_CHAIN).any():
        # Such a chain is named by its neighbours in the file, so those must stay as they are.
        step = np.where(file == file[above], row - row[above], 0)
        is_in_line = (np.abs(step) == 1) & (step == step[above])
        children = children[~unnamed | is_in_line[children]]
    is_passed = np.zeros(len(above), np.bool_)
    is_passed[above[children]] = True
    for kind in range(kinds.max() + 1):
        own = np.flatnonzero(is_passed & (kinds == kind))
        witness = np.full(chain.max() + 1, NO_PARENT)
        witness[chain[own]] = own
        is_passed[witness[witness != NO_PARENT]] = False
    return is_passed


def _is_upwards(events: Arrays, child: Numbers, parent: Numbers) -> Flags:
    row, file = events["row"], events["file_id"]
    is_upwards: Flags = (file[child] == file[parent]) & (row[child] < row[parent])
    return is_upwards
