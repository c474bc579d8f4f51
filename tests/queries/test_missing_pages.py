"""A missing API page shows, and a complete export is never accused."""

import json
import random

import pytest
from given import execution, outcome, resolution, trace, write_records

MONTHS = {"j": "07", "a": "08", "s": "09"}


def records(ids, build=trace):
    """An id's first letter is its month."""
    return [build(id, at=f"2026-{MONTHS[id[0]]}-15T12:00:00Z") for id in ids]


def shortfalls(given, folder, pages, build=trace):
    """A page is written like `4: s1 s2`. With no total, it is a plain export."""
    for number, page in enumerate(pages):
        total, _, ids = page.rpartition(":")
        rows = records(ids.split(), build)
        if total:
            body = {"data": rows, "meta": {"total": int(total), "saved": number}}
            (folder / f"{number}.json").write_text(json.dumps(body))
        else:
            write_records(folder / f"{number}.jsonl", rows)
    details = given(folder, accept_rejects=True).column("export_incomplete", "detail")
    return sorted(detail.removesuffix(" records are present") for detail in details)


INCOMPLETE = {
    "beside a whole month": ("3: a1 a2 a3 | 4: s1 s2", ["2 of 4"]),
    "beside a month of the same total": ("4: a1 a2 | 4: a3 a4 | 4: s1 s2", ["2 of 4"]),
    "beside a plain export of another month": ("a1 a2 | 4: s1 s2", ["2 of 4"]),
    "beside a larger export of the month": ("s5 s6 s7 s8 s9 | 4: s1 s2", ["2 of 4"]),
    "beside another listing of the month": ("3: s5 s6 s7 | 4: s1 s2", ["2 of 4"]),
    "in each of two months": ("3: a1 a2 | 4: s1 s2", ["2 of 3", "2 of 4"]),
    "with one page saved twice": ("4: s1 s2 | 4: s1 s2", ["2 of 4"]),
    "with overlapping pages": ("4: s1 s2 | 4: s2 s3", ["3 of 4"]),
    "from a listing that grew": ("5: s1 s2 | 6: s3 s4", ["4 of 6"]),
    "from a listing over two months": ("6: a1 a2 | 6: a3 s1", ["4 of 6"]),
    "beside an empty page": ("4:", ["0 of 4"]),
}
COMPLETE = {
    "two months of one total": "3: a1 a2 | 3: a3 | 3: s1 s2 | 3: s3",
    "a page for each month": "6: j1 j2 | 6: a1 a2 | 6: s1 s2",
    "overlapping pages": "4: s1 s2 | 4: s2 s3 | 4: s3 s4",
    "a page saved twice": "3: s1 s2 | 3: s1 s2 | 3: s3",
    "grown, oldest first": "4: s1 s2 | 5: s3 s4 | 5: s5",
    "grown, newest first": "4: s4 s3 | 5: s3 s2 | 5: s1",
    "grown before the last page": "4: s1 s2 | 4: s3 s4 | 5: s5",
    "grown between two months": "10: a1 a2 a3 a4 a5 a6 | 11: s1 s2 s3 s4 s5",
    "downloaded again later": "3: s1 s2 | 6: s1 s2 s3 | 6: s4 s5 s6",
    "two listings that share records": "4: s1 s2 | 4: s3 s4 | 4: s4 s5 | 4: s6 s3",
    "a page in a full export": "4: s1 s2 | s1 s2 s3 s4 s5",
    "a page saved as lines": "4: s1 s2 | s3 s4",
    "a page past the end": "2: s1 s2 | 2:",
    "more than announced": "3: s1 s2 | 3: s3 s4",
}


@pytest.mark.parametrize(("pages", "expected"), INCOMPLETE.values(), ids=INCOMPLETE)
def test_a_missing_page_shows(given, tmp_path, pages, expected):
    assert shortfalls(given, tmp_path, pages.split("|")) == expected


@pytest.mark.parametrize("pages", COMPLETE.values(), ids=COMPLETE)
def test_a_complete_export_is_not_accused(given, tmp_path, pages):
    assert shortfalls(given, tmp_path, pages.split("|")) == []


@pytest.mark.parametrize("build", [resolution, execution, outcome])
def test_other_kinds_are_counted_too(given, tmp_path, build):
    assert shortfalls(given, tmp_path, ["3: a1 a2", "3: a3", "4: s1 s2"], build) == ["2 of 4"]


def test_a_bad_row_is_not_a_missing_one(given, tmp_path):
    def build(id, at):
        return trace(id, "odd" if id == "s2" else "success", at)

    assert shortfalls(given, tmp_path, ["3: s1 s2", "3: s3"], build) == []


@pytest.mark.parametrize("seed", range(5))
def test_any_page_is_missed_among_three_months(given, tmp_path, seed):
    chance = random.Random(seed)
    pages = []
    for month in MONTHS:
        ids = [f"{month}{n}" for n in range(chance.randint(6, 8))]
        pages += [(len(ids), ids[start : start + 3]) for start in range(0, len(ids), 3)]
    chance.shuffle(pages)
    total, lost = pages.pop()
    written = [f"{total}: {' '.join(ids)}" for total, ids in pages]
    assert shortfalls(given, tmp_path, written) == [f"{total - len(lost)} of {total}"]
