"""Every way to write a time, and the order of day and month."""

import pytest
from given import settings
from saved import HEADER, read, refused, save, table, utc

EVENING = utc(2026, 9, 30, 21, 30)


def times(path, *texts):
    rows = ([f"{path.stem}{n}", "a", text, "success"] for n, text in enumerate(texts))
    return save(path, table([HEADER[:4], *rows]))


def test_each_spelling_is_the_same_instant(given, tmp_path):
    spellings = [
        *("2026-09-30T21:30:00Z", "2026-09-30t21:30:00z", "2026-09-30T21:30:00.0000000Z"),
        *("2026-09-30T21:30Z", "2026-09-30 21:30:00", "2026-09-30 21:30", "20260930T213000Z"),
        *("2026-10-01T03:00:00+05:30", "2026-09-30T17:30:00-0400", "2026-09-30 23:30:00+02"),
        *("2026-09-30 21:30:00 UTC", "2026-09-30 23:30:00 +0200", "2026-09-30 21:30:00,000"),
        *("2026/09/30 21:30", "30 Sep 2026 21:30", "September 30, 2026 at 9:30 PM"),
        *("Wed, 30 Sep 2026 21:30:00 GMT", "30-Sep-2026 9:30:00\u202fpm", " 2026-09-30 21:30 "),
        *("1790803800", "1790803800.000", "1790803800000"),
    ]
    found = read(given(times(tmp_path / "a.csv", *spellings)), "timestamp")
    assert dict(zip(spellings, found, strict=True)) == dict.fromkeys(spellings, EVENING)


def test_twelve_on_the_clock_and_a_day_without_a_time(given, tmp_path):
    path = times(tmp_path / "a.csv", "9/30/2026 12:05 AM", "9/30/2026 12:05 PM", "2026-09-30")
    expected = [utc(2026, 9, 30, 0, 5), utc(2026, 9, 30, 12, 5), utc(2026, 9, 30)]
    assert read(given(path), "timestamp") == expected


def test_each_file_settles_its_own_order(given, tmp_path):
    times(tmp_path / "a.csv", "02.09.2026 00:00", "30.09.2026 21:30")
    times(tmp_path / "b.csv", "9/2/2026 0:00", "9/30/2026 21:30")
    times(tmp_path / "c.csv", "9/2/26 0:00", "9/30/26 21:30")
    assert read(given(tmp_path), "timestamp") == [utc(2026, 9, 2), EVENING] * 3


def test_settings_decide_only_what_a_file_leaves_open(given, tmp_path):
    times(tmp_path / "a.csv", "02/09/2026")
    times(tmp_path / "b.csv", "9/2/2026", "9/30/2026 21:30")
    found = given(tmp_path, settings=settings('input.date_order = "day_first"'))
    assert read(found, "timestamp") == [utc(2026, 9, 2), utc(2026, 9, 2), EVENING]


@pytest.mark.parametrize(
    "texts",
    [
        ["02/09/2026"],
        ["30/09/2026", "09/30/2026"],
        ["26-09-01"],
        ["2026-02-30 10:00"],
        ["2026-09-30 21:30 CST"],
        ["46295.9"],
        ["1.7908E+12"],
        ["30:00.0"],
        ["0001-01-01T00:00:00Z"],
    ],
)
def test_a_time_that_is_unclear_or_impossible_is_refused(given, tmp_path, texts):
    saying = ["a.csv, row 2", repr(texts[0]), "Write it like"]
    refused(given, times(tmp_path / "a.csv", *texts), saying=saying)
