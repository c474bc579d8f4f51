"""What stops a new report once its records are read. Recomputing a signed one is not held to it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from difflib import get_close_matches

from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import composed, name_key
from execlave_reports.report.body import Body
from execlave_reports.scope import Scope, iso, zone


def check_as_of(scope: Scope) -> None:
    if scope.as_of > (now := datetime.now(UTC)):
        raise ReportsError(
            f"--as-of {iso(scope.as_of)} is in the future: it is now {iso(now)}. Nobody can sign "
            "for what will be known then. Give an earlier time, or leave it out."
        )


def check_not_empty(session: Session) -> None:
    if session.rows("period_contents")[0]["has_records"]:
        return
    scope, [times] = session.scope, session.rows("covered_times")
    covered = "The exports hold no dated trace, execution, outcome or audit event."
    if times["first_at"]:
        first, last = (at.astimezone(zone(scope.period.timezone)).date() for at in times.values())
        covered = f"The exports run from {first} to {last}."
    chosen = {name: getattr(scope, name) for name in ("organization", "agent", "environment")}
    within = "".join(f", {name} {value!r}" for name, value in chosen.items() if value)
    raise ReportsError(
        f"There is no record for {scope.period.label}{within}, as of {iso(scope.as_of)}. {covered} "
        "Check --period and --as-of. If the period was truly quiet, add --allow-empty."
    )


def check_threshold_agents(session: Session, previous: Body | None) -> None:
    """A limit for a misspelt agent would test nothing. `previous` is the last report's body."""
    if not session.settings.thresholds.agents:
        return
    known = {row["agent_id"] for row in session.rows("named_agents")} | set(_agents_in(previous))
    only = session.scope.agent
    for name in session.settings.thresholds.agents:
        # A report on one agent may come from that agent's exports alone.
        is_outside = only is not None and name_key(name) != name_key(only)
        if is_outside or not known.isdisjoint((name, composed(name))):
            continue
        nearest = get_close_matches(name, sorted(known), n=1, cutoff=0)
        hint = f" The nearest is {nearest[0]!r}." if nearest else ""
        raise ReportsError(
            f"The settings have a threshold for the agent {name!r}, which no record names.{hint} "
            "Correct it under [thresholds.agents], or remove it."
        )


def _agents_in(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(agent := value.get("agentId"), str):
            yield agent
        value = [member for key, member in value.items() if key != "settings"]
    if isinstance(value, list):
        for member in value:
            yield from _agents_in(member)
