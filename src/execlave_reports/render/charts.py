"""Charts, each a function of plain rows as report.json holds them. Notebooks can call them too."""

from collections.abc import Mapping, Sequence
from datetime import date
from math import nan
from typing import Any

from matplotlib.figure import Figure

from execlave_reports.render.svg import AMBER, BLUE, INK, NAVY, canvas, house_style, label_text
from execlave_reports.render.wording import MONTHS, money, number

Row = Mapping[str, Any]


@house_style()
def reported_to_observed(coverage: Row, breakdown: Row) -> Figure:
    """A bridge from the total down to what is evidenced."""
    total, confirmed = coverage["total"], coverage["confirmed"]
    evidenced, backlog = breakdown["evidenced"], breakdown["backlog"]
    closed = breakdown["closedWithoutConfirmation"]
    steps = [  # label, where the bar starts, its length, colour
        ("Actions reported", 0, total, BLUE),
        ("less: never resolved", total, -backlog, AMBER),
        ("less: closed unobserved", confirmed, closed, AMBER),
        ("Confirmed", 0, confirmed, BLUE),
        ("less: success, no evidence", evidenced, breakdown["unevidencedSuccess"], AMBER),
        ("Evidenced", 0, evidenced, NAVY),
    ]
    figure, axes = canvas(2.1)
    for place, (_, start, length, colour) in enumerate(steps):
        axes.barh(place, length, left=start, height=0.66, color=colour)
        axes.text(total * 1.16, place, number(abs(length)), ha="right", va="center_baseline")
    axes.set_yticks(range(len(steps)), [step[0] for step in steps])
    axes.set(xlim=(0, total * 1.16), ylim=(len(steps) - 0.5, -0.5), xticks=[])
    axes.spines["bottom"].set_visible(False)
    axes.set_position((0.3, 0.02, 0.69, 0.96))
    return figure


@house_style()
def daily_coverage(rows: Sequence[Row], first_day: date, last_day: date) -> Figure:
    """A day with no action breaks the lines, so that it looks like neither 0 nor 100."""
    by_day = {date.fromisoformat(str(row["day"])).toordinal(): row for row in rows}
    days = range(first_day.toordinal(), last_day.toordinal() + 1)
    figure, axes = canvas(2.4, left=0.08)
    for key, label, colour, line in (
        ("coveragePct", "Coverage", NAVY, "o-"),
        ("evidencedPct", "Evidenced share", AMBER, "s--"),
    ):
        shares = [by_day.get(day, {}).get(key) for day in days]
        points = [nan if share is None else share for share in shares]
        size = 3 if len(days) < 100 else 1.2
        axes.plot(days, points, line, label=label, color=colour, lw=1.2, ms=size, clip_on=False)
    ticks = days[:: len(days) // 8 + 1]
    axes.set_xticks(ticks, [_short_day(date.fromordinal(tick)) for tick in ticks])
    axes.set_yticks(range(0, 101, 25), [f"{share}%" for share in range(0, 101, 25)])
    axes.set(xlim=(days[0] - 0.5, days[-1] + 0.5), ylim=(0, 100))
    axes.grid(axis="y")
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    return figure


@house_style()
def confirmation_times(bands: Sequence[Row]) -> Figure:
    figure, axes = canvas(1.8, left=0.03)
    counts = [band["count"] for band in bands]
    bars = axes.bar(range(len(bands)), counts, width=0.66, color=NAVY)
    axes.bar_label(bars, [number(count) for count in counts], padding=3)
    axes.set_xticks(range(len(bands)), [_band(band) for band in bands])
    axes.set_yticks([])
    axes.tick_params(length=0, pad=5)
    return figure


@house_style()
def trust_over_time(
    scores: Sequence[Row], days: Sequence[Row], first_day: date, last_day: date, rules: Row
) -> Figure:
    """Up to four rows of `trust_scores`, each drawn through its rows of `daily_trust`."""
    start, end = first_day.toordinal(), max(first_day, last_day).toordinal()
    figure, axes = canvas(2.5, left=0.08, top=0.45)
    styles = ((AMBER, "-", 2), (NAVY, "--", 1.2), (BLUE, "-", 1.2), (INK, ":", 1.2))
    for agent, (colour, dashes, width) in zip(scores, styles, strict=False):
        own = [row for row in days if row["agent_id"] == agent["agent_id"]]
        x = [start - 0.5, *(row["day"].toordinal() for row in own), end + 0.5]
        y = [agent["opening"], *(row["score"] for row in own), agent["closing"]]
        axes.step(x, y, dashes, where="post", color=colour, lw=width, clip_on=False)
    ticks = range(start, end + 1, (end - start) // 8 + 1)
    axes.set_xticks(ticks, [_short_day(date.fromordinal(tick)) for tick in ticks])
    axes.set_xlim(start - 0.5, end + 0.5)
    if rules["minimum"] < rules["maximum"]:
        axes.set_ylim(rules["minimum"], rules["maximum"])
    axes.grid(axis="y")
    names = [label_text(agent["agent_id"], 44) for agent in scores[: len(styles)]]
    tight: Row = {"borderaxespad": 0, "columnspacing": 0.8, "handletextpad": 0.4}
    axes.legend(axes.lines, names, loc="lower right", bbox_to_anchor=(1, 1.03), ncols=2, **tight)
    return figure


@house_style()
def cost_against_value(rows: Sequence[Row], label: str) -> Figure:
    """Two bars for each group, which `label` names. An unknown amount has words and no bar."""
    figure, axes = canvas(0.6 + 0.36 * len(rows), left=0.26)
    for key, name, colour, shift in (
        ("costUsd", "Cost", AMBER, -0.19),
        ("valueUsd", "Value of verified successes", NAVY, 0.19),
    ):
        places = [place + shift for place in range(len(rows))]
        lengths = [float(row[key] or 0) for row in rows]
        bars = axes.barh(places, lengths, height=0.36, color=colour, label=name)
        axes.bar_label(bars, [money(row[key]) for row in rows], padding=3)
    axes.set_yticks(range(len(rows)), [label_text(row[label], 24) for row in rows])
    axes.set(ylim=(len(rows) - 0.5, -0.5), xticks=[], xmargin=0.2)
    axes.spines["bottom"].set_visible(False)
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=2, borderaxespad=0)
    return figure


def _short_day(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def _band(band: Row) -> str:
    start, end = band["fromMinutes"], band["belowMinutes"]
    if end is None:
        return f"{start / 60:g} h or more"
    if start >= 60:
        return f"{start / 60:g}–{end / 60:g} h"
    return f"{start}–{end} min" if start else f"under {end} min"
