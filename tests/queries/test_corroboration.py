import csv
import re

import pytest
from given import AS_OF, after, pick, record, resolution, settings, trace, unconfirmed
from given import write_records as write

PAY = "[systems.pay]\nagents = ['a']\n"
COUNTS = "covered corroborated refuted notFound unmatchable inconclusive backlogClosable"


def effect(reference, status="succeeded", at=None):
    return record(reference=reference, status=status, occurredAt=at)


def claims(*ids, **more):
    """Successes, each of which names its own id as its effect."""
    return [trace(id, basis="read_back", ref=id, **more) for id in ids]


def results(found):
    good = dict.fromkeys(found.column("corroborated"), "corroborated")
    return good | found.by("uncorroborated", "trace_id", "result")


def test_each_result_with_its_explanation_and_no_change_to_coverage(given):
    traces = [*claims("good", "bad", "lost", "slow"), trace("mute"), trace("error", "error")]
    traces += [unconfirmed(id) for id in ("paid", "failed", "pending", "odd", "absent")]
    effects = [effect("good"), effect("bad", "Failed"), effect("slow", "pending"), effect("stray")]
    effects += [effect(f"ack-{word}", word) for word in ("paid", "failed", "pending", "odd")]
    found = given(traces=traces, effects=effects, settings=settings(PAY))
    assert list(found.by("uncorroborated", "trace_id", "result system_says").items()) == [
        ("bad", ("refuted", "bad failed")),
        ("lost", ("not_found", None)),
        ("slow", ("inconclusive", "slow pending")),
        ("failed", ("closable", "ack-failed failed")),
        ("paid", ("closable", "ack-paid paid")),
        ("mute", ("unmatchable", None)),
    ]
    assert pick(found.body["corroboration"], COUNTS) == (5, 1, 1, 1, 1, 1, 2)
    assert found.column("unclaimed_effects", "reference") == ["stray"]
    without = given(traces=traces).body
    assert without["corroboration"] is None
    assert found.body["confirmationCoverage"] == without["confirmationCoverage"]
    said = {"good": "is corroborated", "bad": "is refuted", "lost": "not found"}
    said |= {"slow": "no final status", "mute": "nothing to look up", "paid": "would close it"}
    for id, words in said.items():
        assert words in found.dataset.explain(id).standings[0].reasons[-1]
    last = found.dataset.explain("bad").timeline[-1]
    assert pick(last, "event file row") == ("System of record says failed", "effects.jsonl", 2)


def test_identifiers_come_from_the_trace_or_its_resolutions(given):
    found = given(
        traces=[
            trace("receipt", basis="acknowledgement", ack="k1"),
            *(trace(id) for id in ("later-ref", "later-ack", "later-lost", "too-late")),
            *(unconfirmed(id) for id in ("both", "by-hand", "now-error")),
            *claims("Case"),
        ],
        resolutions=[
            resolution("later-ref", effectRef="r2"),
            resolution("later-ack", acknowledgementId="k3"),
            resolution("later-lost", effectRef="r4"),
            resolution("too-late", effectRef="r5", at=after(AS_OF, hours=1)),
            resolution("both", effectRef="r6"),
            resolution("by-hand", basis="manual"),
            resolution("now-error", "error"),
        ],
        effects=[
            *map(effect, ("k1", "r2", "k3", "r5", "ack-both", "ack-by-hand", "case")),
            effect("r6", "failed"),
        ],
        settings=settings(PAY),
    )
    assert results(found) == {
        **dict.fromkeys(("receipt", "later-ref", "later-ack", "by-hand"), "corroborated"),
        **dict.fromkeys(("later-lost", "Case"), "not_found"),
        "too-late": "unmatchable",
        "both": "refuted",
    }


def test_only_covered_agents_and_local_days_are_looked_up(given):
    times = {"before": "09T21:59", "first": "09T22:00", "last": "20T21:59", "after": "20T22:00"}
    traces = [trace(id, at=f"2026-09-{time}:00Z", ref=id) for id, time in times.items()]
    found = given(
        traces=traces + claims("other", agent="b"),
        effects=[effect("first"), effect("other", "failed")],
        settings=settings(PAY + "first_day = 2026-09-10\nlast_day = 2026-09-20"),
        timezone="Europe/Berlin",
    )
    assert results(found) == {"first": "corroborated", "last": "not_found"}
    assert found.rows("unclaimed_effects") == []


def test_a_providers_own_columns_and_words(given, tmp_path):
    (tmp_path / "list.csv").write_text("Job,State\n1,PAID OUT\n2,Settled\n3,reversed\n4,failed\n")
    words = "statuses = {paid_out = 'success', Settled = 'pending'}\n"
    columns = "[input.columns.effects]\nJob = 'reference'\nState = 'status'"
    found = given(tmp_path, traces=claims(*"1234"), settings=settings(PAY + words + columns))
    assert results(found) == {
        "1": "corroborated",
        "2": "inconclusive",
        "3": "inconclusive",
        "4": "refuted",
    }
    assert found.body["corroboration"]["unmappedStatuses"] == ["reversed"]


def test_the_last_word_at_as_of_counts_and_a_doubt_wins_a_tie(given):
    one, two, late = after(hours=1), after(hours=2), after(AS_OF, seconds=1)
    histories = {
        "retried": ([("failed", one), ("paid", two)], "corroborated"),
        "undone": ([("paid", one), ("failed", two)], "refuted"),
        "undone-later": ([("paid", AS_OF), ("failed", late)], "corroborated"),
        "not-yet": ([("paid", late)], "not_found"),
        "went-on": ([("pending", one), ("paid", one)], "corroborated"),
        "tie": ([("paid", one), ("failed", one)], "refuted"),
        "tie-unmapped": ([("paid", one), ("reversed", one)], "inconclusive"),
        "undated": ([("paid", one), ("failed", None)], "refuted"),
        "undated-unmapped": ([("paid", one), ("reversed", None)], "inconclusive"),
    }
    effects = [effect(id, *row) for id, (rows, _) in histories.items() for row in rows]
    found = given(traces=claims(*histories), effects=effects, settings=settings(PAY))
    assert results(found) == {id: result for id, (_, result) in histories.items()}


def test_a_paid_receipt_does_not_outweigh_an_unmapped_word_on_the_effect(given):
    found = given(traces=[trace(ref="r", ack="k")], effects=[effect("k"), effect("r", "reversed")])
    assert results(found) == {"t1": "inconclusive"}


def test_each_system_vouches_for_its_own_agents_even_with_the_same_row(given, tmp_path):
    write(tmp_path / "pay-1.jsonl", [effect("1001"), effect("1002", "done")])
    write(tmp_path / "ship.jsonl", [effect("1001"), effect("1003", "done"), effect("1004")])
    systems = PAY + "files = 'pay-*'\n[systems.ship]\nagents = ['b']\nfiles = 'ship.jsonl'\n"
    refs = {"a1": "1001", "a2": "1002", "a4": "1004", "b1": "1001", "b3": "1003"}
    found = given(
        tmp_path,
        traces=[trace(id, agent=id[0], ref=ref) for id, ref in refs.items()],
        settings=settings(systems + "statuses.done = 'success'"),
    )
    assert results(found) == {
        **dict.fromkeys(("a1", "b1", "b3"), "corroborated"),
        "a2": "inconclusive",
        "a4": "not_found",
    }


def test_unclaimed_effects_are_the_periods_and_count_once(given):
    august = "2026-08-31T23:59:59Z"
    effects = [effect(id, at=after(hours=1)) for id in ("old-claim", "b-claim", "new", "new")]
    effects += [effect("new", "pending", after()), effect("august", at=august), effect("undated")]
    traces = [*claims("t1"), *claims("old-claim", at=august), *claims("b-claim", agent="b")]
    found = given(traces=traces, effects=effects, settings=settings(PAY), agent="a")
    assert found.column("unclaimed_effects", "reference") == ["new", "undated"]


def test_without_settings_an_agent_is_covered_if_the_file_knows_any_of_its_actions(given):
    found = given(traces=claims("t1", "t2") + claims("t3", agent="b"), effects=[effect("t1")])
    assert results(found) == {"t1": "corroborated", "t2": "not_found"}
    assert found.body["corroboration"]["coveredAgents"] == ["a"]


@pytest.mark.parametrize(
    ("text", "reference", "on_page_one", "in_terminal"),
    [
        ("", "x", "No success was looked up", "No success was looked up"),
        (PAY, "x", "bears out 0 of 1 success looked up: 1 not found", "0 of 1"),
        (PAY, None, "supplied for “pay”", "No effects were supplied for pay"),
        (
            PAY + "files = '*.csv'",
            "t1",
            "takes “effects.jsonl”",
            "No effects were supplied for pay",
        ),
        (PAY + "[systems.b]\nagents = ['typo']", "t1", "about no action of “typo”", "1 of 1"),
    ],
)
def test_a_check_that_was_not_made_is_no_all_clear(
    cli, tmp_path, text, reference, on_page_one, in_terminal
):
    write(tmp_path / "in/traces.jsonl", claims("t1"))
    write(tmp_path / "in/effects.jsonl", [effect(reference)] if reference else [])
    (tmp_path / "s.toml").write_text(text)
    options = ("--as-of", AS_OF, "--settings", tmp_path / "s.toml", "--out", tmp_path / "out")
    result = cli("report", tmp_path / "in", *options, "--draft", "--format", "html")
    html = (tmp_path / "out/report.html").read_text("utf-8")
    assert in_terminal in result.out
    assert on_page_one in plain(html.partition("<nav")[0])
    assert ("Some successes were compared" in html) == (" of 1" in in_terminal)


def test_the_pages_say_which_confirmations_are_not_the_vendors(given, tmp_path):
    own = resolution(basis="reconciliation", source="system", origin="execlave-reports")
    given(traces=[unconfirmed()], resolutions=[own]).dataset.write_report(tmp_path, None, "html")
    page = plain((tmp_path / "report.html").read_text("utf-8"))
    assert "1 confirmation comes from the issuer's own read-back command" in page
    assert "Execlave has not seen them" in page


def plain(html):
    return " ".join(re.sub(r"<[^>]+>", "", html).split())


def test_escalations_are_written_for_a_ticket_system(cli, tmp_path):
    guarded = [{"policyId": "p", "enforcementMode": "require_approval"}]
    traces = [
        unconfirmed("hook", at=after(AS_OF, days=-40)),
        unconfirmed("incident", at=after(AS_OF, hours=-30), violations=guarded),
        unconfirmed("blind", at=after(AS_OF, hours=-1), basis="none", ack=None),
        unconfirmed("waiting", at=after(AS_OF, hours=-24), violations=guarded),
        unconfirmed("resolved"),
    ]
    write(tmp_path / "in/traces.jsonl", traces)
    write(tmp_path / "in/resolutions.jsonl", [resolution("resolved")])
    options = ("--period", "2026-10", "--as-of", AS_OF, "--out", tmp_path / "due.csv")
    assert cli("query", "escalations", tmp_path / "in", *options).code == 0
    rows = list(csv.DictReader((tmp_path / "due.csv").read_text("utf-8-sig").splitlines()))
    event = "trace.effect_unconfirmed_aged"
    assert [pick(row, "trace_id agent_id severity event basis") for row in rows] == [
        ("incident", "a", "high", "", "acknowledgement"),
        ("hook", "a", "", event, "acknowledgement"),
        ("blind", "a", "", event, "none"),
    ]
    hours = [tuple(map(float, pick(row, "age_hours window_hours"))) for row in rows]
    assert hours == [(30, 24), (960, 24), (1, 24)]
