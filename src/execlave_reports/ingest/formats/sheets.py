"""The cells of every sheet of a workbook."""

import re
import struct
import zlib
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile, is_zipfile

from execlave_reports.engine.database import scratch_file
from execlave_reports.ingest.formats.sparse_sheets import Place, Places, packed_ods, packed_xlsx

Rows = list[list[Any]]
# The record of an xlsb sheet that gives its first and last row and column.
XLSB_EXTENT = re.compile(rb"\x94\x01\x10(.{16})", re.DOTALL)
MOST_EMPTY_CELLS = 20_000_000


class MostlyGapsError(Exception):
    """A sheet that cannot be packed, and whose empty cells would fill the memory."""


def read_sheets(path: Path, scratch: Path) -> dict[str, Rows]:
    """Row n is at index n - 1 and column A at 0. Rows may be short, and an empty one is [].

    Equal rows may be one list, so none may be changed. Raises ValueError if this is no workbook.
    """
    from python_calamine import CalamineError, CalamineWorkbook

    places: Places = {}
    try:
        with _without_gaps(path, places, scratch).open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False, preserve_errors=True
                )
                for name in book.sheet_names
            }
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, ParseError) as error:
        raise ValueError(f"not a readable workbook: {error}") from None
    return {name: _in_place(_with_errors_as_text(rows), places) for name, rows in sheets.items()}


def _without_gaps(path: Path, places: Places, scratch: Path) -> Path:
    """The workbook, or a copy in which each sheet that is mostly gaps is packed."""
    if not is_zipfile(path):
        return path
    with ZipFile(path) as book:
        packed = {}
        for name in book.namelist():
            if re.fullmatch(r"xl/worksheets/[^/]+\.bin", name):
                _check_extent(book.read(name))
            pack = packed_ods if name == "content.xml" else packed_xlsx
            if name.lower().endswith(".xml") and (part := pack(book.read(name), places)):
                packed[name] = part
        if not packed:
            return path
        copy = scratch_file(scratch)
        with ZipFile(copy, "w") as target:
            for name in book.namelist():
                target.writestr(name, packed.get(name) or book.read(name))
    return copy


def _check_extent(sheet: bytes) -> None:
    if extent := XLSB_EXTENT.search(sheet, 0, 1024):
        _, last_row, _, last_column = struct.unpack("<4I", extent[1])
        if (last_row + 1) * (last_column + 1) > len(sheet) + MOST_EMPTY_CELLS:
            raise MostlyGapsError


def _with_errors_as_text(rows: Rows) -> Rows:
    """#REF! is no empty cell. As text it is refused, as it is in CSV."""
    from python_calamine import CellError

    if CellError not in set(map(type, chain.from_iterable(rows))):
        return rows
    return [[cell.value if isinstance(cell, CellError) else cell for cell in row] for row in rows]


def _in_place(rows: Rows, places: Places) -> Rows:
    if rows and rows[0] and rows[0][0] in places:
        return _unpacked(zip(places[rows[0][0]], chain.from_iterable(rows[1:]), strict=False))
    return [row if any(row) or any(cell != "" for cell in row) else [] for row in rows]


def _unpacked(cells: Iterable[tuple[Place, Any]]) -> Rows:
    runs: dict[tuple[int, int], list[Any]] = {}
    for (top, left, height, width), cell in cells:
        if cell != "":
            row = runs.setdefault((top, height), [])
            row += [""] * (left - len(row))
            row[left : left + width] = [cell] * width
    rows: Rows = [[]] * max((top + height for top, height in runs), default=0)
    for (top, height), row in runs.items():
        rows[top : top + height] = [row] * height
    return rows
