"""Checks that a report's pages state its signed figures, by rendering them again."""

import html
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.report.body import Body, folder_digest
from execlave_reports.report.differences import ABSENT, Difference
from execlave_reports.warehouse.session import Session

MARGIN = 45  # points: running heads and page numbers lie outside it
MARK = re.compile(r'<span data-figure="([^"]*)"[^>]*>([^<]*)</span>')
HEADLINES = tuple(
    f"confirmationCoverage.{key}" for key in ("coveragePct", "evidencedPct", "backlog")
)


@dataclass(frozen=True)
class PageCheck:
    differences: list[Difference] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_pages(session: Session, signed: Body, folder: Path, has_same_rows: bool) -> PageCheck:
    result = PageCheck()
    page, pdf = folder / "report.html", folder / "report.pdf"
    if not (page.exists() or pdf.exists()):
        return result
    made_by = signed["generator"]
    expected = None
    if made_by["templatesSha256"] == folder_digest("templates") and not made_by.get(
        "ownTemplatesSha256"
    ):
        expected = _rendered(session, signed, folder)
    stated = page.read_bytes().decode(errors="replace") if page.exists() else None
    if stated is not None and stated != expected:
        result.differences.extend(_marked_differences(stated, signed))
        if expected is None or not has_same_rows:
            result.notes.append(
                "The pages came from other templates or files, so their marked figures were "
                "checked, and their wording and charts were not."
            )
        elif _without_drawing(stated) == _without_drawing(expected):
            result.notes.append("The charts have the same labels, but were not drawn the same way.")
        elif not result.differences:
            texts = _visible(stated), _visible(expected)
            result.differences.append(
                _first_difference(
                    page.name, *(texts if texts[0] != texts[1] else (stated, expected))
                )
            )
    if pdf.exists():
        _check_pdf(pdf, stated or expected, result)
    if not (result.differences or result.unchecked or result.notes):
        result.notes.append("The pages state those figures.")
    return result


def _rendered(session: Session, signed: Body, folder: Path) -> str | None:
    from jinja2 import TemplateError

    from execlave_reports.render.pages import render_html
    from execlave_reports.signing import fingerprint
    from execlave_reports.signing.keys import parse_public_keys
    from execlave_reports.signing.statement import SIGNER

    keys = parse_public_keys((folder / SIGNER).read_bytes(), SIGNER)
    try:
        return render_html(session, signed, fingerprint(keys[0]), folder)
    except (TemplateError, LookupError, TypeError):  # a body that these templates were not fed
        return ""


def _marked_differences(page: str, signed: Body) -> Iterator[Difference]:
    from execlave_reports.render.wording import figure_text

    marks = {(html.unescape(path), html.unescape(text)) for path, text in MARK.findall(page)}
    if signed["confirmationCoverage"]["total"]:
        marks |= {(path, ABSENT) for path in set(HEADLINES) - {path for path, _ in marks}}
    for path, shown in sorted(marks):
        try:
            right = figure_text(signed, path)
        except (LookupError, TypeError, ValueError, AttributeError):
            right = ABSENT
        if shown != right:
            yield Difference(f"report.html {path}", shown, right)


def _check_pdf(pdf: Path, page: str | None, result: PageCheck) -> None:
    from pypdf.errors import PyPdfError

    from execlave_reports.render.pdf import render_pdf

    if page is None:
        result.unchecked.append("report.pdf came from other templates, with no HTML to hold it to.")
        return
    try:
        texts = _pdf_text(pdf.read_bytes(), page), _pdf_text(render_pdf(page), page)
    except ReportsError as error:
        result.unchecked.append(f"report.pdf was not checked. {error}")
    except PyPdfError:
        result.differences.append(Difference(pdf.name, "unreadable", "a PDF"))
    else:
        if texts[0] != texts[1]:
            result.differences.append(_first_difference(pdf.name, *texts))


def _pdf_text(pdf: bytes, page: str) -> str:
    """The text without what depends on fonts: line and page breaks, and what repeats at them."""
    from pypdf import PdfReader

    pieces: list[str] = []
    for sheet in PdfReader(io.BytesIO(pdf)).pages:
        height = float(sheet.mediabox.height)

        def keep(
            text: str, frame: list[float], own: list[float], *_: object, top: float = height
        ) -> None:
            if MARGIN < own[4] * frame[1] + own[5] * frame[3] + frame[5] < top - MARGIN:
                pieces.append(text)

        sheet.extract_text(visitor_text=keep)
    text = _squeezed(re.sub(r"(\. ?){5,}\s*\d+", "", "".join(pieces)))  # the contents' page numbers
    heads = {_squeezed(_visible(head)) for head in re.findall(r"<thead.*?</thead>", page, re.S)}
    for head in sorted(heads, key=lambda head: (-len(head), head)):
        text = text.replace(head, "")
    return text


def _squeezed(text: str) -> str:
    return re.sub(r"[^!-~]", "", unicodedata.normalize("NFKC", text)).lower()


def _visible(page: str) -> str:
    return " ".join(html.unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", page)).split())


def _without_drawing(page: str) -> str:
    return re.sub(r"(?s)<svg.*?</svg>", lambda chart: _visible(chart[0]), page)


def _first_difference(name: str, stated: str, expected: str) -> Difference:
    same = takewhile(lambda pair: pair[0] == pair[1], zip(stated, expected, strict=False))
    start = max(0, sum(1 for _ in same) - 30)
    return Difference(name, *(f"…{text[start : start + 70]}…" for text in (stated, expected)))
