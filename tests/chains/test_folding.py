"""A bare check stores few events, and says what a check that stores them all says."""

from random import Random

import pytest
from audit_logs import FIELDS, RECIPES, breaks, chain, edited, relinked, seal, without
from given import lines

from execlave_reports.chains import jobs, workers
from execlave_reports.ingest.load import load_sources
from execlave_reports.report.chains import check_chains
from execlave_reports.scope import ALL_TIME, Scope, parse_instant
from execlave_reports.settings import Settings


def checked(folder, purpose):
    """The result, and how many events were stored for it."""
    loaded = load_sources([folder], Settings(), True, purpose)
    count = "select count(*) from stored.audit_events"
    [(stored,)] = loaded.database.connect().execute(count).fetchall()
    scope = Scope(ALL_TIME, parse_instant(None))
    return check_chains(loaded.database, scope, loaded.settings, None), stored


def spoilt(rng, recipe, events):
    """The events with one fault, gap or oddity at a random place."""
    id, hash, link, body = FIELDS[recipe]
    at, other = rng.randrange(len(events)), rng.choice(events)
    event = events[at]
    instead = [
        [],
        [event, event],
        [event, event | {body: 1}],
        [event | {body: 1}],
        [without(event, body)],
        [event | {link: other[hash]}],
        [event | {hash: event[hash].upper()}],
        [event | {hash: rng.choice([f"x{rng.random()}", rng.randrange(10**9)])}],
        [event | {"runId": "c0", "chainId": "c0"}],
        [seal(recipe, event | {body: 2}), event],
        [event | {id: rng.choice([other[id], None, 7])}],
        [event | {"sequence": rng.choice([None, 3, "4"])}],
        [event | {body: 2**60}],
    ]
    return [*events[:at], *rng.choice(instead), *events[at + 1 :]]


def one_chain(rng, recipe, name):
    events = chain(recipe, name, rng.choice([1, 2, 8, 30]), **{FIELDS[recipe][3]: name})
    at, last = rng.randrange(len(events)), len(events)
    change = rng.choice(
        [
            (0, {}),
            (last, {"eventType": "run.completed"}),
            (at, {"eventType": "run.failed"}),
            (at, {FIELDS[recipe][0]: "shared"}),
            (at, {"sequence": 99}),
        ]
    )
    events = relinked(recipe, edited(events, change[0], **change[1]))
    events = events[at:] if rng.random() < 0.2 else events
    if rng.random() < 0.2:
        return [each | {"actor": "b"} for each in events]  # which no guess at a recipe then fits
    return spoilt(rng, recipe, events) if rng.random() < 0.5 else events


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("recipe", RECIPES)
def test_folding_changes_no_result(export, monkeypatch, recipe, seed):
    monkeypatch.setattr(jobs, "TASK_BYTES", 30_000)
    monkeypatch.setattr(jobs, "BYTES_FOR_A_PROCESS", 30_000 if seed == 1 else 2**30)
    rng, files = Random(seed), [[], [], []]
    for number in range(60):
        events = one_chain(rng, recipe, f"c{number}")
        if is_looped(recipe, events):
            continue
        cut = rng.choice([0, rng.randrange(len(events) + 1)])
        rng.choice(files).extend(events[:cut])
        rng.choice(files).extend(events[cut:])
    files[1].reverse()
    rng.shuffle(files[2])
    folder = export(*files)
    (folded, few), (whole, every) = checked(folder, "links"), checked(folder, "pins")
    assert folded == whole
    assert few < every


@pytest.mark.parametrize("seed", ["1", "random"])
def test_an_id_that_two_workers_see_is_shared(export, monkeypatch, seed):
    monkeypatch.setitem(workers.TUNING, "PYTHONHASHSEED", seed)
    monkeypatch.setattr(jobs, "TASK_BYTES", 300)
    monkeypatch.setattr(jobs, "BYTES_FOR_A_PROCESS", 1)
    folder = export(*(chain("jcs", name, 1, eventId="e") for name in "ab"))
    assert breaks(checked(folder, "links")[0]) == [("a", 1, "fork"), ("b", 1, "fork")]


def is_looped(recipe, events):
    _, hash, link, _ = FIELDS[recipe]
    return any(e[link] == later[hash] for n, e in enumerate(events) for later in events[n:])


@pytest.mark.parametrize(
    "change",
    [
        lambda log: edited(log, 1, previousHash=log[-1]["hash"]),
        lambda log: [*log, log[5] | {"previousHash": log[9]["hash"]}],
        lambda log: [*log, without(log[5], "hash")],
        lambda log: edited(log, 15, sequence=15.0),
        lambda log: edited(log, 15, eventId=True),
        lambda log: edited(log, 15, chainId={"a": 1}),
    ],
)
def test_a_loop_or_an_unusual_value_has_every_event_stored(export, change):
    folder = export(lines(change(chain("jcs", "c", 20))))
    assert checked(folder, "links") == checked(folder, "pins")


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_long_chain_with_a_gap_and_many_sound_ones_need_few_rows(export, recipe):
    long = chain(recipe, "long", 200)
    others = [] if recipe == "agt" else [e for n in range(50) for e in chain(recipe, f"c{n}")]
    result, stored = checked(export(long[:100] + long[101:] + others), "links")
    assert (result["events"], result["inputs"][0]["rows"]) == (199 + len(others),) * 2
    assert breaks(result)[0][1:] == (102 if recipe == "jcs" else 101, "broken_link")
    assert stored < 20
