"""Options and settings at or past their limits give a message, never a traceback or silence."""

import pytest
from given import trace, write_records

NOT_TEXT = "\udcff"  # how Python hands on a byte that is not UTF-8


@pytest.fixture
def export(tmp_path):
    return write_records(tmp_path / "a.jsonl", [trace()])


@pytest.mark.parametrize(
    "options",
    [
        ("--timezone", "localtime"),
        ("--timezone", "posixrules"),
        ("--timezone", "right/UTC"),
        ("--as-of", "9999-12-31T23:59", "--timezone", "Asia/Tokyo"),
        ("--as-of", "0001-01-01", "--timezone", "America/Lima"),
        ("--period", "0001-01-02..0001-01-02", "--timezone", "Asia/Tokyo"),
        ("--agent", NOT_TEXT),
    ],
)
def test_an_option_is_refused_by_name(cli, export, options):
    result = cli("query", "daily_coverage", export, *options)
    assert (result.code, options[0] in result.err) == (2, True)


@pytest.mark.parametrize("command", [("explain", NOT_TEXT), ("query", f"select '{NOT_TEXT}'")])
def test_an_argument_that_is_not_text_is_refused(cli, export, command):
    result = cli(*command, export)
    assert (result.code, "not UTF-8 text" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("currency_rates.eur = 1e-30", "currency_rates.eur"),
        ("thresholds.min_coverage_pct = 1e-999999", "min_coverage_pct"),
        ("trust.start = " + "9" * 5000, "not valid TOML"),
    ],
    ids=["rate", "threshold", "digits"],
)
def test_a_setting_that_cannot_be_held_is_refused(cli, export, tmp_path, text, saying):
    (tmp_path / "s.toml").write_text(text)
    result = cli("query", "thresholds", export, "--settings", tmp_path / "s.toml")
    assert (result.code, saying in result.err) == (2, True)
