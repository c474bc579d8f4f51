"""Which records a figure covers: period, as-of, time zone, organization, agent and environment."""

import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import TypedDict
from zoneinfo import ZoneInfo

from execlave_reports.errors import ReportsError

DAY = timedelta(days=1)


@cache
def zone(name: str) -> tzinfo:
    """From the tzdata package. The machine's own rules may not be those of the auditor's."""
    if name == "UTC":
        return UTC
    from importlib.resources import files

    if name not in files("tzdata").joinpath("zones").read_text("utf-8").split():
        raise KeyError(name)
    with files("tzdata").joinpath(f"zoneinfo/{name}").open("rb") as rules:
        return ZoneInfo.from_file(rules, name)


@dataclass(frozen=True)
class Period:
    """Whole days in one time zone, from `first_day` up to but not including `end_day`."""

    label: str
    timezone: str
    first_day: date
    end_day: date
    prior_first_day: date

    def instant(self, day: date) -> datetime:
        return datetime.combine(day, time(), zone(self.timezone)).astimezone(UTC)

    @property
    def start(self) -> datetime:
        return self.instant(self.first_day)

    @property
    def end(self) -> datetime:
        return self.instant(self.end_day)


ALL_TIME = Period("all", "UTC", date(1970, 1, 1), date(2200, 1, 1), date(1970, 1, 1))


@dataclass(frozen=True)
class Scope:
    period: Period
    as_of: datetime
    organization: str | None = None
    agent: str | None = None
    environment: str | None = None
    events_from: datetime | None = None

    @property
    def as_of_day(self) -> date:
        return self.as_of.astimezone(zone(self.period.timezone)).date()


class ScopeChanges(TypedDict, total=False):
    period: str | None
    as_of: str | datetime | None
    timezone: str
    organization: str | None
    agent: str | None
    environment: str | None


def changed(scope: Scope, changes: ScopeChanges) -> Scope:
    """What is not named stays as it was."""
    if unknown := changes.keys() - ScopeChanges.__annotations__.keys():
        raise TypeError(
            f"A scope has {', '.join(ScopeChanges.__annotations__)}, not {min(unknown)}."
        )
    as_of = parse_instant(changes.get("as_of", scope.as_of))
    label = changes.get("period", scope.period.label)
    return Scope(
        parse_period(label, changes.get("timezone", scope.period.timezone), as_of),
        as_of,
        changes.get("organization", scope.organization),
        changes.get("agent", scope.agent),
        changes.get("environment", scope.environment),
        scope.events_from,
    )


def parse_instant(given: str | datetime | None, option: str = "--as-of") -> datetime:
    """Reads a time to the millisecond, as a report states it. No time means now."""
    given = datetime.now(UTC) if given is None else given
    try:
        moment = (
            given if isinstance(given, datetime) else datetime.fromisoformat(str(given).strip())
        )
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
        if not 1 < moment.year < 9999:  # some time zone would take it out of the calendar
            raise ValueError
    except (ValueError, OverflowError):
        raise ReportsError(
            f"{option} {given!r} is not a time. Write it like 2026-10-01T06:00:00Z."
        ) from None
    return moment.replace(microsecond=moment.microsecond // 1000 * 1000)


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def parse_period(given: str | None, timezone: str, as_of: datetime) -> Period:
    """No period means the last whole month before as-of."""
    try:
        today = as_of.astimezone(zone(timezone)).date()
    except (KeyError, ValueError, OSError):
        raise ReportsError(
            f"--timezone {timezone!r} is not a time zone. Use a name like Europe/Berlin or UTC."
        ) from None
    try:
        label = f"{_add_months(today, -1):%Y-%m}" if given is None else str(given).strip().upper()
        return Period(label, timezone, *_days(label))
    except (ValueError, OverflowError):
        raise ReportsError(
            f"--period {given!r} is not a period. Write a month (2026-09), a quarter (2026-Q3), "
            "a year (2026), a first and a last month (2026-04..2026-09) "
            "or a first and a last day (2026-09-01..2026-09-15)."
        ) from None


def is_month(label: str) -> bool:
    return re.fullmatch(r"[12][0-9]{3}-(0[1-9]|1[0-2])", label) is not None


def _days(label: str) -> tuple[date, date, date]:
    if match := re.fullmatch(r"([12]\d{3})(?:-(\d\d)|-?Q([1-4]))?", label):
        year, month, quarter = match.groups()
        months = 1 if month else 3 if quarter else 12
        first = date(int(year), int(month or int(quarter or 1) * 3 - 2), 1)
        return first, _add_months(first, months), _add_months(first, -months)
    ends = label.split("..")
    if all(map(is_month, ends)):
        first, last = (date.fromisoformat(f"{month}-01") for month in ends)
        months = (last.year - first.year) * 12 + last.month - first.month + 1
        if months < 1:
            raise ValueError
        return first, _add_months(first, months), _add_months(first, -months)
    first, last = map(date.fromisoformat, ends)
    if last < first or first.year < 1000 or last.year > 2999:
        raise ValueError
    return first, last + DAY, first - (last + DAY - first)


def _add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, 1)
