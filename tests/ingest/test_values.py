"""Identifiers, accents and nested JSON, as the tools in between leave them."""

import json
from itertools import product

import pytest
from given import NOON, settings, settlement, trace, unconfirmed
from saved import HEADER, read, refused, save, table

from execlave_reports.engine.explain import explain
from execlave_reports.errors import ReportsError

ZOE = ("Zo\u00eb-1", "Zoe\u0308-1")
EITHER_WAY = pytest.mark.parametrize(("stored", "asked"), list(product(ZOE, ZOE))[1:])


def test_a_whole_float_is_the_identifier_that_it_was_made_from(given):
    same = ["1.5", "007.0", "1.10", "v1.0", "1.0.0", "12e45", "9007199254740993", "\u00e9\0x"]
    ids = {text: text for text in same} | {
        "70001.0": "70001",
        " -5.0 ": "-5",
        "9007199254740991.0": "9007199254740991",
        "1.2345678E7": "12345678",
        '{"$oid": "65f0"}': "65f0",
        '{"$numberLong": "9007199254740995"}': "9007199254740995",
    }
    traces = [*map(trace, ids), trace(70002.0)]
    assert read(given(traces=traces), "trace_id") == [*ids.values(), "70002"]


@pytest.mark.parametrize("id", [float(2**53 + 1), 1e19, -1e19, "1.2345678901234568E18"])
def test_an_identifier_that_a_float_may_have_rounded_is_refused(given, id):
    refused(given, traces=[trace(id)], saying=["row 1", "traceId", "rounded"])


def test_a_flag_may_be_a_float(given):
    found = given(settlements=[settlement("a", 1.0), settlement("b", 0.0)])
    assert read(found, "happened", "settlements") == [True, False]


def test_json_that_was_encoded_twice(given, tmp_path):
    evidence, broken = {"basis": "callback", "effect_ref": "r1"}, {"policyId": "p1"}
    cells = [
        (json.dumps(evidence), json.dumps([broken])),
        (json.dumps(json.dumps(evidence)), json.dumps(json.dumps([broken]))),
        (json.dumps(evidence), json.dumps([json.dumps(broken)])),
    ]
    rows = [[f"t{n}", "a", NOON, "success", *pair] for n, pair in enumerate(cells)]
    header = [*HEADER[:4], "effectEvidence", "violations"]
    found = read(given(save(tmp_path / "a.csv", table([header, *rows]))), "effect_ref violations")
    assert [(ref, [v["policy_id"] for v in listed]) for ref, listed in found] == [
        ("r1", ["p1"])
    ] * 3


@pytest.mark.parametrize("field", ["effectEvidence", "violations"])
def test_a_quoted_word_is_not_nested_json(given, field):
    refused(given, traces=[trace() | {field: '"callback"'}], saying=["row 1", "is not a JSON"])


def test_both_spellings_of_an_accent_are_one_record(given):
    found = given(traces=[trace(name, agent=name, environment=name) for name in ZOE])
    assert read(found, "trace_id agent_id environment") == [(ZOE[0], ZOE[0], ZOE[0].lower())]


@EITHER_WAY
def test_either_spelling_of_an_accent_selects_a_record(given, stored, asked):
    traces = [trace(stored, agent=stored, environment=stored, organizationId=stored), trace("t2")]
    found = given(traces=traces, agent=asked, environment=asked, organization=asked)
    assert found.one("coverage")["total"] == 1
    assert [standing.agent_id for standing in explain(found.session, asked).standings] == [ZOE[0]]


@EITHER_WAY
def test_either_spelling_of_an_accent_names_a_record_in_settings(given, stored, asked):
    text = f"""
        input.keywords.traces.status."{asked}" = "effect_unconfirmed"
        thresholds.agents."{asked}".max_backlog = 0
        systems.bank.agents = ["{asked}"]
        exceptions = [{{id = "{asked}", owner = "o", reason = "r", expiry = 2030-01-01}}]
    """
    record = unconfirmed(stored, agent=stored) | {"status": stored}
    found = given(traces=[record], settings=settings(text))
    assert found.column("thresholds", "agent_id") == [ZOE[0]]
    assert found.column("systems", "agent_ids") == [[ZOE[0]]]
    assert found.one("exceptions")["rows_covered"] > 0


def test_both_spellings_of_an_exception_are_one_exception():
    listed = (f'{{id = "{id}", owner = "o", reason = "r", expiry = 2030-01-01}}' for id in ZOE)
    with pytest.raises(ReportsError, match="twice"):
        settings(f"exceptions = [{', '.join(listed)}]")
