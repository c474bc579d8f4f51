"""Checks a scope against the records, so that a slip of the pen cannot sign an empty report."""

from dataclasses import replace
from difflib import get_close_matches

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import checked_text, literal
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import composed, kinds
from execlave_reports.scope import Scope


def checked_scope(connection: Connection, scope: Scope) -> Scope:
    """Returns the scope, with accents as the records spell them, and an agent's id for its UUID."""
    organizations = _values(connection, "organization_id")
    if scope.organization is None and len(organizations) > 1:
        raise ReportsError(
            f"The records belong to several organizations: {', '.join(organizations[:10])}. "
            "Pick one with --organization."
        )
    if scope.organization is not None:
        scope = replace(
            scope, organization=_known("--organization", scope.organization, organizations)
        )
    if scope.environment is not None:
        environments = _values(connection, "environment", scope.organization)
        environment = _known("--environment", scope.environment.lower(), environments)
        if environment != scope.environment.lower():
            scope = replace(scope, environment=environment)
    if scope.agent is None:
        return scope
    [(agent,)] = connection.execute(
        "select coalesce(min(agent_id), $agent) from stored.agents "
        f"where composed(id) = composed($agent) and {_within(scope.organization)}",
        {"agent": checked_text(scope.agent, "--agent")},
    ).fetchall()
    agents = _values(connection, "agent_id", scope.organization)
    return replace(scope, agent=_known("--agent", agent, agents))


def _within(organization: str | None) -> str:
    return f"coalesce(organization_id = {literal(organization)}, true)" if organization else "true"


def _values(connection: Connection, column: str, organization: str | None = None) -> list[str]:
    selects = " union ".join(
        f"select distinct {column} from stored.{kind.name} where {column} is not null "
        f"and {_within(organization if 'organization_id' in kind.columns else None)}"
        for kind in kinds().values()
        if column in kind.columns
    )
    return sorted(value for (value,) in connection.execute(selects).fetchall())


def _known(option: str, given: str, known: list[str]) -> str:
    for name in (given, *known):
        if composed(name) == composed(given) and name in known:
            return name
    nearest = get_close_matches(given, known, n=5, cutoff=0)
    remedy = f"The nearest are: {', '.join(nearest)}." if nearest else "Leave the option out."
    raise ReportsError(f"No record matches {option} {given!r}. {remedy}")
