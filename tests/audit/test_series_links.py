"""The links of a series, as plain values. A report's digest is its folder's name."""

import random
from dataclasses import replace

import pytest

from execlave_reports.assurance.series_links import Named, Signed, judge
from execlave_reports.assurance.series_shelf import days


def named(name):
    return name and Named(name, days(name[:7]))


def report(name, previous=None, supersedes=None, baselines=(), **more):
    links = named(previous), tuple(map(named, baselines)), named(supersedes)
    return Signed(name, name, days(name[:7]), (), *links, **more)


JULY, AUGUST = report("2026-07"), report("2026-08", "2026-07")
SEPTEMBER = report("2026-09", "2026-08", baselines=["2026-07"])
AUGUST_2 = report("2026-08-r2", "2026-07", "2026-08")
QUARTER = [JULY, AUGUST, SEPTEMBER]
CASES = {
    "whole": (QUARTER, []),
    "restated after the next month": ([*QUARTER, AUGUST_2], []),
    "restated before it": ([JULY, AUGUST, AUGUST_2, report("2026-09", "2026-08-r2")], []),
    "quarters": ([report("2026-Q3"), report("2026-Q4", "2026-Q3")], []),
    "months, then a quarter": ([*QUARTER, report("2026-Q4", "2026-09")], []),
    "linked by a restatement": ([JULY, report("2026-08"), AUGUST_2], []),
    "no middle": ([JULY, SEPTEMBER], ["missing", "gap"]),
    "skipped": ([JULY, report("2026-09", "2026-07")], ["gap"]),
    "skipped, then filled": ([JULY, AUGUST, report("2026-09", "2026-07")], ["unlinked"]),
    "no start": ([AUGUST, SEPTEMBER], ["start_removed"]),
    "unlinked": ([JULY, report("2026-08")], ["unlinked"]),
    "replaced": ([JULY, report("2026-08b", "2026-07"), SEPTEMBER], ["replaced"]),
    "doubled": ([JULY, AUGUST, report("2026-08b", "2026-07")], ["doubled"]),
    "copied": ([*QUARTER, replace(AUGUST, folder="copy")], ["doubled"]),
    "no original": ([JULY, AUGUST_2], ["missing"]),
    "forked": ([*QUARTER, AUGUST_2, report("2026-08-r3", "2026-07", "2026-08")], ["forked"]),
    "no restatement, as previous": ([JULY, AUGUST, report("2026-09", "2026-08-r2")], ["replaced"]),
    "no restatement, as baseline": (
        [*QUARTER, report("2026-10", "2026-09", baselines=["2026-07", "2026-08-r2"])],
        ["replaced"],
    ),
    "restated alone": ([JULY, AUGUST, report("2026-08-r2", None, "2026-08")], ["unlinked"]),
    "break hidden": ([JULY, replace(AUGUST, has_break=True), AUGUST_2], ["break_hidden"]),
    "other scope": ([JULY, replace(AUGUST, scope=("acme",))], ["other_scope"]),
    "nothing": ([], ["empty"]),
}


def codes(reports, start=None, through=None):
    judged = judge(reports, start and days(start), through and days(through))
    return [problem.code for problem in judged.problems]


@pytest.mark.parametrize(("reports", "expected"), CASES.values(), ids=CASES)
def test_links_in_any_order(reports, expected):
    for seed in range(3):
        assert codes(random.Random(seed).sample(reports, len(reports))) == expected


def test_the_audit_has_a_start_and_an_end():
    assert codes([AUGUST, SEPTEMBER], "2026-08", "2026-09") == []
    assert codes([SEPTEMBER], "2026-08") == ["start_removed", "starts_late"]
    assert codes(QUARTER, "2026-06") == ["starts_late"]
    assert codes(QUARTER, through="2026-Q3") == []
    assert codes(QUARTER, through="2026") == ["ends_early"]


def test_no_report_of_a_year_but_the_last_can_go_unseen():
    names = [f"2026-{month:02}" for month in range(1, 13)]
    year = [
        report(n, names[i - 1] if i else None, None, names[: max(i - 1, 0)])
        for i, n in enumerate(names)
    ]
    assert codes(year, through="2026-12") == []
    chance = random.Random(1)
    for _ in range(200):
        assert codes(chance.sample(year, chance.randrange(12)), through="2026-12")
