"""What holds between reports, through `report --previous` and `--supersedes`."""

import json

import pytest
from audit_logs import breaks, chain, edited, relinked
from office import Office, done

LOG = chain("jcs", "=log", 6, start="2026-07-01T00:00:00Z")
REWRITTEN = relinked("jcs", edited(LOG, 4, data="forged"))


@pytest.fixture
def office(cli, tmp_path):
    """July is signed, with the start of a chain."""
    office = Office(cli, tmp_path)
    office.work("2026-07", "2026-08", "2026-09")
    office.export("more", [done("2026-07", 2, environment="production")])
    office.export("log", LOG[:3])
    assert office.report("jul", "2026-07").code == 0
    return office


def restating(office, name):
    return "--supersedes", office.reports / name, "--reason", "Late export"


def refused(result):
    assert result.code == 2
    return result.err


def found(result):
    return result.code, breaks(json.loads(result.out)["auditChains"])


def test_the_previous_report_is_of_the_same_scope_and_earlier(office):
    for option in (("--agent", "a"), ("--environment", "production")):
        assert "same scope" in refused(office.report("x", "2026-08", *option, previous="jul"))
    for period in ("2026-07", "2026-06", "2026-Q3", "2026-07-31..2026-08-30"):
        assert "does not end before" in refused(office.report("x", period, previous="jul"))
    assert office.report("jul-a", "2026-07", "--agent", "a").code == 0
    assert "same scope" in refused(office.report("x", "2026-08", previous="jul-a"))


def test_the_previous_report_is_the_last_and_stands(office):
    assert office.report("aug", "2026-08", previous="jul").code == 0
    assert "not the last" in refused(office.report("x", "2026-09", previous="jul"))
    assert office.report("jul-2", "2026-07", *restating(office, "jul")).code == 0
    assert "restated by jul-2" in refused(office.report("x", "2026-08", previous="jul"))
    assert "not the last" in refused(office.report("x", "2026-09", previous="jul-2"))
    assert "restated by jul-2" in refused(office.report("x", "2026-07", *restating(office, "jul")))

    again = restating(office, "aug")
    assert "as --previous" in refused(office.report("x", "2026-08", *again))
    assert office.report("aug-2", "2026-08", *again, previous="jul-2").code == 0


def test_a_restatement_never_clears_a_break(office):
    office.export("log", LOG[:2])
    cut = (1, [("=log", None, "truncated")])
    assert found(office.report("aug", "2026-08", previous="jul")) == cut
    office.export("log", LOG)
    again = restating(office, "aug")
    restart = office.report("x", "2026-08", *again, "--restart-chains", "Why", previous="jul")
    assert "never clears" in refused(restart)
    assert found(office.report("aug-2", "2026-08", *again, previous="jul")) == cut
    assert office.recompute("aug-2", "jul").code == 0
    assert found(office.report("sep", "2026-09", previous="aug-2")) == (0, [])


def test_nor_does_that_of_a_first_report(office):
    office.export("log", edited(LOG, 5, data="changed"))
    assert office.report("aug", "2026-08").code == 1
    office.export("log", LOG[:4])
    restated = office.report("aug-2", "2026-08", *restating(office, "aug"))
    assert found(restated) == (1, [("=log", None, "content_changed")])
    assert office.recompute("aug-2").code == 0


def test_a_restatement_cannot_pin_a_rewritten_chain_afresh(office):
    office.export("log", LOG)
    assert office.report("aug", "2026-08", previous="jul").code == 0
    office.export("log", REWRITTEN)  # which still extends July's pin
    rewritten = (1, [("=log", None, "rewritten")])
    restated = office.report("aug-2", "2026-08", *restating(office, "aug"), previous="jul")
    assert found(restated) == rewritten
    assert office.recompute("aug-2", "jul").code == 0
    assert found(office.report("sep", "2026-09", previous="aug-2")) == rewritten


def test_a_restart_recomputes_and_outlasts_a_restatement(office):
    fresh = chain("jcs", "=log", 5, start="2026-08-01T00:00:00Z")
    office.export("log", fresh)
    restarted = office.report("aug", "2026-08", "--restart-chains", "Lost", previous="jul")
    assert found(restarted) == (0, [])
    assert office.recompute("aug", "jul").code == 0

    restated = office.report("aug-2", "2026-08", *restating(office, "aug"), previous="jul")
    assert found(restated) == (0, [])
    assert json.loads(restated.out)["previous"]["chainsRestarted"] == {
        "reason": "Lost",
        "chains": [{"chain": "=log", "reason": "rewritten"}],
    }
    assert office.recompute("aug-2", "jul").code == 0

    office.export("log", fresh[:2])
    cut = office.report("aug-3", "2026-08", *restating(office, "aug-2"), previous="jul")
    assert found(cut) == (1, [("=log", None, "truncated")])
    assert office.recompute("aug-3", "jul").code == 0
