"""The strict lane gives the tolerant lane's rows, or leaves the table to it."""

import json
import random
from decimal import Decimal

import pytest
from given import NOON, lines, outcome, settings, trace
from saved import save

from execlave_reports import api
from execlave_reports.errors import ReportsError
from execlave_reports.ingest import pipeline
from execlave_reports.ingest.formats import json_shapes
from execlave_reports.ingest.stage import strict
from execlave_reports.ingest.stage.reading import Bench

HEAD = json.dumps(trace("odd"))[:-1]
# Rows that the guess does not see, and whether the strict lane may take the file all the same.
ODD = {
    "a harmless key": (HEAD + ', "userId": "u"}', True),
    "a rare field": (HEAD + ', "errorType": "Timeout"}', True),
    "a rare member": (HEAD + f', "effectEvidence": {{"confirmedAt": "{NOON}"}}}}', True),
    "another spelling of a value": (json.dumps(trace(" odd ", "Effect unconfirmed")), True),
    "a number for an id": (json.dumps(trace(70001.0, costUsd="1.5")), True),
    "an accent": (json.dumps(trace("odd", agent="Zoe\u0308")), True),
    "no number": (json.dumps(trace("odd", modelName=float("nan"))), False),
    "a span": (HEAD + ', "metadata": {"spanId": "s"}}', True),
    "another name": (HEAD + ', "cost_usd": 5}', False),
    "another case": (HEAD + ', "Environment": "Staging"}', False),
    "an alias": (HEAD + ', "model": "m"}', True),
    "flattened evidence": (HEAD + ', "effectEvidence.basis": "callback"}', False),
    "another member": (HEAD + ', "effectEvidence": {"effect_ref": "r"}}', False),
    "evidence as text": (HEAD + ', "effectEvidence": "{\\"basis\\": \\"none\\"}"}', False),
    "a repeated field": (HEAD + ', "status": "error"}', False),
    "a repeated prompt": (HEAD + ', "input": "a", "input": "b"}', False),
    "a repeated late key": (HEAD + ', "x": "aaaaaaaa", "x": "b"}', False),
    "a repeated member": (
        HEAD + ', "effectEvidence": {"basis": "none", "basis": "callback"}}',
        False,
    ),
    "true for an amount": (HEAD + ', "costUsd": true}', False),
    "a year of two digits": (json.dumps(trace("odd", at="26-09-01")), False),
    "an impossible offset": (json.dumps(trace("odd", at="2026-09-01T00:00:00+20:00")), False),
    "a blank line": ("", False),
    "null": ("null", False),
    "fused rows": (HEAD + "}" + json.dumps(trace("odder")), False),
    "a cut row": (HEAD, False),
    "half an emoji": (HEAD + ', "input": "\\ud83d"}', False),
    "deep nesting": (HEAD + f', "input": {"[" * 600}{"]" * 600}}}', False),
    "deep nesting in a late key": (HEAD + f', "x": {"[" * 600}{"]" * 600}}}', False),
    "an audit event": (HEAD + ', "eventId": "e", "hash": "a", "previousHash": "b"}', False),
}


def plain(chance, number):
    basis = chance.choice([None, "callback", "none"])
    return trace(
        f"t{number}",
        chance.choice(["success", "error"]),
        basis=basis,
        ref=basis and f"r{number}",
        costUsd=chance.choice([None, 0, chance.random()]),
        environment="production",
        input=chance.choice(["text", {"a": [1]}]),
    )


def outcome_of(path):
    try:
        session = api.load(path, accept_rejects=True).session
    except ReportsError as error:
        return str(error)
    return [session.rows(name) for name in ("traces", "inputs", "rejected_rows")]


@pytest.mark.parametrize("case", ODD)
def test_both_lanes_give_equal_rows(tmp_path, monkeypatch, case):
    chance, (line, is_taken) = random.Random(case), ODD[case]
    before, after = (lines(plain(chance, n + m) for n in range(60)) for m in (0, 100))
    path = save(tmp_path / "a.jsonl", f"{before}{line}\n{after}")
    expected = outcome_of(path)

    surveyed, survey = [], pipeline.survey_json
    monkeypatch.setattr(pipeline, "survey_json", lambda *a: surveyed.extend(a[1]) or survey(*a))
    monkeypatch.setattr(strict, "LEAST_BYTES", 0)
    monkeypatch.setattr(json_shapes, "PLACES", 1)
    monkeypatch.setattr(json_shapes, "SAMPLE_BYTES", 4000)
    monkeypatch.setattr(json_shapes, "BLOCK_BYTES", 1024)
    assert outcome_of(path) == expected
    assert bool(surveyed) != is_taken


@pytest.mark.parametrize("seed", range(6))
def test_the_plain_try_gives_what_the_parsers_give(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)

    def word():
        return chance.choice("aZ7") + "".join(chance.choices("a.+ é\u0301_9", k=seed // 2)) + "z"

    times = (NOON, "2026-09-15 12:00:00.5+02", "2026-02-30T00:00:00Z")[: 2 + seed % 2]
    rows = [
        trace(f"t{n}", at=chance.choice(times), agent=word(), environment=word(), costUsd=n / 7)
        for n in range(40)
    ]
    path = save(tmp_path / "a.jsonl", lines(rows))
    tried = outcome_of(path)
    monkeypatch.setattr(Bench, "accepts", lambda *_: False)
    assert tried == outcome_of(path)


@pytest.mark.parametrize("least", [0, strict.LEAST_BYTES])
@pytest.mark.parametrize("number", ["12345678901234.123456789012", "9117199254740.000000000001"])
def test_a_json_number_keeps_every_digit(tmp_path, monkeypatch, least, number):
    monkeypatch.setattr(strict, "LEAST_BYTES", least)
    rows = [trace("t1", costUsd="N"), trace("t2", usage={"cost": "N"}), trace("t3", costUsd=2500.5)]
    save(tmp_path / "a.jsonl", lines(rows).replace('"N"', number))
    save(tmp_path / "b.json", json.dumps([outcome(value="N")]).replace('"N"', f"-{number[2:]}"))
    mapping = settings('input.columns.traces."usage.cost" = "costUsd"')
    session = api.load(tmp_path, settings=mapping).session
    costs = [row["cost_usd"] for row in session.rows("traces")]
    assert costs == [Decimal(number), Decimal(number), Decimal("2500.5")]
    assert session.rows("outcomes")[0]["business_value_estimate"] == Decimal(f"-{number[2:]}")
