"""The report's charts, each a function of a Dataset. A notebook shows what they return."""

from dataclasses import dataclass
from io import BytesIO
from typing import Any, Literal

from matplotlib.figure import Figure

from execlave_reports.dataset import Dataset
from execlave_reports.errors import ReportsError
from execlave_reports.render import charts as drawing
from execlave_reports.render.svg import house_style, inline_svg
from execlave_reports.render.trend import trend as draw_trend
from execlave_reports.report.body import figure
from execlave_reports.scope import DAY

__all__ = [
    "Chart",
    "confirmation_times",
    "cost_against_value",
    "daily_coverage",
    "reported_to_observed",
    "trend",
    "trust_over_time",
]
_GROUPS = {
    "model": ("byModel", "modelName"),
    "agent": ("byAgent", "agentId"),
    "task_type": ("byTaskType", "taskType"),
}


def __dir__() -> list[str]:
    return __all__


@dataclass(frozen=True, repr=False)
class Chart:
    """`figure` is the matplotlib Figure, to change or to save."""

    figure: Figure
    caption: str

    def __repr__(self) -> str:
        return f"<Chart: {self.caption}>"

    def _repr_svg_(self) -> str:
        # The ink is dark, so a dark theme needs paper behind it.
        return inline_svg(self.figure, "chart").replace("<svg", '<svg style="background:#fff"', 1)

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """For viewers that show no SVG, as JupyterLab does not in an untrusted notebook."""
        out = BytesIO()
        with house_style():
            self.figure.savefig(out, dpi=144, bbox_inches="tight", metadata={"Software": None})
        return out.getvalue(), {"width": round(self.figure.get_figwidth() * 96)}


def reported_to_observed(data: Dataset) -> Chart:
    """The number of actions, from all that were reported to those that are evidenced."""
    drawn = drawing.reported_to_observed(_coverage(data), _figure(data, "action_breakdown"))
    return Chart(drawn, "actions, from reported to evidenced")


def daily_coverage(data: Dataset) -> Chart:
    """Coverage and the evidenced share of each day's actions."""
    _coverage(data)
    period, days = data.session.scope.period, _figure(data, "daily_coverage")
    drawn = drawing.daily_coverage(days, period.first_day, period.end_day - DAY)
    return Chart(drawn, "coverage and evidenced share by day")


def trend(data: Dataset) -> Chart:
    """Coverage, the evidenced share and the backlog of this period and of those signed before."""
    months = _figure(data, "monthly_history")
    _require(data, any(month["total"] for month in months), "action")
    return Chart(draw_trend(months), "the signed figures over time")


def confirmation_times(data: Dataset) -> Chart:
    """The number of actions confirmed later, by how long they waited."""
    _require(data, _figure(data, "time_to_confirmation")["count"], "action confirmed later")
    drawn = drawing.confirmation_times(_figure(data, "confirmation_times"))
    return Chart(drawn, "actions by their wait for confirmation")


def trust_over_time(data: Dataset) -> Chart:
    """The trust score at the end of each day, for the four agents that close lowest."""
    session, period = data.session, data.session.scope.period
    lowest = session.rows("trust_ranking", 4)
    _require(data, lowest, "agent with an outcome")
    today = session.scope.as_of_day
    drawn = drawing.trust_over_time(
        lowest,
        session.rows("lowest_daily_trust"),
        period.first_day,
        min(period.end_day - DAY, today),
        session.settings.as_signed()["trust"],
    )
    return Chart(drawn, "the lowest trust scores by day")


def cost_against_value(
    data: Dataset, by: Literal["model", "agent", "task_type"] = "model", limit: int = 8
) -> Chart:
    """Cost and value in US dollars, for the `limit` groups with the lowest ratio."""
    if by not in _GROUPS or limit < 1:
        raise ReportsError(f"`by` is one of {', '.join(_GROUPS)}, and `limit` is 1 or more.")
    dimension, label = _GROUPS[by]
    groups, ranking = _figure(data, f"cost_to_value_by_{by}"), data.session.rows("cost_ranking")
    rows = [groups[row["body_index"]] for row in ranking if row["dimension"] == dimension]
    known = [row for row in rows if row["costUsd"] is not None or row["valueUsd"] is not None]
    _require(data, known, "outcome with a cost or a value")
    return Chart(drawing.cost_against_value(rows[:limit], label), f"cost against value by {by}")


def _figure(data: Dataset, name: str) -> Any:
    return figure(data.session, data.session.catalog[name])


def _coverage(data: Dataset) -> Any:
    coverage = _figure(data, "coverage")
    _require(data, coverage["total"], "action")
    return coverage


def _require(data: Dataset, found: object, what: str) -> None:
    if not found:
        raise ReportsError(
            f"There is nothing to draw: {data!r} has no {what}. "
            "Choose another period or scope with with_scope(), or load more exports."
        )
