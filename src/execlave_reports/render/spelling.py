"""Spells the characters that no font can draw by their Unicode numbers, in place of boxes."""

import re
from collections.abc import Callable, Collection
from unicodedata import bidirectional, category
from xml.etree.ElementTree import Element, SubElement

SVG = "{http://www.w3.org/2000/svg}"
NOTE = (
    "No font at hand had some characters of this report. Each is given as U+ and its Unicode "
    "number, in square brackets. The names are unchanged in report.json and the listings."
)


def can_be_spelled(character: str) -> bool:
    """Never what figures are made of, whatever a PDF says of itself."""
    return not character.isascii() and character != "−"


def spell_page(page: Element, characters: Collection[str]) -> None:
    for parent in list(page.iter()):
        for chart in parent.findall(f"{SVG}svg"):
            _move_labels_below(chart, parent, characters)
    if not characters:
        return
    spell_text(page, characters)
    for body in page.findall("body/main") or page.findall("body"):
        note = Element("p", {"class": "source"})
        note.text = NOTE
        body.insert(0, note)


def spell_text(root: Element, characters: Collection[str]) -> None:
    _replace(root, characters, lambda run: f"[{' '.join(f'U+{ord(one):04X}' for one in run[0])}]")


def blank_text(root: Element, characters: Collection[str]) -> None:
    """For a drawing that nobody sees, of which only the other text is compared."""
    _replace(root, characters, lambda run: "•" * len(run[0]))


def _replace(
    root: Element, characters: Collection[str], other: Callable[[re.Match[str]], str]
) -> None:
    if not characters:
        return
    run = re.compile(f"[{re.escape(''.join(characters))}]+")
    for element in root.iter():
        element.text = element.text and run.sub(other, element.text)
        element.tail = element.tail and run.sub(other, element.tail)


def _move_labels_below(chart: Element, parent: Element, characters: Collection[str]) -> None:
    """A chart can neither wrap a label nor shape it, so it gets a number, and a key below."""
    labels = [
        label
        for label in chart.iter(f"{SVG}text")
        if any(letter in characters or _needs_shaping(letter) for letter in label.text or "")
    ]
    for number, label in enumerate(labels, 1):
        SubElement(parent, "small").text = f"({number}) {label.text}"
        label.text = f"({number})"


def _needs_shaping(letter: str) -> bool:
    """Right-to-left letters, and marks that sit on another letter."""
    return bidirectional(letter) in ("R", "AL") or category(letter).startswith("M")
