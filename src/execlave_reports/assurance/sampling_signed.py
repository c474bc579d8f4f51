"""Holds a population to what a report signed about it."""

from dataclasses import dataclass

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.given_listings import insert_listing
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file


@dataclass(frozen=True)
class Listed:
    """The rows of a signed listing, or those of them that have a value in the column `having`."""

    listing: str
    key: tuple[str, ...]
    having: str | None = None


ACTION = ("trace_id", "span_id")
LISTED = {
    "unevidenced_successes": Listed("unevidenced_successes", ACTION),
    "manually_closed": Listed("closed_without_confirmation", ACTION),
    "executions": Listed("period_executions", ("execution_id",)),
    "settlements": Listed("period_executions", ("execution_id",), "happened"),
    "reviews": Listed("period_outcomes", ("outcome_id",), "review_decision"),
}
# No listing names these. The digests of these kinds' files fix them, and a listing bears on them.
UNLISTED = {
    "actions": (("traces", "spans"), LISTED["unevidenced_successes"]),
    "approvals": (("executions",), LISTED["executions"]),
}


def signed_differences(
    session: Session, report: Checkpoint, population: str, size: int, has_signed_files: bool
) -> list[str]:
    if population in LISTED:
        return _unlike(session, report, LISTED[population])
    total = (report.body.get("confirmationCoverage") or {}).get("total") or 0
    if population == "actions" and size != total:
        return [f"The exports give {size:,} actions, and the report signed {total!r}."]
    if population == "actions" and has_signed_files:
        return []
    return _unlike(session, report, UNLISTED[population][1])


def _unlike(session: Session, report: Checkpoint, listed: Listed) -> list[str]:
    content = report.listing(listed.listing)
    header = content.partition(b"\n")[0].decode("utf-8-sig", "replace").strip().split(",")
    key = [name for name in listed.key if name in header] or listed.key  # 0.1.0 knew no spans
    having = listed.having or key[0]
    columns = ", ".join(f"{name} varchar" for name in dict.fromkeys([*key, having]))
    session.connection.execute(f"create or replace temp table signed_rows ({columns})")
    insert_listing(session, "signed_rows", content, report.version)
    sql = sql_file("assurance/population_differences")
    name = f"listings/{listed.listing}.csv"
    return [
        f"Only in {f'the signed {name}' if row['is_signed'] else f'the exports, not in {name}'}: "
        f"{row['first_id']!r}" + (f" and {row['others']:,} more." if row["others"] else ".")
        for row in session.fetch(sql.format(listing=listed.listing, key=", ".join(key), has=having))
    ]
