"""An honest log is intact, whoever wrote it and however it was exported."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import proofledger
import pytest
from audit_logs import RECIPES, breaks, chain, edited, seal, sha256, without
from given import SAMPLES, lines, pick

from execlave_reports import api

NODE = Path(__file__).parent / "node"
AWKWARD = [
    [1e-05, 1.0, -0.0, 1e16, 1e22, 0.1 + 0.2, 5e-324, 1.7976931348623157e308],
    [2**53 + 1, 2**64, -(10**40), 10**400],
    {"nan": float("nan"), "inf": float("inf")},
    'Zürich 🚀 \x00\x1f\x7f\u2028 \\ud83d "\\/',
    None,
    {"": None, "A": 1, "a": 2, "\uff5e": {}, "🚀": []},
    {10: "a", 9: "b"},
    {-1: "a", -2: "b", 2**40: "c", 5: 1e-05},
    {10.5: "a", 9.5: "b"},
    {"numbers": {10: 1, 9: 2}, "texts": {"10": 1, "9": 2}},
    {"rows": ({"b": 1, "a": 2},), "list": [{"b": 1, "a": 2}]},
]


def test_the_real_sdk_from_several_threads(tmp_path):
    client = proofledger.create_client(local=True, local_dir=str(tmp_path), silent=True)

    def work(number):
        run = client.start_run(agent_id=f"agent-{number}")
        for payload in AWKWARD:
            run.record_event("note", payload)
        run.end()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(8)))
    result = api.verify_chains(tmp_path / "events.jsonl")
    assert breaks(result) == []
    expected = ("intact", 8 * (len(AWKWARD) + 2), 8, 0)
    assert pick(result, "verdict events chains unclosedRuns") == expected


@pytest.mark.parametrize(
    ("path", "events", "chains"),
    [
        (SAMPLES / "sdk/proofledger-events.jsonl", 28, 4),
        (SAMPLES / "sdk/agt-audit.jsonl", 12, 1),
        (NODE / "proofledger.jsonl", 8, 1),
        (NODE / "jcs.jsonl", 6, 1),
    ],
)
def test_logs_from_other_writers(path, events, chains):
    assert pick(api.verify_chains(path), "verdict events chains") == ("intact", events, chains)


def test_a_spelling_may_change_but_not_a_value(check):
    def hashed_as(name, text, payload):
        def as_text(recipe, event):
            core = {
                key: event[key] for key in ("eventId", "eventType", "previousHash", "timestamp")
            }
            core["payloadHash"] = sha256(text)
            whole = json.dumps(core, sort_keys=True, separators=(",", ":"))
            return event | core | {"eventHash": sha256(whole)}

        return chain("proofledger", name, 1, seal=as_text, payload=payload)

    result = check(
        hashed_as("same", "[0.00001,1]", [1e-05, 1.0])
        + hashed_as("rounded", "[9007199254740992]", [2**53 + 1])
        + hashed_as("huge", "[18446744073709551616]", [2**64 + 1])
        + hashed_as("text", "[1]", ["1"])
        + hashed_as("true", "[1]", [True])
    )
    assert breaks(result) == [
        (n, 1, "content_changed") for n in ("huge", "rounded", "text", "true")
    ]


def test_agt_sorts_integer_keys_as_numbers(check):
    assert check(chain("agt", "a", data={10: 1, 9: 2}))["verdict"] == "intact"


def pages(events):
    return [json.dumps({"data": part, "nextCursor": None}) for part in (events[:3], events[3:])]


SHAPES = {
    "newest first": lambda events: [events[::-1]],
    "overlapping": lambda events: [events[2:], events[:4]],
    "split": lambda events: [events[1::2], events[::2]],
    "array": lambda events: [json.dumps(events, indent=2)],
    "pages": pages,
    "splunk": lambda events: [[{"time": 1, "sourcetype": "a", "event": e} for e in events]],
    "splunk text": lambda events: [[{"time": 1, "event": json.dumps(e)} for e in events]],
    "blank lines": lambda events: ["\ufeff" + lines(events).replace("\n", "\r\n\r\n")],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_export_shows_the_changed_event_and_no_other(check, shape):
    # DuckDB spells this escape in its own way, so these events take the exact pass too.
    logs = [chain(r, r, 6, payload="\x1f", data="\x1f") for r in RECIPES]
    logs = [edited(log, 5, payload=1, data=1) for log in logs]
    result = check(*(file for log in logs for file in SHAPES[shape](log)))
    assert breaks(result) == [(n, 5, "content_changed") for n in ("agt-1", "jcs", "proofledger")]
    assert pick(result, "events chains incomplete") == (18, 3, [])


def test_chains_by_run_environment_and_rotation(check):
    def by_environment(recipe, event):
        return seal(recipe, without(event, "chainId"))

    runs = zip(chain("proofledger", "r1"), chain("proofledger", "r2"), strict=True)
    environments = [
        event
        for name in ("test", "live")
        for event in chain("jcs", name, seal=by_environment, organizationId="o", environment=name)
    ]
    geneses = [seal("jcs", chain("jcs", f"g{g}")[0] | {"previousHash": g}) for g in (None, "")]
    result = check(
        [event for pair in runs for event in pair],
        environments[::-1] + geneses,
        chain("agt", "old") + chain("agt", "new"),
    )
    names = "verdict events chains rowsOutOfOrder unclosedRuns"
    assert pick(result, names) == ("intact", 26, 8, 6, 2)


def test_half_a_surrogate_pair_is_hashed_as_it_was_written(check):
    swapped = edited(chain("agt", "b", data="\ufffd"), 2, data="\ud83d")
    assert breaks(check(chain("agt", "a", data="\ud83d") + swapped)) == [
        ("b-1", 2, "content_changed")
    ]
