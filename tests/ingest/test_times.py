"""Every way to write a time, and the order of day and month."""

import random
from datetime import timedelta

import pytest
from given import lines, settings, trace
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


def test_times_as_log_tools_and_databases_write_them(given, tmp_path):
    spellings = [
        *("Sep 30, 2026 @ 21:30:00.123", "1790803800123000", "1790803800123000.0"),
        *("1790803800123000999", "1790803800122999808.0", "1.790803800123e+18"),
        *("1.790803800123e+15", "1.790803800123E12", "1.79080380012300E+18"),
        *('{"$date": "2026-09-30T21:30:00.123Z"}', '{"$date":"2026-09-30T23:30:00.123+02:00"}'),
        *('{"$date": {"$numberLong": "1790803800123"}}', '{ "$date" : 1790803800123 }'),
    ]
    found = read(given(times(tmp_path / "a.csv", *spellings)), "timestamp")
    moment = EVENING + timedelta(milliseconds=123)
    assert dict(zip(spellings, found, strict=True)) == dict.fromkeys(spellings, moment)


@pytest.mark.parametrize("number", [int, float])
@pytest.mark.parametrize("per_milli", [1, 1000, 1_000_000])
def test_an_epoch_is_exact_as_a_json_number_and_as_text(given, tmp_path, number, per_milli):
    rng = random.Random(per_milli)
    # Round times make short floats, such as 1.79e+18.
    millis = [rng.randrange(1_788 * 10**9, 1_790 * 10**9) // 10**n * 10**n for n in range(10)]
    epochs = [number(milli * per_milli) for milli in millis]
    times(tmp_path / "a.csv", *epochs)
    save(tmp_path / "b.jsonl", lines(trace(f"b{n}", at=at) for n, at in enumerate(epochs)))
    expected = [utc(1970, 1, 1) + timedelta(milliseconds=milli) for milli in millis]
    assert read(given(tmp_path), "timestamp") == expected * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.7908E+18", "rounded"),
        ("1.790804e+18", "rounded"),
        ("46295.9", "day number"),
        ("179080380012", "count of seconds"),
        ("30:00.0", "no day"),
        ("2026-09-30 21:30 CST", "offset"),
        ("02/09/2026 9:30 PM Europe/Berlin", "offset"),
        ("2026-02-30T10:00:00Z", "calendar"),
        ("31/02/2026", "calendar"),
        ("30/09/2026 25:00", "clock"),
        ("0001-01-01T00:00:00Z", "between 1970"),
        ('{"$date": {"$numberLong": "1790803800"}}', "object"),
        ('{"$date": "26-09-01"}', "object"),
        ("yesterday", "form"),
    ],
)
def test_an_unread_time_gets_its_own_cause(given, tmp_path, text, cause):
    assert "date_order" not in refused(given, times(tmp_path / "a.csv", text), saying=[cause])
