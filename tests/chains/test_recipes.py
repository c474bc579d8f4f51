"""The recipes for other writers, and the pins that version 0.1.0 signed."""

import json

from audit_logs import breaks, chain, compact, edited, gaps, relinked, sha256, without
from given import SAMPLES, lines, pick, settings

from execlave_reports.chains import recipes


def test_the_toolkits_stdout_sink(check):
    log = [json.loads(line) for line in (SAMPLES / "sdk/agt-stdout.jsonl").read_text().splitlines()]
    result = check(log)
    assert pick(result, "verdict events") == ("intact", 3)
    assert "policy_decision" in result["recipes"][0]["unprotected"]
    for change in ({"outcome": "denied"}, {"resource": "r"}, {"timestamp": "2027-01-04T06:06:14Z"}):
        assert breaks(check(edited(log, 2, **change))) == [
            (log[0]["entry_id"], 2, "content_changed")
        ]
    repeated = lines(log).replace('{"i": 1}', '{"i": 0, "i": 1}')
    assert [reason for *_, reason in breaks(check(repeated))] == ["duplicate_key"]


def trust_events(agent, length=3):
    def by_the_server(_, event):
        return event | {"hash": sha256("secret" + compact(event))}

    more = {"agentId": agent, "eventCategory": "decision", "policyDecision": "allow"}
    events = chain("jcs", agent, length, **more)
    return relinked(
        "jcs", [without(without(e, "chainId"), "sequence") for e in events], by_the_server
    )


def test_trust_events_chain_by_agent(check):
    one, other = trust_events("a"), trust_events("b")
    result = check(one + other)
    assert (breaks(result), gaps(result)) == ([], {"unknown_recipe": 2})
    assert breaks(check(one + other[:1] + other[2:])) == [("b", 2, "broken_link")]


def test_an_agents_chain_extends_the_pin_that_had_no_name(check, report, monkeypatch):
    with monkeypatch.context() as earlier:
        known = without(recipes._built_in(), "proofledger_trust")
        earlier.setattr(recipes, "_built_in", lambda: known)
        pinned = report(trust_events("a"))
    assert list(pinned.pins) == ["(unnamed)"]
    longer = trust_events("a", 5)
    assert breaks(check(longer, **pinned.as_previous)) == []
    changed = check(edited(longer, 2, actor="b"), **pinned.as_previous)
    assert breaks(changed) == [("a", None, "rewritten")]


def test_the_spelling_of_pinned_fields_is_fixed(report):
    [event] = chain("proofledger", "r", 1, runId=7, agentId={"b": 1e-05, "a": "\x1fé"})
    fields = sha256('[{"a":"\\u001Fé","b":0.00001},null,"7"]')
    assert report([event]).pins["7"]["fields_sha256"] == sha256(event["eventHash"] + fields)


def test_a_recipe_signs_its_newer_keys_only_if_they_are_set():
    own = '[chains.recipes.v]\nrecognised_by = ["h"]\nid = "i"\nhash = "h"\nlink = "l"\n'
    own += 'serialiser = "jcs"\n'
    plain, more = (
        settings(text).as_signed()["chains"]["recipes"]["v"]
        for text in (own, own + 'organization = "org"')
    )
    assert (plain.keys() & {"organization", "utc_as"}, more["organization"]) == (set(), "org")
