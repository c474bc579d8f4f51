"""The macro `local_day`, from the time-zone rules that also set the period's bounds.

DuckDB has rules of its own. Where a country has just changed its clocks the two disagree, and an
action of the period could fall on a day outside it.
"""

from bisect import bisect_left
from datetime import datetime, tzinfo

from execlave_reports.scope import ALL_TIME, Scope, zone

DAY_SECONDS = 86_400


def local_day_macro(scope: Scope) -> str:
    """It holds from the start of the period before up to as-of, which is all that figures read."""
    period = scope.period
    ends = (period.instant(period.prior_first_day), period.start, scope.as_of)
    seconds = [int(min(max(end, ALL_TIME.start), ALL_TIME.end).timestamp()) for end in ends]
    days = range(min(seconds), max(seconds) + DAY_SECONDS, DAY_SECONDS)
    micros = "epoch_us(moment::timestamptz)"
    shift = "0" if period.timezone == "UTC" else _shift(zone(period.timezone), days, micros)
    return f"create temp macro local_day(moment) as make_timestamp({micros} + {shift})::date"


def _shift(rules: tzinfo, days: range, micros: str) -> str:
    def offset(second: int) -> int:
        shift = datetime.fromtimestamp(second, rules).utcoffset()
        return int(shift.total_seconds()) * 10**6 if shift else 0

    def change_before(day: int) -> int:
        span = range(day - DAY_SECONDS, day + 1)
        return span[bisect_left(span, True, key=lambda second: offset(second) == offset(day))]

    branches = [
        f"when {micros} >= {change_before(day) * 10**6} then {offset(day)}"
        for day in reversed(days[1:])  # most records are recent
        if offset(day) != offset(day - DAY_SECONDS)
    ]
    first = str(offset(days[0]))
    return f"case {' '.join(branches)} else {first} end" if branches else first
