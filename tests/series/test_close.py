import io
import json
import shutil
from datetime import UTC, datetime

import click
import pytest
from audit_logs import breaks, chain
from office import Office, done

JULY = ("--period", "2026-07", "--as-of", "2026-08-02T06:00:00Z")


@pytest.fixture
def office(cli, tmp_path):
    office = Office(cli, tmp_path)
    office.work("2026-07", "2026-08", "2026-09")
    return office


def type_in(monkeypatch, answer):
    terminal = io.StringIO(f"{answer}\n")
    terminal.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", terminal)


def test_months_follow_in_order_and_on_the_same_terms(office):
    assert "--period" in office.refusal()
    assert "not a month" in office.refusal("--period", "2026-Q3")
    terms = ("--timezone", "Asia/Tokyo", "--agent", "a", "--events-from", "2026-01-01")
    july = office.close(*JULY, *terms)
    assert "already closed" in office.refusal("--period", "2026-07")
    assert "the next is 2026-08" in office.refusal("--period", "2026-09")
    assert "the next is 2026-08" in office.refusal("--period", "2026-06")
    assert "had not ended" in office.refusal("--as-of", "2026-08-31T14:59:59Z")
    august = office.close("--as-of", "2026-08-31T15:00:00Z")
    assert (august["scope"], august["eventsFrom"]) == (july["scope"], "2026-01-01T00:00:00.000Z")
    assert august["period"]["start"] == "2026-07-31T15:00:00.000Z"
    assert august["previous"]["sha256"] == office.digest("2026-07")
    assert august["settings"]["organization"]["name"] == "Acme"
    assert office.names() == ["2026-07", "2026-08"]


def test_a_month_that_is_running_or_has_no_exports(office):
    running = f"{datetime.now(UTC):%Y-%m}"
    assert "has not ended" in office.refusal("--period", running, "--allow-empty")
    assert "has not ended" in office.refusal("--period", running, "--as-of", "2999-01-01")
    office.close("--period", "2026-09")
    assert "no record for 2026-10" in office.refusal()


def test_a_folder_that_was_not_set_up(cli, tmp_path):
    result = cli("close", tmp_path, "--key", tmp_path / "k.pem", "--yes")
    assert (result.code, "`init`" in result.err) == (2, True)


def test_it_shows_the_conclusion_and_asks(office, monkeypatch):
    office.export("more", [done("2026-07", 5) | {"effectEvidence": None}])  # 2 of 3 evidenced
    unattended = office.run(*JULY)
    assert (unattended.code, "--yes" in unattended.err) == (2, True)
    for answer in ("n", ""):
        type_in(monkeypatch, answer)
        declined = office.run(*JULY)
        assert (declined.code, office.names()) == (2, [])
        assert "Nothing was signed" in declined.err and "Error" not in declined.err
        assert "66.7%" in declined.err.partition("Sign this")[0]
    type_in(monkeypatch, "y")
    signed = office.run(*JULY, "--json")
    assert (signed.code, office.names()) == (1, ["2026-07"])
    assert json.loads(signed.out)["conclusion"]["result"] == "not_met"


def test_changed_days_and_a_restart_are_named_before_it_asks(office, monkeypatch):
    log = chain("jcs", "log", start="2026-07-01T00:00:00Z")
    office.export("log", log)
    office.export("traces-2026-07", [done("2026-07", day) for day in range(1, 32)])
    office.close(*JULY)
    office.export("log", log[:2])
    office.export("traces-2026-07", [done("2026-07", day) for day in range(1, 32) if day != 9])
    type_in(monkeypatch, "n")
    shown = office.run("--restart-chains", "Disk lost").err.partition("Sign this")[0]
    assert "2026-07-09: success 1 signed, 0 now" in shown
    assert "restarted after a break: Disk lost" in shown


def test_the_later_of_two_at_once_signs_nothing(office, monkeypatch):
    office.close(*JULY)

    def restate_meanwhile(*_, **__):
        office.close("--restate", "2026-07", "--reason", "Meanwhile")
        return True

    type_in(monkeypatch, "")
    monkeypatch.setattr(click, "confirm", restate_meanwhile)
    result = office.run()
    assert (result.code, "has changed" in result.err) == (2, True)
    assert office.names() == ["2026-07", "2026-07-r2"]


def test_a_draft_closes_nothing(office):
    assert office.run(*JULY, "--draft").code == 0
    assert office.names() == []
    for name in ("2026-07", "looked at"):
        shutil.copytree(office.root / "drafts/2026-07", office.reports / name)
    assert office.close(*JULY)["draft"] is False


def test_no_month_rests_on_a_doubtful_folder(office, tmp_path):
    for more in (JULY, (), ()):
        office.close(*more)
    august, kept = office.reports / "2026-08", tmp_path / "kept"
    shutil.copytree(august, office.reports / "copy")
    assert "both reports of 2026-08" in office.refusal()
    (office.reports / "copy").rename(kept)
    (august / "listings/findings.csv").write_text("")
    assert "2026-08 is not verified" in office.refusal()
    shutil.rmtree(august)
    assert "continues a report of 2026-08" in office.refusal()
    kept.rename(august)
    shutil.rmtree(office.reports / "2026-07")
    assert "report of 2026-07" in office.refusal("--restate", "2026-08", "--reason", "Why")

    office.key = tmp_path / "new.pem"
    office.cli("keygen", office.key, "--no-passphrase")
    assert "run `init`" in office.refusal()
    office.init()
    (office.trusted / "officer.pem.pub").unlink()
    assert "put that public key back" in office.refusal()


def test_restatements(office):
    office.close(*JULY, "--timezone", "Europe/Berlin")
    august = office.close()
    restate = ("--restate", "2026-07", "--reason", "Late export")
    assert "--reason" in office.refusal(*restate[:2])
    assert "--restate" in office.refusal(*restate[2:])
    assert "not closed" in office.refusal("--restate", "2026-09", *restate[2:])

    office.export("late", [done("2026-07", 9)])
    second = office.close(*restate)
    assert (second["asOf"], second["previous"]) == ("2026-08-02T06:00:00.000Z", None)
    assert second["period"]["timezone"] == "Europe/Berlin"
    assert second["confirmationCoverage"]["total"] == 3
    third = office.close(*restate, "--as-of", "2026-08-09")
    assert third["supersedes"]["sha256"] == office.digest("2026-07-r2")
    assert august["previous"]["sha256"] == office.digest("2026-07")

    previous = office.close()["previous"]
    assert previous["sha256"] == office.digest("2026-08")
    assert [each["sha256"] for each in previous["baselines"]] == [office.digest("2026-07-r3")]
    assert office.names() == ["2026-07", "2026-07-r2", "2026-07-r3", "2026-08", "2026-09"]


def test_an_absent_chain_is_not_signed_as_a_break(office):
    office.export("log", chain("jcs", "log", start="2026-07-01T00:00:00Z"))
    run = office.export("run", chain("proofledger", "run", start="2026-07-20T23:00:00Z"))
    office.close(*JULY)
    run.unlink()
    assert "--events-from 2026-07-21" in office.refusal()
    assert "--events-from 2026-07-21" in office.refusal("--events-from", "2026-07-20")
    assert "'run'" in office.refusal("--restate", "2026-07", "--reason", "Why")
    assert office.close("--events-from", "2026-07-21")["auditChains"]["pinsDropped"] == 1


def test_a_real_break_is_signed_and_a_restart_ends_it(office):
    log = chain("jcs", "log", start="2026-07-01T00:00:00Z")
    office.export("log", log)
    office.close(*JULY)
    assert "Leave --restart-chains out" in office.refusal("--restart-chains", "Why")
    office.export("log", log[:2])
    assert breaks(office.close(code=1)["auditChains"]) == [("log", None, "truncated")]
    previous = office.close("--restart-chains", "The disk failed")["previous"]
    assert previous["sha256"] == office.digest("2026-08")
    assert previous["chainsRestarted"] == {
        "reason": "The disk failed",
        "chains": [{"chain": "log", "reason": "truncated"}],
    }
