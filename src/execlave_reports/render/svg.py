"""The charts' shared look, and their export as inline SVG that is the same on every run."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from typing import Any
from unicodedata import east_asian_width

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from execlave_reports.render.wording import words

# Blue against amber survives colour blindness, and the three differ in lightness for grey print.
NAVY, BLUE, AMBER = "#14304f", "#7fa3c7", "#c9780c"
INK, RULE = "#39434f", "#d9dee4"
# The PDF's own fonts come first. WeasyPrint misreads a name that follows a space.
FONTS = "Signed Report Sans,Signed Report Serif,Arial,Liberation Sans,DejaVu Sans,sans-serif"
STYLE: dict[Any, Any] = {
    "font.size": 8.5,
    "text.color": INK,
    "text.parse_math": False,
    "axes.axisbelow": True,
    "axes.edgecolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "xtick.color": INK,
    "ytick.color": INK,
    "ytick.major.size": 0,
    "svg.fonttype": "none",
    "svg.hashsalt": "execlave-reports",
}


@contextmanager
def house_style() -> Iterator[None]:
    """Starts from the defaults, so that a user's matplotlibrc cannot change a report."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        # Text stays text in the SVG, so the viewer's fonts draw what matplotlib's cannot.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        yield


def canvas(height: float, left: float = 0.06, top: float = 0.25) -> tuple[Figure, Axes]:
    """Margins are fixed: automatic layout measures text, which differs between machines."""
    figure = Figure(figsize=(6.8, height))
    bottom, top = 0.3 / height, top / height
    return figure, figure.add_axes((left, bottom, 0.97 - left, 1 - bottom - top))


def label_text(text: str, room: int) -> str:
    """A user's text, cut to the room of so many ordinary letters: a chart cannot wrap it."""
    for limit in range(room, 2, -2):
        shown = words(text, limit)
        if sum(2 if _is_wide(letter) else 1 for letter in shown) <= room:
            break
    return shown


def _is_wide(letter: str) -> bool:
    return letter.isupper() or letter in "mw…@%жмфшщыю" or east_asian_width(letter) in "WF"


def inline_svg(figure: Figure, name: str) -> str:
    """`name` keeps this chart's ids apart from those of the page's other charts."""
    out = StringIO()
    with house_style():
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(out, format="svg", metadata=blank, transparent=True)
    svg = out.getvalue()
    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r">\n\s*<", "><", svg)
    # Tags only: what is between them may be a user's text.
    return re.sub(r"<[^>]+>", lambda tag: _for_the_page(tag[0], name), svg)


def _for_the_page(tag: str, name: str) -> str:
    tag = re.sub(r'( id="|href="#|url\(#)', rf"\g<1>{name}-", tag)
    tag = " ".join(tag.split())
    return re.sub(r'font-family: [^;"]+', f"font-family: {FONTS}", tag)
