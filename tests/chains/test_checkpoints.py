"""Each signed report is the checkpoint for the next."""

from audit_logs import RECIPES, breaks, chain, edited, relinked, without
from given import pick

FROM_OCTOBER = ("--events-from", "2026-10-01")


def test_three_months_of_honest_exports(check, report):
    live, sink = chain("jcs", "live", 9), chain("agt", "sink", 9)
    old, quiet = chain("proofledger", "old"), chain("jcs", "quiet")
    new = chain("proofledger", "new", start="2026-10-10T00:00:00Z")
    september = report(live[:3] + quiet, sink[:3], old)
    assert (september.code, set(september.pins)) == (0, {"live", "quiet", "sink-1", "old"})
    assert pick(september.pins["live"], "first_hash head_hash event_count") == (
        live[0]["hash"],
        live[2]["hash"],
        "3",
    )

    newer = (live[3:6], sink[3:6], new)
    assert breaks(check(*newer, **september.as_previous)) == [
        ("old", None, "missing_chain"),
        ("quiet", None, "missing_chain"),
    ]
    october = report(*newer, period="2026-10", previous=september, more=FROM_OCTOBER)
    assert (october.code, pick(october.chains, "verdict pinsDropped")) == (0, ("intact", 1))
    assert set(october.pins) == {"live", "quiet", "sink-1", "new"}

    # A full export holds more than the newer-only pin, whether or not the chain has grown.
    november = report(live[:6] + quiet, sink, old + new, period="2026-11", previous=october)
    assert (november.code, breaks(november.chains)) == (0, [])
    assert november.pins["sink-1"]["head_hash"] == sink[8]["content_hash"]


def test_a_break_does_not_wash_out(check, report):
    names = ("kept", "dropped", "cut", "newer", "rehashed", "stripped", "restored")
    honest = {name: chain("proofledger", name, 8) for name in names}
    changed = {name: edited(events, 4, payload="new") for name, events in honest.items()}
    september = report([event for events in changed.values() for event in events[:6]])
    assert september.code == 1
    assert not any(found["known"] for found in september.chains["breaks"])

    stripped = [without(e, "payload") if e["payload"] == "new" else e for e in changed["stripped"]]
    export = changed["kept"] + changed["cut"][:3] + changed["newer"][6:] + honest["restored"]
    export += relinked("proofledger", changed["rehashed"]) + stripped
    october = report(export, period="2026-10", previous=september, more=FROM_OCTOBER)
    november = report(export, period="2026-11", previous=october, more=FROM_OCTOBER)
    for month in (october, november):
        found = {b["eventId"]: b["known"] for b in month.chains["breaks"] if b["eventId"]}
        assert (month.code, found) == (1, {f"{name}-4": True for name in names[:-1]})
        assert month.pins["kept"]["head_hash"] == honest["kept"][2]["eventHash"]
        assert month.pins["restored"]["verdict"] == "intact"
    assert check(*honest.values(), **november.as_previous)["verdict"] == "intact"


def test_a_break_in_what_was_pinned_does_not_wash_out(report):
    moved, gap, cut = (chain("proofledger", name, 8) for name in ("moved", "gap", "cut"))
    september = report(moved[:5] + gap[:5] + cut[:5])
    export = edited(moved[:5], 2, agentId="b") + gap[:1] + gap[2:5] + cut[:3]
    october = report(export, period="2026-10", previous=september)
    november = report(moved[5:] + gap[2:] + cut[5:], period="2026-11", previous=october)
    assert [pick(b, "chain reason known") for b in november.chains["breaks"]] == [
        ("cut", "truncated", True),
        ("gap", "broken_link", True),
        ("moved", "rewritten", True),
    ]


def test_an_event_that_can_no_longer_be_recomputed_was_rewritten(check, report):
    run, big, unknown = chain("proofledger", "run"), chain("jcs", "big"), chain("jcs", "unknown")
    grown = chain("proofledger", "grown")
    pinned = report(run + grown[:3], big + unknown).as_previous
    result = check(
        [without(run[0], "payload"), *run[1:], *grown[:3], without(grown[3], "payload")],
        edited(big, 2, data=2**60) + [event | {"data": 1} for event in unknown],
        **pinned,
    )
    assert breaks(result) == [(name, None, "rewritten") for name in ("big", "run", "unknown")]


def test_awkward_chain_names_survive_the_listing(check, report):
    names = ("=1+1", "'quoted", "-x", 'a,"b"\nc', " padded ", "007", "NULL", "🚀")
    names += ("a;=1", "a;'b", "\t@c\n'-d")
    files = [[e for name in names for e in chain(r, name + r, 2)] for r in RECIPES]
    files.append([e for name in names for e in chain("proofledger", name, 2)])
    result = check(*files, **report(*files).as_previous)
    assert (breaks(result), result["pinsChecked"]) == ([], 44)


def test_a_changed_report_is_no_checkpoint(cli, export, report):
    events = chain("jcs", "c")
    previous, trust = report(events).as_previous.values()
    pins = previous / "listings/chains.csv"
    pins.write_text(pins.read_text().splitlines()[0] + "\n")
    result = cli("verify-chain", export(events[:2]), "--previous", previous, "--trust", trust)
    assert (result.code, "not verified" in result.err) == (2, True)


def test_an_export_may_start_inside_the_pinned_stretch(check, report):
    logs = [chain(recipe, recipe, 6) for recipe in RECIPES]
    pinned = report(*(log[:4] for log in logs)).as_previous
    assert check(*(log[2:] for log in logs), **pinned)["verdict"] == "intact"
    assert check(*(log[5:] for log in logs), **pinned)["brokenChains"] == 3
