"""Random edits: each is located, or is one that only a checkpoint can show."""

import random

import pytest
from audit_logs import FIELDS, RECIPES, chain, edited, gaps, relinked, seal, sha256

LENGTH = 8


def visible_edit(recipe, events, chance):
    """Returns the edited chain, and the position and reason of its first break."""
    id, hash, link, body = FIELDS[recipe]
    at = chance.randint(2, LENGTH - 1)
    anywhere = chance.randint(1, LENGTH)
    other = chance.choice([e[hash] for e in events if e[hash] != events[at - 1][link]])
    after_gap = at + 1 if recipe == "jcs" else at  # a sequence number, or a place
    forged = seal(recipe, events[at - 1] | {id: events[at - 1][id] + "x"})
    resealed = seal(recipe, events[at - 1] | {body: "new"})
    return chance.choice(
        [
            (edited(events, anywhere, **{body: "new"}), anywhere, "content_changed"),
            (edited(events, at, timestamp="2020-01-01T00:00:00Z"), at, "content_changed"),
            (edited(events, at, **{id: events[0][id]}), at, "content_changed"),
            (edited(events, anywhere, **{hash: sha256(other)}), anywhere, "content_changed"),
            (edited(events, at, **{link: other}), at, "content_changed"),
            (edited(events, at, **{link: sha256(other)}), at, "content_changed"),
            (edited(events, at, **resealed), at + 1, "broken_link"),
            (events[: at - 1] + events[at:], after_gap, "broken_link"),
            ([*events[:at], forged, *events[at:]], at, "fork"),
        ]
    )


def invisible_edit(recipe, events, chance):
    id, _, _, body = FIELDS[recipe]
    at = chance.randint(2, LENGTH - 1)

    def afresh(events):
        if recipe == "jcs":
            events = [event | {"sequence": n} for n, event in enumerate(events, 1)]
        return relinked(recipe, events)

    forged = events[at] | {id: events[at][id] + "x"}
    edits = [
        (events[:at], {"truncated"}),
        ([], {"missing_chain"}),
        (afresh(edited(events, at, **{body: "new"})), {"rewritten"}),
        (afresh([*events[:at], forged, *events[at:]]), {"rewritten"}),
        (afresh(events[: at - 1] + events[at:]), {"truncated", "rewritten"}),
    ]
    if unhashed := {"proofledger": "agentId", "agt": "environment"}.get(recipe):
        edits.append((edited(events, at, **{unhashed: "b"}), {"rewritten"}))
    return chance.choice(edits)


def name_of(recipe, name):
    return f"{name}-1" if recipe == "agt" else name


@pytest.mark.parametrize("recipe", RECIPES)
def test_an_edit_is_located(check, recipe):
    chance = random.Random(f"located {recipe}")
    log, expected = chain(recipe, "untouched", LENGTH), {}
    for number in range(200):
        events, *first = visible_edit(recipe, chain(recipe, f"c{number}", LENGTH), chance)
        log += events
        expected[name_of(recipe, f"c{number}")] = tuple(first)
    found = check(log)["breaks"][::-1]
    assert {b["chain"]: (b["position"], b["reason"]) for b in found} == expected


def test_what_a_bare_chain_cannot_show_a_checkpoint_does(check, report):
    chance = random.Random("invisible")
    before, today, expected = [], [], {}
    for recipe in RECIPES:
        grown = chain(recipe, f"{recipe}-grown", LENGTH)
        before.append(grown[:3])
        today.append(grown)
        for number in range(40):
            events = chain(recipe, f"{recipe}{number}", LENGTH)
            changed, reasons = invisible_edit(recipe, events, chance)
            before[-1] += events
            today[-1] += changed
            expected[name_of(recipe, f"{recipe}{number}")] = reasons
    assert check(*today)["verdict"] == "intact"
    result = check(*today, **report(*before).as_previous)
    assert sorted(b["chain"] for b in result["breaks"]) == sorted(expected)
    assert [b for b in result["breaks"] if b["reason"] not in expected[b["chain"]]] == []


def test_a_chain_without_its_first_event_is_incomplete(check):
    result = check(*(chain(recipe, recipe)[1:] for recipe in RECIPES))
    assert (result["verdict"], gaps(result)) == ("incomplete", {"unknown_start": 3})
