"""Checks a scope against the records, so that a slip of the pen cannot sign an empty report."""

from dataclasses import replace
from difflib import get_close_matches

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import checked_text
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import composed, kinds
from execlave_reports.scope import Scope


def organizations(connection: Connection) -> list[str]:
    """Those that any record names."""
    named = _values(connection, "organization_id")
    return sorted({composed(name) for name in named if name})


def checked_organization(given: str | None, named: list[str]) -> str | None:
    if given is None and len(named) > 1:
        raise ReportsError(
            f"The records belong to several organizations: {', '.join(named[:10])}. "
            "Pick one with --organization."
        )
    return None if given is None else _known("--organization", given, named)


def checked_scope(connection: Connection, scope: Scope) -> Scope:
    """Returns the scope, with accents as the records spell them, and an agent's id for its UUID."""
    if scope.environment is not None:
        environments = _values(connection, "environment")
        environment = _known("--environment", scope.environment.lower(), environments)
        if environment != scope.environment.lower():
            scope = replace(scope, environment=environment)
    if scope.agent is None:
        return scope
    [(agent,)] = connection.execute(
        "select coalesce(min(agent_id), $agent) from stored.agents "
        "where composed(id) = composed($agent)",
        {"agent": checked_text(scope.agent, "--agent")},
    ).fetchall()
    # An audit event's agent only places it in an organization. No figure is about it.
    agents = _values(connection, "agent_id", but="audit_events")
    for column in ("agent_name", "service", "trace_name"):  # what may name a span's agent
        agents += _values(connection, column)
    return replace(scope, agent=_known("--agent", agent, agents))


def _values(connection: Connection, column: str, but: str = "") -> list[str]:
    selects = " union ".join(
        f"select distinct {column} from stored.{kind.name} where {column} is not null"
        for kind in kinds().values()
        if column in kind.columns and kind.name != but
    )
    return sorted(value for (value,) in connection.execute(selects).fetchall())


def _known(option: str, given: str, known: list[str]) -> str:
    for name in (given, *known):
        if composed(name) == composed(given) and name in known:
            return name
    nearest = get_close_matches(given, known, n=5, cutoff=0)
    remedy = f"The nearest are: {', '.join(nearest)}." if nearest else "Leave the option out."
    raise ReportsError(f"No record matches {option} {given!r}. {remedy}")
