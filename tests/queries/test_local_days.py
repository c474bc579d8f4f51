"""A period's bounds and its days come from the same time-zone rules."""

from datetime import UTC, datetime, timedelta
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest
from given import trace


@pytest.mark.parametrize(
    ("zone", "year"),
    [
        ("America/Vancouver", 2026),  # rules that changed lately, so that databases disagree
        ("Africa/Casablanca", 2026),
        ("America/Sao_Paulo", 2018),  # a day with no midnight
        ("America/Havana", 2020),  # a day with two
        ("Pacific/Apia", 2011),  # a day that never was
        ("Australia/Lord_Howe", 2026),  # half an hour
    ],
)
def test_each_action_is_on_the_day_that_the_local_clock_showed(given, zone, year):
    start = datetime(year, 1, 2, tzinfo=UTC)
    moments = [start + timedelta(minutes=150 * n) for n in range(3510)]
    expected = {}
    with files("tzdata").joinpath(f"zoneinfo/{zone}").open("rb") as stream:
        rules = ZoneInfo.from_file(stream)
    for day in (moment.astimezone(rules).date() for moment in moments):
        if day.year == year:
            expected[day] = expected.get(day, 0) + 1
    traces = [trace(f"t{n}", at=moment.isoformat()) for n, moment in enumerate(moments)]
    found = given(traces=traces, period=str(year), timezone=zone, as_of="2027-06-01")
    assert found.by("daily_coverage", "day", "total") == expected
