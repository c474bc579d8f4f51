"""Checks that a report's pages state its signed figures, by rendering them again.

A page passes only if it comes out the same. What a report says of its own making is the signer's
word, so it can turn a failure into "not checked", and never into a pass.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.report.body import Body
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import ABSENT, Difference

MARK = re.compile(r'<span data-figure="([^"]*)"[^>]*>([^<]*)</span>')


def check_pages(session: Session, signed: Body, folder: Path, doubt: str | None) -> Checked:
    """`doubt` is why honest pages may come out otherwise here, if they may."""
    result = Checked()
    page, pdf = folder / "report.html", folder / "report.pdf"
    if not (page.exists() or pdf.exists()):
        return result
    expected = _rendered(session, signed, folder)
    stated = page.read_bytes().decode(errors="replace") if page.exists() else None
    if stated is not None and stated != expected:
        _check_html(stated, expected, signed, doubt, result)
    if pdf.exists() and not result.differences:
        _check_pdf(pdf, stated or expected, None if stated == expected else doubt, result)
    if not (result.differences or result.unchecked):
        result.notes.append("The pages state those figures.")
    return result


def _rendered(session: Session, signed: Body, folder: Path) -> str:
    from jinja2 import TemplateError

    from execlave_reports.render.pages import render_html
    from execlave_reports.signing import fingerprint
    from execlave_reports.signing.keys import parse_public_keys
    from execlave_reports.signing.statement import SIGNER

    try:
        keys = parse_public_keys((folder / SIGNER).read_bytes(), SIGNER)
        return render_html(session, signed, fingerprint(keys[0]), folder)
    except (TemplateError, ReportsError, LookupError, TypeError, ValueError, AttributeError):
        return ""  # a body that these templates were not fed


def _check_html(
    stated: str, expected: str, signed: Body, doubt: str | None, result: Checked
) -> None:
    result.differences.extend(_marked_differences(stated, signed))
    if result.differences:
        return
    if doubt is not None:
        result.unchecked.append(
            f"In report.html the marked figures agree. The rest was not checked, as {doubt}."
        )
    elif _without_drawing(stated) == _without_drawing(expected):
        result.unchecked.append(
            "In report.html the charts have the right labels, but are drawn otherwise here, as "
            "by another version of Matplotlib. Their shapes were not checked."
        )
    else:
        texts = _visible(stated), _visible(expected)
        sides = texts if texts[0] != texts[1] else (stated, expected)
        result.differences.append(_first_difference("report.html", *sides))


def _marked_differences(page: str, signed: Body) -> Iterator[Difference]:
    from execlave_reports.render.wording import figure_text

    marks = {(html.unescape(path), html.unescape(text)) for path, text in MARK.findall(page)}
    for path, shown in sorted(marks):
        try:
            right = figure_text(signed, path)
        except (LookupError, TypeError, ValueError, AttributeError):
            right = ABSENT
        if shown != right:
            yield Difference(f"report.html {path}", shown, right)


def _check_pdf(pdf: Path, page: str, doubt: str | None, result: Checked) -> None:
    from execlave_reports.assurance.pdf_check import (
        is_drawn_alike,
        page_texts,
        says_otherwise,
        spelled_characters,
    )
    from execlave_reports.render.pdf import redraw_pdf

    signed, spelled = pdf.read_bytes(), set[str]()
    with suppress(Exception):  # a malformed file is named below
        spelled = spelled_characters(signed)
    try:
        fresh, is_whole = redraw_pdf(page, spelled)
    except ReportsError as error:
        result.unchecked.append(f"report.pdf was not checked. {error}")
        return
    heads = [_visible(head) for head in re.findall(r"(?s)<thead.*?</thead>", page)]
    try:
        if is_whole and is_drawn_alike(signed, fresh):
            return
        stated, expected = (page_texts(content, heads) for content in (signed, fresh))
    except Exception:  # pypdf raises all kinds on a malformed file
        result.differences.append(Difference(pdf.name, "unreadable", "a PDF"))
        return
    found = _first_difference(pdf.name, "".join(stated), "".join(expected))
    if doubt is None and says_otherwise(stated, expected):
        result.differences.append(found)
        return
    text = "Its text agrees"
    if doubt is None and found.first != found.second:
        text = f"Its text is the same in another order, as page breaks cause, from {found.first}"
    elif found.first != found.second:
        text = f"Its text has {found.first} for {found.second}"
    result.unchecked.append(
        f"report.pdf is drawn otherwise here, perhaps as {doubt or 'the fonts differ'}. {text}, "
        "but what it shows was not checked. Hold it against report.html or report.json by eye."
    )


def _visible(page: str) -> str:
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", page)).split())


def _without_drawing(page: str) -> str:
    return re.sub(r"(?s)<svg.*?</svg>", lambda chart: _visible(chart[0]), page)


def _first_difference(name: str, stated: str, expected: str) -> Difference:
    same = takewhile(lambda pair: pair[0] == pair[1], zip(stated, expected, strict=False))
    start = max(0, sum(1 for _ in same) - 30)
    return Difference(name, *(f"…{text[start : start + 70]}…" for text in (stated, expected)))
