"""Charts and the summary, as a notebook gets them."""

import re
from xml.etree import ElementTree

import pytest
from given import execution, outcome, trace, unconfirmed

import execlave_reports as er

CHARTS = [getattr(er.charts, name) for name in er.charts.__all__ if name != "Chart"]


def texts(chart):
    svg = ElementTree.fromstring(chart._repr_svg_())
    return [text.text for text in svg.iterfind(".//{*}text")]


def cells(data):
    return re.findall(r"<td>(.*?)</td>", data._repr_html_())


def test_the_charts_show_the_samples_figures(september):
    assert {"2,000", "1,828", "38", "212"} <= set(texts(er.charts.reported_to_observed(september)))
    assert {"1 Sep", "Coverage"} <= set(texts(er.charts.daily_coverage(september)))
    worst = er.charts.cost_against_value(september, limit=1)
    assert {"reasoner-xl", "$175.16", "$91.17"} <= set(texts(worst))
    lowest = er.charts.trust_over_time(september).figure.axes[0].lines[0].get_ydata()
    assert (lowest[0], lowest[-1]) == (100, 48)


@pytest.mark.parametrize("draw", CHARTS)
def test_a_chart_is_an_image_or_says_why_not(september, draw):
    assert draw(september)._repr_png_()[0].startswith(b"\x89PNG")
    with pytest.raises(er.ReportsError, match=r"nothing to draw: <Dataset 2025-01 .* has no "):
        draw(september.with_scope(period="2025-01"))


def test_cost_is_grouped_as_asked_with_the_lowest_ratio_first(given):
    outcomes = [
        outcome("o1", agent="a", cost=1, value=9),
        outcome("o2", agent="b", cost=2, value=1),
    ]
    data = given(outcomes=outcomes).dataset
    labels = er.charts.cost_against_value(data, by="agent").figure.axes[0].get_yticklabels()
    assert [label.get_text() for label in labels] == ["b", "a"]
    with pytest.raises(er.ReportsError, match="model, agent, task_type"):
        er.charts.cost_against_value(data, by="agents")


def test_the_summary_has_the_headlines_and_each_kinds_span(given):
    data = given(traces=[trace(at="2026-08-02T03:04:00Z"), trace("t2"), unconfirmed("t3")]).dataset
    headlines = ["2", "50.0%", "0.0%", "1"]
    assert cells(data) == [*headlines, "traces", "3", "2026-08-02 03:04", "2026-09-15 12:00"]
    assert "September 2026" in data._repr_html_()
    assert "No action falls" in data.with_scope(period="2025")._repr_html_()


def test_the_summary_needs_no_traces_and_escapes_names(given):
    html = given(executions=[execution(agent="<i>")], agent="<i>").dataset._repr_html_()
    assert "Unsettled" in html
    assert "&lt;i&gt;" in html
    assert "<i>" not in html
