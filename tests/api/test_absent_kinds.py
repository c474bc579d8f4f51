from datetime import date

from given import trace


def test_a_figure_of_records_that_were_not_given_has_no_row_of_zeros(given):
    data = given(traces=[trace("t1")]).dataset
    assert data.query("execution_summary").is_empty()
    assert data.query("corroboration").is_empty()
    assert data.coverage()["total"].to_list() == [1]


def test_a_year_and_a_date_serve_as_period_and_as_of(given):
    data = given(traces=[trace("t1")], period=2026, as_of=date(2027, 1, 1)).dataset
    assert data.coverage().select("total", "window_to").row(0) == (1, "2026-12-31T23:59:59.999Z")
