"""What the pages and the terminal say of telemetry and spend."""

import re
from html import unescape

import pytest
from given import AS_OF, NOON, PERIOD, settings, trace, write_records

from execlave_reports.api import load
from execlave_reports.cli.summary import say_summary
from execlave_reports.render.wording import figure_text

SETTINGS = settings("""
tools = { look = { reads = true }, refund = {} }
systems.payments.agents = ["shop"]
""")


def span(id, role, agent="shop", **more):
    fields = {"traceId": "otel", "spanId": id, "startedAt": NOON, "spanName": id, "role": role}
    return fields | {"service": agent} | more


SPANS = [
    span("1", "tool", toolName="refund", receipt="re_paid"),
    span("2", "tool", toolName="refund", receipt="re_lost"),
    span("3", "tool", toolName="refund", isError=True),
    span("4", "tool", toolName="look"),
    span("5", "tool", "mailer", toolName="<b>mail"),
    span("6", "model", modelName="mini", costUsd=0.000234, inputTokens=1200, outputTokens=90),
    span("7", "model", "mailer", modelName="large"),
    span("8", "other"),
]


def written(folder, **records):
    for kind, rows in records.items():
        write_records(folder / f"in/{kind}.jsonl", rows)
    data = load(folder / "in", period=PERIOD, as_of=AS_OF, settings=SETTINGS)
    body = data.write_report(folder / "out", None, {"json", "html"})
    return body, (folder / "out/report.html").read_text("utf-8"), folder / "out"


def text(html, anchor):
    section = html.split(f'<h2 id="{anchor}">')[1].split("</section>")[0]
    return " ".join(unescape(re.sub(r"<[^>]+>", "", section.replace("<td", " <td"))).split())


@pytest.fixture(scope="module")
def alone(tmp_path_factory):
    effects = [{"reference": "re_paid", "status": "succeeded", "occurredAt": NOON}]
    return written(tmp_path_factory.mktemp("alone"), spans=SPANS, effects=effects)


def test_page_one_tells_of_failed_calls_reads_and_the_missing_refund(alone):
    summary = text(alone[1], "summary")
    assert "on record for 2 (50.0%). Of these, 1 is a failed call" in summary
    assert "4 actions are tool calls from the agents' telemetry." in summary
    assert "leaves out 1 call of tools that only read" in summary
    assert "re_lost is not in the system of record." in summary
    assert "Spend on models was at least $0.000234." in summary


def test_the_sections_list_tools_and_spend(alone):
    tools, spend = text(alone[1], "telemetry"), text(alone[1], "spend")
    assert "refund action 3 3 1 2" in tools
    assert "look read, left out 1 0 0 0" in tools
    assert "<b>mail action, unclassified 1 1 0 0" in tools
    assert "mini 1 1,200 90 0 $0.000234 large 1 no data no data 1 no data" in spend


def test_telemetry_alone_is_not_told_in_execlaves_terms(alone):
    said = re.sub(r"<style>.*</style>|independent of Execlave", "", alone[1], flags=re.DOTALL)
    assert not re.findall("Execlave|webhook|escalation|Strictness", said)


def test_the_terminal_tells_the_same(alone, capsys):
    say_summary(alone[0], alone[2])
    said = " ".join(capsys.readouterr().out.split())
    assert "telemetry: 4. Failed calls among them, which count as confirmed: 1. Reads" in said
    assert "Spend: at least $0.000234, for 2 model calls. Without a cost: 1." in said


def test_page_one_says_what_execlaves_traces_stand_in_for(tmp_path, capsys):
    body, html, out = written(tmp_path, spans=SPANS, traces=[trace(agent="mailer")])
    summary = text(html, "summary")
    assert "3 actions are tool calls from the agents' telemetry, and the rest are Exec" in summary
    assert "Left out of actions and spend: 2 calls in the telemetry of mailer, on days" in summary
    say_summary(body, out)
    assert "Execlave traces cover mailer: 2" in " ".join(capsys.readouterr().out.split())


def test_only_spend_has_six_places():
    body = {"spend": {"costUsd": 0.000234}, "costToValue": {"costUsd": 0.000234}}
    assert figure_text(body, "spend.costUsd") == "$0.000234"
    assert figure_text(body, "costToValue.costUsd") == "$0.0002"
