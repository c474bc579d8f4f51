"""Figures depend on the records, and not on how they were split, ordered, repeated or loaded."""

import random

import pytest
from audit_logs import chain
from given import (
    after,
    attempt,
    execution,
    model_call,
    outcome,
    resolution,
    review,
    settlement,
    trace,
    unconfirmed,
    write_records,
)

# What a thinner export leaves out.
THIN = {"traces": "costUsd", "resolutions": "id", "outcomes": "costUsd", "model_executions": "id"}


def records(rng):
    ids = range(6)
    return {
        "traces": [rng.choice([trace, unconfirmed])(f"t{n}", costUsd=n) for n in range(10)],
        "resolutions": [resolution(f"t{n}", at=after(minutes=n + 1), id=f"r{n}") for n in ids],
        "agents": [{"agentId": "a", "effectConfirmationWindowHours": n + 1} for n in ids],
        "read_back_attempts": [attempt(f"t{n}") for n in ids],
        "executions": [execution(f"e{n}", s) for n in ids for s in ("sending", "unknown")],
        "settlements": [settlement(f"e{n}", rng.random() < 0.5) for n in range(4)],
        "outcomes": [
            outcome(f"o{n}", status, run=f"r{n}", cost=n, updatedAt=after(hours=hours))
            for n in ids
            for hours, status in enumerate(rng.sample(["pending", "success", "failure"], 2))
        ],
        "reviews": [review(f"o{n}") for n in range(3)],
        "model_executions": [
            model_call(f"r{n % 3}", rng.randint(1, 2), id=f"m{n}") for n in range(9)
        ],
        "audit_events": chain("proofledger", "one") + chain("proofledger", "two"),
    }


def split(rng, whole, folder):
    """Each record lands in one or two of three files. Some kinds get a thin export as well."""
    files = []
    for kind, rows in whole.items():
        parts = [[], [], []]
        for row in rows:
            for part in rng.sample(parts, rng.randint(1, 2)):
                part.append(row)
        if kind in THIN:
            parts.append([row | {THIN[kind]: None} for row in rng.sample(rows, 4)])
        for part in filter(None, parts):
            rng.shuffle(part)
            # The unknown field keeps two files from having the same bytes by chance.
            name = f"{rng.getrandbits(32)}.jsonl"
            marked = [row | {"export": name} for row in part]
            files.append(f"{kind}={write_records(folder / name, marked)}")
    rng.shuffle(files)
    return files


def figures(body):
    """All but the parts that are about the files themselves."""
    chains = body["auditChains"] | {"rowsOutOfOrder": None}
    return body | {"inputs": None, "findings": None, "auditChains": chains}


@pytest.mark.parametrize("seed", range(3))
def test_any_split_order_and_overlap_gives_the_same_figures(given, cli, tmp_path, seed):
    rng = random.Random(seed)
    whole = records(rng)
    files = split(rng, whole, tmp_path / "exports")
    direct = given(*files)
    assert figures(direct.body) == figures(given(**whole).body)
    inputs = direct.body["inputs"]
    assert sum(file["loaded"] for file in inputs) == sum(map(len, whole.values()))
    assert all(file["rows"] == file["loaded"] + file["duplicates"] for file in inputs)

    rng.shuffle(files)
    warehouse, cut = tmp_path / "w.duckdb", rng.randrange(5, len(files) - 5)
    assert cli("load", *files[:cut], "--into", warehouse).code == 0
    mixed = given(warehouse, *files[cut - 2 :])
    assert mixed.body == direct.body
    mixed.session.database.close()
    assert cli("load", *files[cut - 2 :], "--into", warehouse).code == 0
    stored = given(warehouse)
    assert stored.body == direct.body
    assert stored.rows("findings") == direct.rows("findings")
