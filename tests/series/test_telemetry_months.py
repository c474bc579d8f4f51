"""Months whose actions are tool calls."""

import json

from office import Office

SETTINGS = '[tools.refund]\n[systems.payments]\nagents = ["bot"]\n'


def refund(id, day):
    names = {"spanName": "refund", "toolName": "refund", "agentName": "bot", "role": "tool"}
    return {
        "traceId": day[:7],
        "spanId": id,
        "startedAt": f"{day}T12:00:00Z",
        "receipt": id,
    } | names


def paid(id, day):
    return {"reference": id, "status": "paid", "occurredAt": f"{day}T13:00:00Z"}


def july(cli, tmp_path):
    office = Office(cli, tmp_path)
    [settings] = office.root.glob("*.toml")
    settings.write_text(SETTINGS, "utf-8")
    calls = [refund(id, "2026-07-30") for id in ("r1", "r2", "r3")]
    office.export("july", calls)
    office.export("august", [refund("r4", "2026-08-09")])
    office.export("payments-july", [paid("r1", "2026-07-30")])
    body = office.close("--period", "2026-07", "--as-of", "2026-08-01T06:00:00Z")
    assert body["confirmationCoverage"]["backlog"] == 2
    office.export("payments-august", [paid("r2", "2026-08-03"), paid("r4", "2026-08-09")])
    return office, calls


def test_an_effect_closes_a_carried_call_whose_telemetry_is_gone(cli, tmp_path):
    office, _ = july(cli, tmp_path)
    assert office.recompute("2026-07").code == 0
    (office.exports / "july.jsonl").unlink()
    body = office.close("--as-of", "2026-09-01T06:00:00Z")
    _, *rows = (office.reports / "2026-08/listings/queue.csv").read_text("utf-8").splitlines()
    assert [",r3," in row for row in rows] == [True]
    assert (body["confirmationCoverage"]["confirmed"], body["corroboration"]["covered"]) == (1, 1)
    assert office.recompute("2026-08", "2026-07").code == 0


def test_a_signed_call_that_is_rewritten_changes_history(cli, tmp_path):
    office, calls = july(cli, tmp_path)
    office.export("july", [*calls[:2], calls[2] | {"isError": True}])
    result = office.report("next", "2026-08", "--as-of", "2026-09-01", previous="2026-07")
    reasons = json.loads(result.out)["conclusion"]["reasons"]
    assert "history_changed" in [each["code"] for each in reasons]
