"""Holds a signed PDF against one that was rendered here.

Only the same drawing proves a PDF right, since the right text can lie hidden under a wrong picture.
Other fonts give another drawing, and then the text can still prove it wrong.
"""

import hashlib
import io
import re
import unicodedata
from collections.abc import Collection
from typing import Any

from pypdf import PdfReader
from pypdf.generic import IndirectObject, StreamObject

from execlave_reports.render.pdf import SPELLED

MARGIN = 45  # points: running heads and page numbers lie outside it
LIGATURES = re.compile("[\ufb00-\ufb06]")
CONTENTS_PAGE_NUMBER = re.compile(r"(\. ?){3,}\s*\d+")
# What a PAdES signature adds or rewrites. None of it is drawn.
UNDRAWN = ("/AcroForm", "/Extensions", "/Metadata", "/Version")


def spelled_characters(pdf: bytes) -> set[str]:
    return set(map(chr, PdfReader(io.BytesIO(pdf)).root_object.get(f"/{SPELLED}", ())))


def is_drawn_alike(signed: bytes, fresh: bytes) -> bool:
    return signed == fresh or _drawing(signed) == _drawing(fresh)


def page_texts(pdf: bytes, table_heads: Collection[str]) -> list[str]:
    """Each page's text, without what depends on fonts: line breaks and repeated heads."""
    heads = sorted({_squeezed(head) for head in table_heads}, key=lambda head: (-len(head), head))
    texts = []
    for sheet in PdfReader(io.BytesIO(pdf)).pages:
        text = _squeezed(CONTENTS_PAGE_NUMBER.sub("", _inside_margins(sheet)))
        for head in heads:
            text = text.replace(head, "")
        texts.append(text)
    return texts


def says_otherwise(signed: list[str], fresh: list[str]) -> bool:
    """Whether fonts cannot explain it. They move page breaks, which can reorder text."""
    if list(map(len, signed)) == list(map(len, fresh)):
        return signed != fresh
    one, other = (sorted(re.findall(r"[\w-]", "".join(pages))) for pages in (signed, fresh))
    return one != other


def _inside_margins(sheet: Any) -> str:
    """Not the text of embedded drawings, whose coordinates are not those of the page."""
    pieces: list[str] = []
    operators: list[bytes] = []  # those under way: `Do` embeds a drawing
    top = float(sheet.mediabox.height) - MARGIN

    def keep(text: str, frame: list[float], own: list[float], *_: object) -> None:
        height = own[4] * frame[1] + own[5] * frame[3] + frame[5]
        if MARGIN < height < top and b"Do" not in operators:
            pieces.append(text)

    sheet.extract_text(
        visitor_text=keep,
        visitor_operand_before=lambda operator, *_: operators.append(operator),
        visitor_operand_after=lambda *_: operators.pop(),
    )
    return " ".join(pieces)


def _squeezed(text: str) -> str:
    """ASCII only, which every font has."""
    spelled = LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return re.sub(r"[^!-~]", "", spelled.replace("−", "-")).lower()


def _drawing(pdf: bytes) -> bytes:
    """A digest of all that the document holds, whatever the numbers of its objects."""
    root = PdfReader(io.BytesIO(pdf)).root_object
    pending: list[Any] = [{key: root.raw_get(key) for key in root if key not in UNDRAWN}]
    digest, seen = hashlib.sha256(), dict[int, int]()
    for value in pending:
        token: object = value
        if isinstance(value, IndirectObject):
            if value.idnum not in seen:
                pending.append(value.get_object())
            token = ("object", seen.setdefault(value.idnum, len(seen)))
        elif isinstance(value, dict):
            members = _drawn_members(value)
            token = (sorted(members), value.get_data() if isinstance(value, StreamObject) else None)
            pending.extend(members[key] for key in sorted(members))
        elif isinstance(value, list):
            token = ("list", len(value))
            pending.extend(value)
        digest.update(repr(token).encode() + b"\0")
    return digest.digest()


def _drawn_members(value: dict[str, Any]) -> dict[str, Any]:
    members = {key: member for key, member in dict.items(value) if key != "/Length"}
    notes = members.pop("/Annots", None)
    shown = [note for note in (notes.get_object() if notes else ()) if not _is_signature(note)]
    return members | ({"/Annots": shown} if shown else {})


def _is_signature(note: Any) -> bool:
    field = note.get_object()
    return field.get("/FT") == "/Sig" and list(field.get("/Rect", ())) == [0, 0, 0, 0]
