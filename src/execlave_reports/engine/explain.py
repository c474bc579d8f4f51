"""One record's timeline, and why it counts as it does."""

from dataclasses import dataclass

from execlave_reports.engine.session import Row, Session
from execlave_reports.engine.sql import checked_text, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import composed
from execlave_reports.scope import iso


@dataclass(frozen=True)
class Derivation:
    """How one record came to count as it does."""

    kind: str
    agent_id: str
    recorded_status: str
    derived_status: str
    reasons: list[str]
    span_id: str | None = None
    span_kind: str | None = None
    tool_name: str | None = None


@dataclass(frozen=True)
class Explanation:
    """A derivation for each span of a trace, and each kind with the id. None if not yet known."""

    id: str
    as_of: str
    standings: list[Derivation]
    timeline: list[Row]
    findings: list[Row]


def explain(session: Session, record_id: str) -> Explanation:
    subject = _subject(session, checked_text(record_id, "The id").strip())
    standings = [
        Derivation(kind, reasons=[reason for reason in row.pop("reasons") if reason], **row)
        for kind in ("trace", "execution", "outcome")
        if f"{kind}s" in session.given or (kind == "trace" and "spans" in session.given)
        for row in session.fetch(
            sql_file(f"explain/{kind}"), subject if kind == "trace" else {"id": subject["id"]}
        )
    ]
    return Explanation(
        subject["id"],
        iso(session.scope.as_of),
        standings,
        session.fetch(sql_file("explain/timeline"), subject),
        session.fetch(sql_file("explain/findings"), subject),
    )


def _subject(session: Session, record_id: str) -> Row:
    """The record's `id`, and the `span` if only one is asked for."""
    if session.fetch(sql_file("explain/exists"), {"id": record_id}):
        return {"id": record_id, "span": None}
    spans = session.fetch(sql_file("explain/span"), {"id": record_id})
    if not spans and composed(record_id) != record_id:
        return _subject(session, composed(record_id))
    if not spans:
        reads = "Of telemetry, only the tool calls that are actions have a timeline. "
        raise ReportsError(
            f"No trace, execution or outcome has the id {record_id!r}. "
            f"{reads if 'spans' in session.given else ''}"
            "Check its spelling, and that its export is among the sources."
        )
    if len(spans) > 1:
        example = "{id}/{span}".format_map(spans[0])
        raise ReportsError(f"Several traces have the span {record_id!r}. Name one: {example!r}.")
    return spans[0]
