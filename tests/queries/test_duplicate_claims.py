"""One effect bears out one action, and an agent that nothing covers is named."""

import random

import pytest
from given import AS_OF, after, pick, record, resolution, settings, trace, unconfirmed
from given import write_records as write

PAY = "[systems.pay]\nagents = ['a']\n"
COUNTS = "covered corroborated duplicateClaims backlogClosable"


def paid(*references):
    return [record(reference=reference, status="paid") for reference in references]


def doubted(found):
    return found.by("uncorroborated", "trace_id", "result")


@pytest.mark.parametrize(
    ("text", "counts", "reused"),
    [(PAY, (4, 2, 2, 0), ["t1", "t2", "t3", "t4"]), (PAY + "batches = true", (4, 4, 0, 0), [])],
)
def test_a_receipt_or_a_resolution_that_comes_twice(given, text, counts, reused):
    found = given(
        traces=[trace("t1", ack="r1"), trace("t2", ack="r1"), *map(unconfirmed, ("t3", "t4"))],
        resolutions=[resolution(id, effectRef="r2") for id in ("t3", "t4")],
        effects=paid("r1", "r2"),
        settings=settings(text),
    )
    assert pick(found.body["corroboration"], COUNTS) == counts
    assert found.found("evidence_reused") == reused
    said = found.dataset.explain("t2").standings[0].reasons[-1]
    assert ("duplicate claim" in said) == bool(reused)


@pytest.mark.parametrize(
    ("earlier", "result"),
    [
        ({"at": "2026-08-01T00:00:00Z"}, {"t1": "duplicate"}),
        ({"agent": "b"}, {"t1": "duplicate"}),
        ({"environment": "staging"}, {"t1": "duplicate"}),
        ({"status": "error"}, {}),
        ({"status": "policy_blocked"}, {}),
    ],
)
def test_the_earliest_claim_wins_from_outside_the_report_too(given, earlier, result):
    first = trace("z", **{"at": after(hours=-1), "ack": "r", "environment": "production"} | earlier)
    found = given(
        traces=[trace(ref="r", environment="production"), first],
        effects=paid("r"),
        settings=settings(PAY),
        agent="a",
        environment="production",
    )
    assert doubted(found) == result


def test_an_effect_of_its_own_counts_and_a_taken_one_closes_no_backlog(given):
    traces = [trace(id, ref=id, ack="job") for id in ("t1", "t2")] + [unconfirmed("t3", ack="job")]
    found = given(traces=traces, effects=paid("job", "t1", "t2"))
    assert pick(found.body["corroboration"], COUNTS) == (2, 2, 0, 0)


def test_a_trace_may_repeat_its_own_evidence_and_is_flagged_once(given):
    found = given(
        traces=[trace(ref="r", ack="r"), *(trace(id, ref="x", ack="y") for id in ("t2", "t3"))],
        resolutions=[resolution(effectRef="r"), resolution("no-such-trace", effectRef="r")],
    )
    assert found.found("evidence_reused") == ["t2", "t3"]


def test_batches_of_one_system_excuse_nothing_in_another(given, tmp_path):
    write(tmp_path / "pay.jsonl", paid("p"))
    write(tmp_path / "mail.jsonl", paid("m"))
    mail = "[systems.mail]\nagents = ['a']\nfiles = 'mail.*'\nbatches = true"
    found = given(
        tmp_path,
        traces=[trace(id, ref=id[0]) for id in ("p1", "p2", "m1", "m2")],
        settings=settings(PAY + "files = 'pay.*'\n" + mail),
    )
    assert doubted(found) == {"p2": "duplicate"}
    assert found.found("evidence_reused") == ["p1", "p2"]


@pytest.mark.parametrize("seed", range(3))
def test_random_claims_against_a_walk_in_time_order(given, seed):
    chance = random.Random(seed)
    claims = [(chance.randrange(9), f"t{n}", f"r{chance.randrange(30)}") for n in range(40)]
    traces, resolutions = [], []
    for minute, id, reference in claims:
        where = chance.choice(("ref", "ack", "effectRef", "acknowledgementId"))
        own = {where: reference} if where in ("ref", "ack") else {}
        traces.append(trace(id, at=after(minutes=minute), **own))
        resolutions += [] if own else [resolution(id, **{where: reference})]
    known = {f"r{n}" for n in range(20)}
    left, expected = set(known), {}
    for _, id, reference in sorted(claims):
        if reference not in left:
            expected[id] = "duplicate" if reference in known else "not_found"
        left.discard(reference)
    named = [reference for *_, reference in claims]

    found = given(traces=traces, resolutions=resolutions, effects=paid(*sorted(known)))

    assert doubted(found) == expected
    reused = [id for _, id, reference in claims if named.count(reference) > 1]
    assert sorted(found.found("evidence_reused")) == sorted(reused)


def test_an_agent_that_invents_every_claim_is_named_beside_the_share(given, cli, tmp_path):
    lies = [trace(f"x{n}", agent="liar", ref=f"fake{n}") for n in range(3)]
    lies += [trace("old", agent="liar", at="2026-08-01T00:00:00Z"), trace("e", "error", agent="c")]
    traces = [trace(ref="r"), *lies]
    found = given(traces=traces, effects=paid("r")).body["corroboration"]
    assert found["agentsNotCovered"] == [{"agentId": "liar", "claims": 3}]

    write(tmp_path / "in/traces.jsonl", traces)
    write(tmp_path / "in/effects.jsonl", paid("r"))
    options = ("--as-of", AS_OF, "--draft", "--format", "html", "--out", tmp_path / "out")
    assert "liar (3)" in cli("report", tmp_path / "in", *options).out
    page = (tmp_path / "out/report.html").read_text("utf-8")
    beside = page.partition("bears out")[2].partition("</p>")[0]
    assert "liar" in beside
    assert "claims" in beside
