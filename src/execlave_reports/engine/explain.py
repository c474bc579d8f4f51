"""One record's timeline, and why it counts as it does."""

from dataclasses import dataclass

from execlave_reports.engine.session import Row, Session
from execlave_reports.engine.sql import checked_text, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.scope import iso


@dataclass(frozen=True)
class Standing:
    kind: str
    agent_id: str
    recorded_status: str
    derived_status: str
    reasons: list[str]


@dataclass(frozen=True)
class Explanation:
    """There is no standing if the record was not yet known, and several if kinds share its id."""

    id: str
    as_of: str
    standings: list[Standing]
    timeline: list[Row]
    findings: list[Row]


def explain(session: Session, record_id: str) -> Explanation:
    given = {"id": checked_text(record_id, "The id").strip()}
    if not session.fetch(sql_file("explain/exists"), given):
        raise ReportsError(
            f"No trace, execution or outcome has the id {record_id!r}. "
            "Check its spelling, and that its export is among the sources."
        )
    standings = [
        Standing(kind, reasons=[reason for reason in row.pop("reasons") if reason], **row)
        for kind in ("trace", "execution", "outcome")
        if f"{kind}s" in session.given
        for row in session.fetch(sql_file(f"explain/{kind}"), given)
    ]
    return Explanation(
        given["id"],
        iso(session.scope.as_of),
        standings,
        session.fetch(sql_file("explain/timeline"), given),
        session.fetch(
            "select code, severity, detail from findings where record_id = $id order by all", given
        ),
    )
