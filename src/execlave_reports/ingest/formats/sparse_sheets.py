"""Packs the cells of a sheet that is mostly gaps, and notes where each belongs.

Calamine fills the whole rectangle from A1 to the farthest cell, so one stray cell can ask for
all memory. A packed sheet has a key to `Places` in A1, and then its cells in order.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import TypeVar
from uuid import uuid4
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

Cell = TypeVar("Cell")
# Top row and left column from 0, then the rows and columns that the value is repeated over.
Place = tuple[int, int, int, int]
Places = dict[str, list[Place]]

PACKED_WIDTH = 1024
# No spreadsheet program goes further, and none is given a larger table by repeating cells.
LAST_ROW, LAST_COLUMN, MOST_CELLS = 2**24, 26**3 + 26**2 + 26, 100_000_000

SHEET_DATA = re.compile(rb"<(\w+:|)sheetData\s*>")
COLUMN_NAME = re.compile(rb"""r=["']([A-Za-z]+)\d""")
ROW_NUMBER = re.compile(rb"""row\s[^>]*?\br=["'](\d+)""")
ROW_OR_CELL = re.compile(
    rb"<(?:\w+:)?(?:row\b([^>]*)>|c\b([^>]*?)(?:/>|>(.*?)</(?:\w+:)?c\s*>))", re.DOTALL
)
REFERENCE = re.compile(rb"""\sr=["']([A-Za-z]*)(\d+)["']""")

ODF = {
    prefix: f"urn:oasis:names:tc:opendocument:xmlns:{prefix}:1.0"
    for prefix in ("office", "table", "text", "style")
}
TABLE, OFFICE = f"{{{ODF['table']}}}", f"{{{ODF['office']}}}"
REPEATED_ROWS = re.compile(rb"""number-rows-repeated=["'](\d+)""")
# Empty cells at the end of a row cost nothing.
REPEATED_CELLS = re.compile(
    rb"""number-columns-repeated=["'](\d+)["'](?![^<>]*/>\s*</table:table-row>)"""
)


def packed_xlsx(xml: bytes, places: Places) -> bytes | None:
    """None if this part of the workbook is no sheet, or may stay as it is."""
    start = SHEET_DATA.search(xml)
    if start is None:
        return None
    prefix = start[1]
    height = max(map(int, ROW_NUMBER.findall(xml)), default=xml.count(b"row>"))
    width = max(map(_column, set(COLUMN_NAME.findall(xml))), default=1)
    if not _is_sparse(height * width, xml.count(b"</%sc>" % prefix)):
        return None
    end = xml.rindex(b"</%ssheetData" % prefix)
    found = list(_xlsx_cells(xml[start.end() : end], prefix))
    key = _note([place for place, _ in found], places).encode()
    first = b'<%sc t="str"><%sv>%s</%sv></%sc>' % (prefix, prefix, key, prefix, prefix)
    rows = [[first], *_in_rows([cell for _, cell in found])]
    data = b"".join(b"<%srow>%s</%srow>" % (prefix, b"".join(row), prefix) for row in rows)
    return xml[: start.end()] + data + xml[end:]


def packed_ods(xml: bytes, places: Places) -> bytes | None:
    """None if the sheets may stay as they are."""
    if not any(map(_is_sparse_ods, xml.split(b"</table:table>"))):
        return None
    document = ElementTree.fromstring(xml)
    for table in document.iterfind(f"*/{OFFICE}spreadsheet/{TABLE}table"):
        found = list(_ods_cells(table))
        key = _note([place for place, _ in found], places)
        value = {f"{OFFICE}value-type": "string", f"{OFFICE}string-value": key}
        del table[:]
        for row in [[Element(f"{TABLE}table-cell", value)], *_in_rows([c for _, c in found])]:
            SubElement(table, f"{TABLE}table-row").extend(row)
    for prefix, uri in ODF.items():  # calamine knows an element by its prefix
        ElementTree.register_namespace(prefix, uri)
    return bytes(ElementTree.tostring(document, "utf-8"))


def _xlsx_cells(data: bytes, prefix: bytes) -> Iterator[tuple[Place, bytes]]:
    row = column = 0
    for match in ROW_OR_CELL.finditer(data):
        of_row, of_cell, content = match.groups()
        # A row or cell that does not say where it is follows the one before.
        at = REFERENCE.search(of_cell if of_row is None else of_row)
        if of_row is not None:
            row, column = int(at[2]) if at else row + 1, 0
            continue
        row, column = (int(at[2]), _column(at[1])) if at else (row, column + 1)
        if content:
            rest = of_cell.replace(at[0], b"") if at else of_cell
            yield (row - 1, column - 1, 1, 1), b"<%sc%s>%s</%sc>" % (prefix, rest, content, prefix)


def _ods_cells(table: Element) -> Iterator[tuple[Place, Element]]:
    top = 0
    for row in table.iter(f"{TABLE}table-row"):
        left, height = 0, int(row.get(f"{TABLE}number-rows-repeated", 1))
        for cell in row:
            width = int(cell.attrib.pop(f"{TABLE}number-columns-repeated", 1))
            if len(cell) or f"{OFFICE}value-type" in cell.attrib:
                yield (top, left, height, width), cell
            left += width
        top += height


def _is_sparse_ods(table: bytes) -> bool:
    used = table[table.find(b"<table:table-row") : table.rfind(b"</table:table-row>") + 20]
    last_row = used.find(b"</table:table-row>", max(0, used.rfind(b"office:value-type=")))
    used = used[: last_row + 20]
    written, cells = used.count(b"<table:table-row") or 1, used.count(b"office:value-type=")
    height = written + sum(map(int, REPEATED_ROWS.findall(used)))
    width = cells // written + 1 + sum(map(int, set(REPEATED_CELLS.findall(used))))
    return _is_sparse(height * width, cells)


def _is_sparse(area: int, cells: int) -> bool:
    return area > 100_000 + 8 * cells


def _note(found: list[Place], places: Places) -> str:
    if sum(height * width for _, _, height, width in found) > MOST_CELLS or not all(
        0 <= top < top + height <= LAST_ROW and 0 <= left < left + width <= LAST_COLUMN
        for top, left, height, width in found
    ):
        raise ValueError("a sheet is larger than any spreadsheet program holds")
    key = f"packed-{uuid4()}"
    places[key] = found
    return key


def _in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    return [cells[n : n + PACKED_WIDTH] for n in range(0, len(cells), PACKED_WIDTH)]


@cache
def _column(name: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("@"), name.upper(), 0)
