"""Decimal points, decimal commas and thousands."""

from decimal import Decimal

import pytest
from given import NOON, settings, trace
from saved import HEADER, read, refused, save, table

COMMA = settings('input.decimal_mark = "comma"')
POINT = settings('input.decimal_mark = "point"')


def costs(path, separator, *texts):
    rows = ([f"{path.stem}{n}", "a", NOON, "success", text] for n, text in enumerate(texts))
    return save(path, table([HEADER[:5], *rows], delimiter=separator))


@pytest.mark.parametrize(
    ("separator", "texts", "expected"),
    [
        (",", ["1.234", "4.2e-05", "$3", " 7 ", "0", ""], [1.234, 0.000042, 3, 7, 0, None]),
        (",", ["1,234.50", "1,234", "2 USD"], [1234.5, 1234, 2]),
        (",", ["0,5", "1,234"], [0.5, 1.234]),
        (";", ["0,5", "1.234", "1.234,5", "1\u00a0234,5"], [0.5, 1234, 1234.5, 1234.5]),
        (";", ["4,2E-05"], [0.000042]),
        (";", ["0.5", "1.234", "1'234.5"], [0.5, 1.234, 1234.5]),
    ],
)
def test_a_file_shows_its_own_decimal_mark(given, tmp_path, separator, texts, expected):
    assert read(given(costs(tmp_path / "a.csv", separator, *texts)), "cost_usd") == expected


@pytest.mark.parametrize(
    ("separator", "text", "with_comma", "with_point"),
    [(",", "1,234", 1.234, 1234), (";", "1.234", 1234, 1.234)],
)
def test_settings_decide_what_could_be_read_two_ways(
    given, tmp_path, separator, text, with_comma, with_point
):
    path = costs(tmp_path / "a.csv", separator, text)
    refused(given, path, saying=["a.csv, row 2", text, "decimal_mark"])
    assert read(given(path, settings=COMMA), "cost_usd") == [with_comma]
    assert read(given(path, settings=POINT), "cost_usd") == [with_point]


def test_settings_do_not_overrule_a_file_that_shows_its_mark(given, tmp_path):
    path = costs(tmp_path / "a.csv", ",", "0.5", "1.234")
    assert read(given(path, settings=COMMA), "cost_usd") == [0.5, 1.234]


@pytest.mark.parametrize("cost", [1.234, "1,234"])
def test_a_json_number_has_a_point_whatever_the_settings_say_of_text(given, cost):
    assert read(given(traces=[trace(costUsd=cost)], settings=COMMA), "cost_usd") == [1.234]


def test_money_is_exact(given, tmp_path):
    found = given(costs(tmp_path / "a.csv", ",", "123456789.123456789012"))
    assert found.session.rows("traces")[0]["cost_usd"] == Decimal("123456789.123456789012")


@pytest.mark.parametrize("text", ["NaN", "inf", "-0.01", "5 EUR", "1,2,3", "#VALUE!", "1e400"])
def test_what_is_no_cost_is_refused(given, tmp_path, text):
    refused(given, costs(tmp_path / "a.csv", ",", text), saying=["row 2", f"costUsd '{text}'"])


def test_a_mongodb_number_has_a_point_whatever_the_settings_say(given):
    amounts = [{"$numberDecimal": "1.234"}, {"$numberDouble": "2.5E-3"}, {"$numberLong": "7"}]
    traces = [trace(f"t{n}", costUsd=amount) for n, amount in enumerate(amounts)]
    assert read(given(traces=traces, settings=COMMA), "cost_usd") == [1.234, 0.0025, 7]


@pytest.mark.parametrize("cost", [{"$numberDouble": "NaN"}, {"$numberInt": "5", "unit": "cent"}])
def test_any_other_object_is_no_cost(given, cost):
    refused(given, traces=[trace(costUsd=cost)], saying=["row 1", "costUsd"])
