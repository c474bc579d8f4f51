"""Gives a session what earlier reports signed about their days, to hold the exports to it."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.given_listings import insert_listing
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file
from execlave_reports.kinds import name_key
from execlave_reports.scope import DAY, parse_period, zone

Body = dict[str, Any]

# The listings that name actions, each with the status of its rows if no column has it.
LISTED: dict[str, dict[str, str]] = {
    "queue": {"recorded_status": "effect_unconfirmed"},
    "unevidenced_successes": {"recorded_status": "success"},
    "closed_without_confirmation": {},
    "confirmed_failed": {},
    "contradicted": {},
    "overturned": {},
    "uncorroborated": {},
}


def give_history(session: Session, previous: Checkpoint | None) -> None:
    earlier = (*previous.baselines, previous) if previous else ()
    reading = session.settings.as_signed()["input"] if earlier else {}
    reports = [
        each
        for each in earlier
        if _is_dated_alike(_reading(each.body), reading) and _classes_alike(each.body, session)
    ]

    def fill(name: str, rows: list[Body]) -> None:
        encoded = msgspec.json.encode(rows).decode()
        session.connection.execute(sql_file(f"history/{name}"), {"rows": encoded})

    def fill_reports() -> None:
        fill("fill_reports", [_report(n, each.body, reading) for n, each in enumerate(reports)])

    def fill_days() -> None:
        fill("fill_days", [day for n, each in enumerate(reports) for day in _days(n, each.body)])

    def fill_actions() -> None:
        for number, each in enumerate(reports):
            if _maps_alike(_reading(each.body), reading, "traceId", "spanId"):
                for name, status in LISTED.items():
                    more = status | {"report": str(number)}
                    insert_listing(
                        session, "signed_actions", each.listing(name), each.version, **more
                    )

    session.give("signed_reports", fill_reports)
    session.give("signed_days", fill_days)
    session.give("signed_actions", fill_actions)
    if reports and _reaches_back(session, reports[-1].body["period"]["end"]):
        session.given.add("signed_days")


def _reaches_back(session: Session, end: str) -> bool:
    times = "select timestamp from stored.traces union all select started_at from stored.spans"
    older = f"select 1 from ({times}) where timestamp < ?::timestamptz limit 1"
    return bool(session.connection.execute(older, [end]).fetchall())


def _classes_alike(body: Body, session: Session) -> bool:
    """If not, the same span may now be no action, or have another status."""
    has_spans = any(file["kind"] == "spans" for file in body["inputs"])
    then, now = (
        {
            name: (tool.get("reads"), tool.get("status"), list(tool.get("failed", ())))
            for name, tool in each.get("tools", {}).items()
            if tool.get("reads") or tool.get("failed")
        }
        for each in (body["settings"], session.settings.as_signed())
    )
    return not has_spans or then == now


def _report(number: int, body: Body, reading: Body) -> Body:
    files = [file for file in body["inputs"] if file["kind"] in ("traces", "spans")]
    words = [each["keywords"].get("traces", {}).get("status") for each in (_reading(body), reading)]
    is_alike = words[0] == words[1] and _maps_alike(_reading(body), reading, "status")
    return {
        "report": number,
        "compared": "action" if "dailyCounts" not in body else "status" if is_alike else "trace",
        "digests": [file["sha256"] for file in files],
        "rejected": sum(file["rejected"] for file in files),
    }


def _days(number: int, body: Body) -> Iterator[Body]:
    as_of = datetime.fromisoformat(body["asOf"])
    period = parse_period(body["period"]["label"], body["period"]["timezone"], as_of)
    # 0.1.0 signed only each day's number of actions, and the time of the very first trace.
    firsts = [row["firstAt"] for row in body["recordSpans"] if row["kind"] == "traces"]
    first_days = {
        datetime.fromisoformat(at).astimezone(zone(period.timezone)).date(): at for at in firsts
    }
    stated = {row["day"]: row for row in body.get("dailyCounts", body["dailyCoverage"]) or ()}
    day = period.first_day
    while day < period.end_day and period.instant(day) <= as_of:
        row = stated.get(day.isoformat(), {})
        yield {
            "report": number,
            "day": day,
            "starts_at": period.instant(day),
            "ends_at": min(period.instant(day + DAY), as_of + as_of.resolution),
            "counts": {"action": row["total"]} if row.get("total") else row.get("byStatus"),
            "first_at": row.get("firstAt", first_days.get(day)),
            "last_at": row.get("lastAt"),
        }
        day += DAY


def _reading(body: Body) -> Body:
    return dict(body["settings"]["input"])


def _is_dated_alike(old: Body, new: Body) -> bool:
    """If not, the same trace may now fall on another day."""
    orders = {old["date_order"], new["date_order"]} - {None}
    return len(orders) < 2 and _maps_alike(old, new, "timestamp")


def _maps_alike(old: Body, new: Body, *fields: str) -> bool:
    keys = set(map(name_key, fields))
    first, second = (
        {pair for pair in each["columns"].get("traces", {}).items() if name_key(pair[1]) in keys}
        for each in (old, new)
    )
    return first == second
