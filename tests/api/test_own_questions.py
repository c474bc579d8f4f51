from datetime import date

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from given import resolution, trace, unconfirmed

import execlave_reports as er
from execlave_reports.scope import parse_instant, parse_period

TEAMS = {"agent_id": ["a", "b"], "team": ["pay", "ship"]}
BY_TEAM = "select team, count(*) from actions join teams using (agent_id) group by 1 order by 1"


@pytest.fixture(scope="module")
def half_year(given):
    """In Berlin t1 is on Wednesday 1 April, t3 on Monday 1 June, and t6 in October."""
    traces = [
        trace("t1", at="2026-03-31T22:00:00Z", toolName="refund"),
        unconfirmed("t2", at="2026-05-31T21:59:59Z", toolName="refund"),
        unconfirmed("t3", at="2026-05-31T22:00:00Z", toolName="refund"),
        unconfirmed("t4", at="2026-06-07T12:00:00Z", agent="b"),
        trace("t5", "policy_blocked", at="2026-07-01T12:00:00Z", toolName="wire"),
        trace("t6", at="2026-09-30T22:00:00Z", toolName="refund"),
        trace("t7", at="2026-03-31T21:59:59Z", toolName="refund"),
    ]
    period = {"period": "2026-04..2026-09", "timezone": "Europe/Berlin"}
    return given(traces=traces, resolutions=[resolution("t3")], **period)


def test_a_range_of_months_follows_as_many_whole_months():
    period = parse_period("2025-11..2026-02", "UTC", parse_instant(None))
    days = (period.prior_first_day, period.first_day, period.end_day)
    assert days == (date(2025, 7, 1), date(2025, 11, 1), date(2026, 3, 1))


@pytest.mark.parametrize(
    "label", ["2026-09..2026-08", "2026-04..", "2026-04..2026-13", "2026-01..2026-02..2026-03"]
)
def test_a_bad_range_is_refused(label):
    with pytest.raises(er.ReportsError, match="is not a period"):
        parse_period(label, "UTC", parse_instant(None))


def test_a_range_of_months_is_named_on_the_page(half_year, tmp_path):
    half_year.dataset.write_report(tmp_path, None, "html")
    assert "April 2026 to September 2026" in (tmp_path / "report.html").read_text("utf-8")


def test_coverage_by_month_week_and_tool(half_year):
    figures = "total confirmed backlog coverage_pct evidenced_pct"
    first, second, third = (1, 1, 0, 100, 0), (1, 0, 1, 0, 0), (2, 1, 1, 50, 50)
    assert half_year.by("coverage_by_month", "month", figures) == {
        "2026-04": first,
        "2026-05": second,
        "2026-06": third,
        "2026-07": (None,) * 5,
    }
    assert half_year.by("coverage_by_week", "week", figures) == {
        date(2026, 3, 30): first,
        date(2026, 5, 25): second,
        date(2026, 6, 1): third,
        date(2026, 6, 29): (None,) * 5,
    }
    assert half_year.by("coverage_by_tool", "tool_name", figures) == {
        "refund": (3, 2, 1, 66.7, 33.3),
        None: second,
    }


@pytest.mark.parametrize("name", ["coverage_by_month", "coverage_by_week", "coverage_by_tool"])
def test_the_parts_add_up_to_the_whole(september, name):
    counts = ["total", "confirmed", "unconfirmed", "unevidenced_success", "backlog"]
    assert september.query(name)[counts].sum().row(0) == september.coverage()[counts].row(0)


@pytest.mark.parametrize(
    "frame",
    [
        pl.DataFrame(TEAMS),
        pl.LazyFrame(TEAMS),
        pd.DataFrame(TEAMS),
        pd.DataFrame(TEAMS).set_index("agent_id"),
        pa.table(TEAMS),
    ],
)
def test_an_own_frame_is_joined_and_then_gone(half_year, frame):
    data = half_year.dataset
    assert data.query(BY_TEAM, tables={"teams": frame}).rows() == [("pay", 3), ("ship", 1)]
    with pytest.raises(er.ReportsError, match="teams"):
        data.query(BY_TEAM)


@pytest.mark.parametrize("name", ["actions", "Traces", "trace_tally", "files", "TEAMS", "a b"])
def test_a_frame_hides_no_table(half_year, name):
    frame = pl.DataFrame(TEAMS)
    with pytest.raises(er.ReportsError, match=r"already a table|cannot name"):
        half_year.dataset.query("select 1", tables={"teams": frame, name: frame})
    with pytest.raises(er.ReportsError, match="teams"):
        half_year.dataset.query("from teams")


def test_what_is_no_frame_is_refused(half_year):
    with pytest.raises(er.ReportsError, match="not dict"):
        half_year.dataset.query("from teams", tables={"teams": TEAMS})
