"""A year as an officer closes it, and as an auditor then verifies it."""

import json
import shutil

from audit_logs import chain, relinked
from given import after, resolution, unconfirmed
from office import Office, done

MONTHS = [f"2025-{number:02}" for number in range(1, 13)]
HISTORY = {"late_records", "history_changed"}


def codes(body):
    return {finding["code"] for finding in body["findings"]}


def close_year(office):
    """March has a late record, July one that is restated, and October a new key."""
    events = zip(chain("jcs", "log", 12), MONTHS, strict=True)
    log = relinked("jcs", [e | {"timestamp": f"{month}-15T12:00:00Z"} for e, month in events])
    limits = office.root / "settings.toml"
    limits.write_text(limits.read_text().replace("_pct = 90", "_pct = 60").replace("= 80", "= 60"))
    bodies = {}
    for month, event in zip(MONTHS, log, strict=True):
        office.work(month)
        office.export(f"log-{month}", [event])
        match month:
            case "2025-02":
                office.export("open", [unconfirmed("open", at="2025-02-10T12:00:00Z")])
            case "2025-04":
                office.export("late-march", [done("2025-03", 20)])
            case "2025-05":
                office.export("resolved", [resolution("open", at="2025-05-10T12:00:00Z")])
            case "2025-08":
                office.export("late-july", [done("2025-07", 20)])
            case "2025-09":
                bodies["2025-07-r2"] = office.close("--restate", "2025-07", "--reason", "Late")
            case "2025-10":
                office.key = office.key.with_name("successor.pem")
                assert office.init().code == 0
        first = () if bodies else ("--period", month)
        bodies[month] = office.close(*first, "--as-of", after(f"{month}-28T00:00:00Z", days=6))
    return bodies


def test_twelve_months(cli, tmp_path):
    office = Office(cli, tmp_path)
    bodies = close_year(office)
    assert office.names() == sorted([*MONTHS, "2025-07-r2"])
    assert [codes(bodies[month]) & HISTORY for month in MONTHS[:3]] == [set()] * 3
    assert codes(bodies["2025-04"]) & HISTORY == {"late_records"}
    assert codes(bodies["2025-08"]) & HISTORY == {"late_records"}
    assert not any({"history_changed", "orphan_record"} & codes(b) for b in bodies.values())
    assert {body["auditChains"]["verdict"] for body in bodies.values()} == {"intact"}
    # February has its open action, and July counts as restated. March stays as it was signed.
    totals = [2, 3, 2, 2, 2, 2, 3, 2, 2, 2, 2, 2]
    assert [month["total"] for month in bodies["2025-12"]["history"]] == totals

    def verify(*more):
        result = cli("verify", office.reports, "--trust", office.trusted, "--json", *more)
        return result.code, json.loads(result.out)

    code, year = verify("--from", "2025-01", "--through", "2025-12")
    assert code == 0, year["problems"]
    signers = [tuple(month["signers"]) for month in year["reports"]]
    assert signers == [signers[0]] * 10 + [signers[-1]] * 3  # July is there twice
    assert signers[0] != signers[-1]
    code, year = verify("--source", office.exports)
    assert code == 0, year

    office.export("traces-2025-06", [done("2025-06", 1)])
    rewritten = office.close("--draft", "--allow-empty", code=1)
    assert "history_changed" in codes(rewritten)

    shutil.rmtree(office.reports / "2025-12")
    assert (verify()[0], verify("--through", "2025-12")[0]) == (0, 1)
    shutil.rmtree(office.reports / "2025-01")
    assert (verify()[0], verify("--from", "2025-02")[0]) == (1, 0)
    shutil.rmtree(office.reports / "2025-05")
    assert verify("--from", "2025-02")[0] == 1
