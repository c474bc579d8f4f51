"""Verdicts, reasons and exit codes of a bare check."""

import json

import pytest
from audit_logs import (
    RECIPES,
    SECRET,
    breaks,
    chain,
    compact,
    edited,
    gaps,
    relinked,
    seal,
    sha256,
    without,
)
from given import execution, lines, pick, settings, settlement

from execlave_reports import api

VENDOR = """
[chains.recipes.vendor]
recognised_by = ["hash", "previousHash"]
chain = [["chainId"]]
id = "eventId"
hash = "hash"
link = "previousHash"
genesis = ["0000000000000000000000000000000000000000000000000000000000000000"]
serialiser = "python"
"""


def vendor_seal(_, event):
    return event | {"hash": sha256(json.dumps(without(event, "hash"), sort_keys=True))}


def test_each_verdict_has_its_line_and_exit_code(cli, export):
    events = chain("proofledger", "r")
    intact = cli("verify-chain", export(events))
    assert (intact.code, intact.out.splitlines()[0]) == (0, "Audit chain intact · 4 events")
    assert "--previous" in intact.out
    assert "does not protect agentId, projectId, runId" in intact.out

    source = export(edited(events, 3, payload=SECRET)[::-1], chain("jcs", "j")[1:])
    broken = cli("verify-chain", source)
    assert (broken.code, broken.out.splitlines()[0]) == (1, "Audit chain broken at event 3")
    assert "Chain r, event 3 (r-3)" in broken.out
    assert "0.jsonl row 2: content_changed" in broken.out
    as_json = cli("verify-chain", source, "--json")
    [found] = json.loads(as_json.out)["breaks"]
    assert pick(found, "chain position eventId reason") == ("r", 3, "r-3", "content_changed")
    assert SECRET not in intact.out + broken.out + broken.err + as_json.out


def test_an_empty_log_is_never_intact(cli, export):
    result = cli("verify-chain", export("[]"))
    assert (result.code, "no_events" in result.out) == (3, True)
    assert cli("verify-chain", export("") / "0.json").code == 2


def test_rotated_chains_newest_first(check):
    old, new = chain("agt", "old"), chain("agt", "new", 6)
    retained = check((old[2:] + new)[::-1])
    assert (breaks(retained), gaps(retained)) == ([], {"unknown_start": 1})
    assert breaks(check((old + new[:2] + new[3:])[::-1])) == [("new-1", 3, "broken_link")]


@pytest.mark.parametrize("shape", ["lines", "array"])
def test_a_repeated_key_is_a_break(check, shape):
    edits = {
        "top": ('{"', '{"timestamp": "2020-01-01T00:00:00Z", "'),
        "unread": ('{"', '{"x": 1, "x": 1, "'),
        "first": ('"n": 2', '"n": 9, "n": 2'),
        "last": ('"n": 2', '"n": 2, "\\u006e": 9'),
        "same": ('"n": 2', '"n": 2, "n": 2'),
    }
    files = []
    for recipe in RECIPES:
        rows = []
        for name, (old, new) in edits.items():
            first, second = lines(chain(recipe, recipe + name, 2)).splitlines()
            rows += [first, second.replace(old, new, 1)]
        files.append("\n".join(rows) if shape == "lines" else f"[{','.join(rows)}]")
    found = {b["eventId"]: b["reason"] for b in check(*files)["breaks"]}
    assert found == {f"{r}{name}-2": "duplicate_key" for r in RECIPES for name in edits}


def test_what_cannot_be_checked_is_named(check):
    stripped = [without(event, "payload") for event in chain("proofledger", "p", payload=None)]
    beyond = [chain("jcs", f"big{n}", data=[n]) for n in (2**53 + 1, -(2**53) - 1, 2**53 - 1)]
    copy = edited(chain("jcs", "copied"), 2, actor="b", data=2**60)
    result = check(
        stripped, *beyond, chain("jcs", "copied"), copy, chain("jcs", "u", seal=vendor_seal)
    )
    assert result["verdict"] == "incomplete"
    assert gaps(result) == {"payload_missing": 1, "unsafe_integer": 3, "unknown_recipe": 1}


def test_links_ids_sequences_and_copies(check):
    unknown = chain("jcs", "unknown", seal=vendor_seal)
    result = check(
        relinked("jcs", edited(chain("jcs", "skips", 3), 3, sequence=4)),
        relinked("jcs", chain("jcs", "late", 3)[1:]),
        edited(chain("jcs", "renumbered"), 2, sequence=9),
        unknown[:1] + unknown[2:],
        chain("proofledger", "x", 1, eventId="one")
        + chain("proofledger", "y", 1, eventId="one")[:1],
        chain("proofledger", "copied"),
        edited(edited(chain("proofledger", "copied"), 2, payload=1), 4, payload=None),
    )
    assert breaks(result) == [
        ("copied", 2, "content_changed"),
        ("copied", 4, "content_changed"),
        ("late", 2, "sequence_gap"),
        ("renumbered", 9, "content_changed"),
        ("skips", 4, "sequence_gap"),
        ("unknown", 3, "broken_link"),
        ("x", 1, "fork"),
        ("y", 1, "fork"),
    ]


def test_a_hash_of_another_recipe_does_not_vouch_for_a_changed_event(check):
    events = edited(chain("proofledger", "r"), 1, payload="new")
    assert breaks(check(edited(events, 1, hash=sha256(compact(events[0]))))) == [
        ("r", 1, "content_changed")
    ]


def test_a_forced_recipe_and_a_recipe_from_settings(cli, export):
    source = export(chain("jcs", "v", 2, seal=vendor_seal))
    assert cli("verify-chain", source, "--recipe", "jcs").code == 1
    assert cli("verify-chain", source, "--recipe", "agt").code == 2
    assert cli("verify-chain", source, "--recipe", "other").code == 2
    changed = export(edited(chain("jcs", "w", seal=vendor_seal), 2, actor="b"))
    result = api.verify_chains(source, changed, settings=settings(VENDOR))
    assert (breaks(result), gaps(result)) == ([("w", 2, "content_changed")], {})
    assert [recipe["name"] for recipe in result["recipes"]] == ["vendor"]


def test_learning_a_recipe_keeps_the_pins(check, report):
    events = chain("jcs", "v", seal=vendor_seal)
    pinned = report(events).as_previous
    assert check(events, settings=settings(VENDOR), **pinned)["verdict"] == "intact"
    assert breaks(check(edited(events, 2, actor="b"), **pinned)) == [("v", None, "rewritten")]


def test_a_report_can_accept_a_gap_but_not_a_break(report, tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('[chains]\naccept_incomplete = ["unknown_recipe"]\n')
    events, more = chain("jcs", "v", seal=vendor_seal), ("--settings", path)
    accepted = report(events, more=more)
    assert (accepted.code, accepted.chains["verdict"]) == (0, "incomplete")
    assert report(events[1:], more=more).code == 3
    broken = report(events[:1] + events[2:], more=more)
    assert broken.code == 1
    assert not any(SECRET in path.read_text() for path in broken.folder.rglob("*.*"))


def test_a_settlement_needs_its_own_audit_event(cli, given, export):
    events = chain("jcs", "c", 2, eventType="execution.started", subjectId="e2")
    events[1] = seal("jcs", events[1] | {"eventType": "execution.settled", "subjectId": "e1"})
    source = export(
        events, [execution("e1"), execution("e2")], [settlement("e1"), settlement("e2")]
    )
    assert given(source).found("not_in_audit_trail") == ["e2"]
    story = cli("explain", "e1", source).out
    assert "execution.settled" in story
    assert "execution.started" not in story
    assert SECRET not in story


def test_a_row_that_was_left_out_is_a_gap(check):
    cut_off = lines(chain("proofledger", "r"))[:-20]
    result = check(cut_off, accept_rejects=True)
    assert pick(result, "verdict events") == ("incomplete", 3)
    assert list(gaps(result)) == ["rejected_rows"]
