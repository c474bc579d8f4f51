"""The lines of a report's summary that tell of telemetry and spend."""

from collections.abc import Mapping
from typing import Any

from execlave_reports.cli.output import say_wrapped
from execlave_reports.render.wording import figure_text, words


def say_telemetry(body: Mapping[str, Any]) -> None:
    for line in (*_telemetry(body["telemetry"]), *_spend(body)):
        say_wrapped(line, "  ", "  ")


def _telemetry(seen: Mapping[str, Any] | None) -> list[str]:
    if not seen or not seen["spans"]:
        return []
    lines = [
        "Actions from telemetry: {actions:,}. Failed calls among them, which count as confirmed: "
        "{failedCalls:,}. Reads left out: {reads:,}. `query tools` lists the tools."
        if seen["toolCalls"]
        else "No span is marked as a tool call. Name those that are under [tools] in the settings."
    ]
    lines = [line.format_map(seen) for line in lines]
    if agents := seen["supersededAgents"]:
        named = ", ".join(map(words, agents[:5])) + (" and others" if agents[5:] else "")
        lines.append(
            f"Calls in telemetry left out, on days when Execlave traces cover {named}: "
            f"{seen['supersededCalls']:,}"
        )
    return lines


def _spend(body: Mapping[str, Any]) -> list[str]:
    spend = body["spend"]
    if not spend or not spend["calls"]:
        return []
    cost = "unknown" if spend["costUsd"] is None else figure_text(body, "spend.costUsd")
    calls = f"{spend['calls']:,} model call{'' if spend['calls'] == 1 else 's'}"
    if not spend["withoutCost"]:
        return [f"Spend: {cost}, for {calls}."]
    least = "" if spend["costUsd"] is None else "at least "
    return [
        f"Spend: {least}{cost}, for {calls}. Without a cost: {spend['withoutCost']:,}. "
        "[prices] in the settings can price their tokens."
    ]
