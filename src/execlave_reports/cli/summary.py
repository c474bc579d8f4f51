"""What a person needs to see once a report is written."""

import os
import shlex
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from execlave_reports.chains.wording import headline
from execlave_reports.cli.output import say, say_wrapped
from execlave_reports.cli.passed_over import say_passed_over
from execlave_reports.cli.telemetry_summary import say_telemetry
from execlave_reports.cli.verify_chain import say_faults
from execlave_reports.render.conclusion import conclusion_label, conclusion_sentence, loosened
from execlave_reports.render.wording import (
    NO_DATA,
    figure_text,
    is_only_telemetry,
    moment,
    period_name,
    threshold_name,
    value_at,
    words,
)

HEADLINES = (
    ("Actions", "confirmationCoverage.total", "that ran in the period"),
    ("Coverage", "confirmationCoverage.coveragePct", "have a conclusive record"),
    ("Evidenced", "confirmationCoverage.evidencedPct", "are confirmed and evidenced"),
    ("Backlog", "confirmationCoverage.backlog", "unconfirmed, with no resolution"),
    ("Contradicted", "derivedOutcomes.contradicted", "with resolutions that disagree"),
    ("Executions", "executions.total", "through the gateway"),
    ("Unsettled", "executions.needsSettling", "writes that may or may not have happened"),
    ("Outcomes", "outcomes.total", "completed in the period"),
    ("To review", "humanReview.waiting", "outcomes that await a person"),
    ("Value/cost", "costToValue.overall.valueToCostRatio", "dollars earned for each one spent"),
)
# The section whose total says whether there was anything to measure.
RESTS_ON = {
    "derivedOutcomes": "confirmationCoverage",
    "humanReview": "outcomes",
    "costToValue": "outcomes",
}


def say_conclusion(body: Mapping[str, Any]) -> None:
    """What a signer must know. It serves for a report that is not written yet."""
    say(f"{period_name(body['period']['label'])}, as of {moment(body['asOf'])} UTC")
    say_wrapped(f"{conclusion_label(body)}. {conclusion_sentence(body)}", "  ", "  ")
    _say_thresholds(body)
    if restart := (body.get("previous") or {}).get("chainsRestarted"):
        say_wrapped(f"The audit trail is restarted after a break: {restart['reason']}", "  ", "  ")
    eased = loosened(body)
    for text in eased.values():
        say(f"  Loosened: {text}")
    changes = (body.get("previous") or {}).get("settingsChanged", ())
    if others := [words(change["key"]) for change in changes if change["key"] not in eased]:
        say_wrapped(f"Settings changed: {', '.join(others)}", "  ", "  ")


def say_summary(body: Mapping[str, Any], out: Path) -> None:
    figure = partial(figure_text, body)
    say_conclusion(body)
    totals = ("confirmationCoverage", "executions", "outcomes")
    active = {section for section in totals if value_at(body, f"{section}.total")}
    if not active and not value_at(body, "telemetry.spans"):
        say("  No action in this period. If you expected some, check --period and --as-of.")
        if spans := body["recordSpans"]:
            first, last = min(s["firstAt"] for s in spans), max(s["lastAt"] for s in spans)
            say(f"  The exports run from {str(first)[:10]} to {str(last)[:10]}.")
    has_resolutions = any(file["kind"] == "resolutions" and file["rows"] for file in body["inputs"])
    for label, path, meaning in HEADLINES:
        section = path.partition(".")[0]
        if RESTS_ON.get(section, section) in active:
            shown = figure(path) if has_resolutions or section != "derivedOutcomes" else NO_DATA
            say(f"  {label:<13}{shown:>9}  {meaning}")
    if "confirmationCoverage" in active and not has_resolutions and not is_only_telemetry(body):
        say("  No resolutions were supplied, so later confirmations and conflicts are unseen.")
    say_telemetry(body)
    _say_corroboration(body)
    if body["findings"]:
        counts = ", ".join("{code} ({count:,})".format_map(found) for found in body["findings"])
        say_wrapped(f"Findings, in listings/findings.csv: {counts}", "  ", "  ")
    if rejected := sum(file["rejected"] for file in body["inputs"]):
        say(f"  Rows left out, in listings/rejected_rows.csv: {rejected:,}")
    say_passed_over(body["passedOver"], "report.json")
    if body["auditChains"]:
        say(f"  {headline(body['auditChains'])}")
        say_faults(body["auditChains"])
    _say_earlier(body)
    names = sorted(path.name + ("/" if path.is_dir() else "") for path in out.iterdir())
    say(f"\nWrote {'an unsigned draft' if body['draft'] else 'a signed report'} to {out}")
    say(f"  {', '.join(names)}")


def _say_earlier(body: Mapping[str, Any]) -> None:
    if previous := body.get("previous"):
        apart = "" if previous["adjoins"] else ", which does not end where this period starts"
        say(f"  Checked against the report of {previous['period']['label']}{apart}.")
    if old := body.get("supersedes"):
        changed = len(old["changes"])
        say(f"  Restates the report of {old['period']['label']}. Figures changed: {changed:,}")


def _say_corroboration(body: Mapping[str, Any]) -> None:
    found = body["corroboration"]
    if found and found["covered"]:
        claims = "actions" if value_at(body, "telemetry.actions") else "successes"
        say(
            f"  The system of record bears out {found['corroborated']:,} of {found['covered']:,} "
            f"{claims} looked up: "
            + "{refuted:,} refuted, {notFound:,} not found, {inconclusive:,} inconclusive, "
            "{unmatchable:,} unmatchable, {duplicateClaims:,} duplicate.".format_map(found)
        )
    elif found:
        say("  No success was looked up in the system of record. Check [systems] in the settings.")
    if agents := found and found["agentsNotCovered"]:
        named = ", ".join(f"{words(each['agentId'])} ({each['claims']:,})" for each in agents[:5])
        more = " and others" if agents[5:] else ""
        say(f"  Claims not looked up, as no system of record covers the agent: {named}{more}.")
    for system in found["systemsWithoutFile"] if found else body["settings"]["systems"]:
        say(f"  No effects were supplied for {words(system)}, so nothing was looked up there.")
    if own := value_at(body, "readBack.confirmedByThisTool"):
        rival = "" if is_only_telemetry(body) else ", and not from Execlave"
        say(f"  Confirmations from the read-back command{rival}: {own:,}")


def _say_thresholds(body: Mapping[str, Any]) -> None:
    for index, row in enumerate(body["thresholds"] or ()):
        if row["result"] != "met":
            verdict = "Missed" if row["result"] == "missed" else "Not met"
            whose = f" for {words(row['agentId'])}" if row["agentId"] else ""
            bound, actual = (
                figure_text(body, f"thresholds.{index}.{key}") for key in ("bound", "actual")
            )
            say(f"  {verdict}{whose}: {threshold_name(row['threshold'])} {bound} ({actual})")


def say_next(body: Mapping[str, Any], out: Path, key: Path | None) -> None:
    say(f"\nOpen {best_page(out)}")
    if body["draft"]:
        say("To sign it, run this again with --key in place of --draft (`keygen` makes a key).")
    else:
        public = Path(f"{key}.pub")
        is_there = os.path.isfile(public)  # noqa: PTH113 - a token's address may be too long a name
        trust = quoted(public) if is_there else "YOUR_KEY.pub"
        say("Send the whole folder, and your public key by another route. To check it:")
        say(f"  execlave-reports verify {quoted(out)} --trust {trust}")


def best_page(out: Path) -> Path:
    pages = (out / f"report.{suffix}" for suffix in ("pdf", "html", "json"))
    return next(page for page in pages if page.exists())


def quoted(path: Path) -> str:
    """A path that can be pasted into a shell."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
