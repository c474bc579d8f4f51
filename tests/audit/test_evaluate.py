import csv
import json
import random
from fractions import Fraction
from itertools import count
from math import ceil, comb

import pytest
from xlsxwriter import Workbook

import execlave_reports as er
from execlave_reports.assurance.sampling_statistics import upper_bound

RATES = "--confidence", 95, "--tolerable", 5


def at_most(k, n, pct):
    p = Fraction(pct) / 100
    return sum(comb(n, i) * p**i * (1 - p) ** (n - i) for i in range(min(k, n) + 1))


def rows(failed=1, size=59):
    body = [[f"t{n}", "fail" if n < failed else "pass", ""] for n in range(size)]
    return [["id", "result", "comment"], *body]


def save(path, table, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as stream:
        csv.writer(stream, **dialect).writerows(table)
    return path


def save_book(path, **sheets):
    with Workbook(path) as book:
        for name, table in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(table):
                sheet.write_row(number, 0, row)
    return path


@pytest.mark.parametrize(
    ("rates", "size"),
    [((95, 5, 0), 59), ((95, 5, 1), 93), ((90, 10, 0), 22), ((95, 5, 2), 181), ((75, 50, 0), 2)],
)
def test_sizes_are_those_of_the_audit_guides(rates, size):
    assert er.sample_size(*rates) == size


def test_sizes_and_bounds_agree_with_exact_fractions():
    rng = random.Random(5)
    for _ in range(25):
        level, limit = rng.choice([80, 90, 95, 99]), rng.randint(8, 40)
        expected, risk = rng.randint(0, limit // 2), Fraction(100 - level, 100)
        sizes = (
            n for n in count(1) if at_most(ceil(Fraction(n * expected, 100)), n, limit) <= risk
        )
        assert er.sample_size(level, limit, expected) == next(sizes)
        n = rng.randint(1, 60)
        k = rng.randrange(n)
        bound = upper_bound(k, n, level)
        assert at_most(k, n, bound + 1e-6) < risk < at_most(k, n, bound - 1e-6)


@pytest.mark.parametrize(
    "rates", [(0.95, 5), (100, 5), (95, 0), (95, 5, 5), (95, 5, -1), (95, 1e-4), (95, float("nan"))]
)
def test_impossible_rates(rates):
    with pytest.raises(er.ReportsError):
        er.sample_size(*rates)


@pytest.mark.parametrize(
    ("failed", "size", "bound", "words", "code"),
    [
        (0, 59, 5.0, "5.0%", 0),
        (1, 59, 7.8, "7.8%", 1),
        (0, 58, 5.0, "5.03%", 1),
        (3, 3, 100, "", 1),
    ],
)
def test_the_bound_decides_before_it_is_rounded(failed, size, bound, words, code, cli, tmp_path):
    done = cli("evaluate", save(tmp_path / "s.csv", rows(failed, size)), *RATES, "--json")
    result = json.loads(done.out)
    assert (done.code, result["upperBoundPct"]) == (code, bound)
    assert words in result["sentence"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_as_people_save_it(encoding, separator, tmp_path):
    _, _, *rest = rows()
    top = [["Result", "to follow"], [], ["ID", " Result ", "Comment"], ["é", " FAIL", 'a;"b",\nc']]
    table = [*top, *rest, ["", "", ""]]
    saved = save(tmp_path / "s.csv", table, encoding, delimiter=separator)
    for path in saved, save_book(tmp_path / "s.xlsx", Notes=[["Result"]], Rows=table):
        result = er.evaluate(path, 95, 5)
        assert (result.sample_size, result.deviations, bool(result)) == (59, 1, False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,result\na,pass\nb,\nc\n", "row 3: there is no result"),
        ("id,result\na,n/a\n", "row 2: the result is 'n/a'"),
        ("id,result\na,pass\na,pass\n", "also in row 2"),
        ('id,result,comment\na,pass,"open\nb,fail,\n', "row 2: a quotation mark"),
        ("id,result,result\na,fail,pass\n", "several columns"),
        ("id,result\n", "no record"),
        ("", "no column `result`"),
        ("PK\x03\x04", "not a readable workbook"),
    ],
)
def test_what_cannot_be_evaluated(text, cause, cli, tmp_path):
    (tmp_path / "s.csv").write_text(text)
    done = cli("evaluate", tmp_path / "s.csv", *RATES)
    assert (done.code, cause in done.err) == (2, True)


def test_a_row_deleted_from_a_workbook(tmp_path):
    path = save_book(tmp_path / "s.xlsx", Rows=rows(0), About=[["Sample size", 60]])
    with pytest.raises(er.ReportsError, match="has 59 records"):
        er.evaluate(path, 95, 5)
