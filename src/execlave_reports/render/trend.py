"""The chart of a report's `history`: two shares as lines, over a row for each other figure."""

import re
from collections.abc import Mapping, Sequence
from math import isnan, nan
from typing import Any

from matplotlib.figure import Figure

from execlave_reports.render.svg import AMBER, INK, NAVY, RULE, canvas, house_style
from execlave_reports.render.wording import MONTHS, figure_text

Row = Mapping[str, Any]
SHARES = (
    ("coveragePct", "Coverage", NAVY, "o-", 4),
    ("evidencedPct", "Evidenced", AMBER, "s--", -10),
)
HEIGHT = 1.2


@house_style()
def trend(months: Sequence[Row]) -> Figure:
    """Every point has its number, so the scale can fit the data and needs no axis."""
    figure, axes = canvas(HEIGHT, left=0.1)
    axes.set_position((0.1, 0.3, 0.9, 0.7))
    size, known = 8 if len(months) < 9 else 7, []
    for key, label, colour, line, lift in SHARES:
        shares = [nan if month[key] is None else float(month[key]) for month in months]
        axes.plot(shares, line, color=colour, lw=1.3, ms=3.5)
        known += [share for share in shares if not isnan(share)]
        figure.text(0, 0.74 if lift > 0 else 0.5, label, color=colour, size=8, weight="bold")
        for place, share in enumerate(shares):
            if not isnan(share):
                text = figure_text({"month": months[place]}, f"month.{key}")
                at: Row = {"xytext": (0, lift), "textcoords": "offset points", "ha": "center"}
                axes.annotate(text, (place, share), size=size, **at)
    low, high = min(known, default=0), max(known, default=100)
    margin = max((high - low) * 0.42, 4)
    axes.set(xlim=(-0.5, len(months) - 0.5), ylim=(low - margin, high + margin))
    axes.set(xticks=[], yticks=[])
    axes.spines["bottom"].set_color(RULE)
    figure.text(0, 0.04, "Backlog", size=8, weight="bold")
    for place, month in enumerate(months):
        x = 0.1 + 0.9 * (place + 0.5) / len(months)
        weight = "bold" if month is months[-1] else "normal"
        backlog = figure_text(month, "backlog") if month["total"] else "no data"
        for y, text in ((0.18, _short(month["period"])), (0.04, backlog)):
            figure.text(x, y, text, ha="center", size=size, color=INK, weight=weight)
    return figure


def _short(label: str) -> str:
    if match := re.fullmatch(r"(\d{4})-(\d\d)", label):
        return f"{MONTHS[int(match[2]) - 1][:3]} {match[1]}"
    return label.partition("..")[0][:10]
