"""Later exports, held to the days that earlier reports signed."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from given import Given, lines, resolution, settings, trace, write_records

from execlave_reports import api
from execlave_reports.chains.checkpoint import read_checkpoint
from execlave_reports.signing.keys import generate_key, public_path

STATUSES = ("success", "success", "error", "effect_unconfirmed", "policy_blocked")
JULY = datetime(2026, 7, 1, tzinfo=UTC)
OLD = Path(__file__).parents[1] / "fixtures" / "0.1.0"


def made_up(seed, each_day):
    chance = random.Random(seed)
    rows = [
        trace(
            f"t{day}-{n}",
            chance.choice(STATUSES),
            (JULY + timedelta(day, chance.randrange(86_400))).isoformat(),
        )
        for day in range(92)
        for n in range(chance.randint(*each_day))
    ]
    return sorted(rows, key=lambda row: row["timestamp"])


def between(rows, start, end="13"):
    return [row for row in rows if f"2026-{start}" <= row["timestamp"] < f"2026-{end}"]


def day_of(row):
    return row["timestamp"][:10]


class Series:
    """July and August, signed from monthly exports."""

    def __init__(self, folder, rows):
        self.folder, self.rows, self.runs = folder, rows, 0
        self.key = folder / "key.pem"
        generate_key(self.key, None)
        self.july, self.august, self.september = (
            between(rows, f"{n:02}", f"{n + 1:02}") for n in (7, 8, 9)
        )
        baseline = self.sign("2026-07", self.july)
        self.previous = replace(self.sign("2026-08", self.august), baselines=(baseline,))

    def load(self, files, period, as_of="2026-10-03", **options):
        self.runs += 1
        exports = self.folder / f"exports-{self.runs}"
        for number, rows in enumerate(files):
            write_records(exports / f"{self.runs}-{number}.jsonl", rows)
        return api.load(exports, period=period, as_of=as_of, **options)

    def sign(self, period, *files, **options):
        data, out = self.load(files, period, **options), self.folder / f"report-{self.runs}"
        data.write_report(out, self.key, "json")
        return read_checkpoint(out, public_path(self.key))

    def found(self, *files, **options):
        """The days that have changed, and those with late records."""
        data = Given(self.load(files, "2026-09", **{"previous": self.previous} | options))
        return tuple(
            sorted(data.column(code, "record_id")) for code in ("history_changed", "late_records")
        )


@pytest.fixture(scope="module", params=[(1, (2, 4)), (2, (8, 20))], ids=["sparse", "busy"])
def series(request, tmp_path_factory):
    return Series(tmp_path_factory.mktemp("series"), made_up(*request.param))


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    return Series(tmp_path_factory.mktemp("busy"), made_up(3, (6, 10)))


def honest_exports(series, chance):
    rows, cut = series.rows, lambda days: f"{days:02}T{chance.randrange(24):02}"
    later = between(rows, f"0{chance.randint(7, 8)}-{cut(chance.randint(1, 31))}")
    chance.shuffle(later)
    yield later[::2], later[1::2]
    boundary = between(rows, f"08-{cut(31)}")
    yield between(rows, "07", f"08-{cut(chance.randint(1, 5))}"), boundary
    yield ([*boundary, chance.choice(series.july), chance.choice(between(rows, "08", "08-25"))],)


def tampered(series, chance):
    """One change of each kind, on days of their own, and those days."""
    rows = list(series.rows)
    inner = between(rows, "07-02", "09")
    listed = chance.choice([row for row in inner if row["status"] == "effect_unconfirmed"])
    days = chance.sample(sorted({day_of(row) for row in inner} - {day_of(listed)}), 3)
    rewritten, deleted = (chance.choice([r for r in rows if day_of(r) == day]) for day in days[:2])
    rows[rows.index(rewritten)] = rewritten | {"status": "timeout"}
    rows[rows.index(listed)] = listed | {"traceId": "other"}
    kept = [row for row in rows if row != deleted and day_of(row) != days[2]]
    return kept, sorted([*days, day_of(listed)])


def test_honest_exports_are_never_accused(series, seed=0):
    for files in honest_exports(series, random.Random(seed)):
        assert series.found(*files) == ([], [])


def test_every_change_is_caught_and_no_other_day_is_named(series, seed=0):
    chance = random.Random(seed)
    rows, days = tampered(series, chance)
    assert series.found(rows) == (days, [])
    rows, days = tampered(series, chance)
    weekly = [
        between(rows, "07")[n : n + len(rows) // 9] for n in range(0, len(rows), len(rows) // 9)
    ]
    assert series.found(*weekly) == (days, [])


def test_a_report_signs_each_days_counts(given):
    at = "2026-09-15T23:30:00.250Z"
    rows = [trace("t1"), trace("t2", "policy_blocked"), trace("t3"), trace("t4", "error", at)]
    assert given(traces=rows).body["dailyCounts"] == [
        {
            "day": "2026-09-15",
            "byStatus": {"error": 1, "policy_blocked": 1, "success": 2},
            "firstAt": "2026-09-15T12:00:00.000Z",
            "lastAt": "2026-09-15T23:30:00.000Z",
        }
    ]


def test_the_first_and_last_signed_days_are_held_too(busy):
    rows = [row for row in busy.rows if row not in (busy.july[1], busy.august[-1])]
    assert busy.found(rows) == (["2026-07-01", "2026-08-31"], [])


def test_a_month_cut_from_a_file_is_caught(busy):
    days = sorted({day_of(row) for row in busy.august})
    assert busy.found(busy.july + busy.september) == (days, [])
    assert busy.found(between(busy.august, "08", "08-11"), busy.september) == (days[10:], [])


def test_late_records_are_named_and_a_restatement_clears_both(busy):
    late = [trace("late", "timeout", "2026-08-14T12:00:00Z")]
    assert busy.found(late, busy.september) == ([], ["2026-08-14"])
    august = busy.august[:20] + busy.august[21:] + late
    assert busy.found(august, busy.september) == ([day_of(busy.august[20])], ["2026-08-14"])
    assert busy.found(august + busy.september, previous=busy.sign("2026-08", august)) == ([], [])


def test_late_rows_at_the_times_of_signed_ones_do_not_reach_back(tmp_path):
    rows = [trace(f"t{n}", at=(JULY + timedelta(n)).isoformat()) for n in range(92)]
    late = [trace(f"late{day}", at=f"2026-08-{day}T00:00:00Z") for day in (27, 28)]
    thin = Series(tmp_path, rows)
    assert thin.found(late, thin.september)[0] == []


def test_resolutions_another_zone_and_other_words_are_no_change(busy):
    resolved = [resolution(row["traceId"], "error") for row in busy.august]
    assert busy.found(busy.rows, resolved, timezone="Asia/Kathmandu") == ([], [])
    worded = [row | {"status": row["status"].replace("error", "ko")} for row in busy.rows]
    mapped = settings('[input.keywords.traces.status]\nko = "timeout"')
    assert busy.found(worded, settings=mapped) == ([], [])


def test_a_report_in_another_zone_and_signed_early_is_held_to_what_it_knew(busy):
    early = busy.sign("2026-08", busy.rows[1:], as_of="2026-08-20T11:00Z", timezone="Asia/Tokyo")
    assert busy.found(busy.rows, previous=early) == ([], [])
    lost = between(busy.rows, "08-10T15")[0]
    rest = [row for row in busy.rows if row != lost]
    assert busy.found(rest, previous=early) == (["2026-08-11"], [])


def test_a_rejected_row_explains_one_missing_trace(busy):
    rows = list(busy.rows)
    rows[40] = rows[40] | {"timestamp": "soon"}
    assert busy.found(rows, accept_rejects=True) == ([], [])
    assert day_of(rows[100]) in busy.found(rows[:100] + rows[101:], accept_rejects=True)[0]


@pytest.mark.parametrize(
    ("old", "new", "days"),
    [
        ("", "", []),
        ('"t6"', '"t66"', ["2026-09-15"]),
        ('"error"', '"limit_exceeded"', ["2026-09-15"]),
    ],
)
def test_a_report_of_the_first_release_is_held_to_what_it_signed(tmp_path, old, new, days):
    text = (OLD / "exports" / "traces.jsonl").read_text().replace(old, new)
    (tmp_path / "traces.jsonl").write_text(text + lines([trace("n", at="2026-10-02T00:00:00Z")]))
    previous = read_checkpoint(OLD / "report", OLD / "signer.pub")
    data = Given(api.load(tmp_path, period="2026-10", as_of="2026-11-02", previous=previous))
    assert (data.found("history_changed"), data.found("late_records")) == (days, [])


@pytest.mark.parametrize(
    ("last_day", "as_of", "is_stale"),
    [(30, "2026-10-03T17:00Z", False), (30, "2026-10-12", True), (28, "2026-10-02", True)],
)
def test_a_whole_month_that_is_closed_soon_has_no_gap(given, last_day, as_of, is_stale):
    rows = [trace(f"t{n}", at=f"2026-09-{n + 1:02}T09:00:00Z") for n in range(last_day)]
    found = given(traces=rows, as_of=as_of).found("gap_in_data")
    assert "as_of" in found if is_stale else found == []
