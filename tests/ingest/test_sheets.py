"""Sheets that are mostly gaps. Filled in, most of these would not fit in any memory."""

import random
import re
from datetime import datetime
from zipfile import ZipFile

import pytest
import xlsxwriter

from execlave_reports.ingest.formats.sheets import read_sheets

NOON = datetime.fromisoformat("2026-09-02T12:00")
VALUES = ["text", "<c> & </c>", 1.5, 0, False, NOON]
FAR = (1_048_575, 16_383)


def xlsx(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for (row, column), value in cells.items():
                if value == "#DIV/0!":
                    sheet.write_formula(row, column, "=1/0", None, value)
                else:
                    sheet.write(row, column, value)
    return path


def edited(path, pattern, replacement):
    with ZipFile(path) as book, ZipFile(path.with_name("edited.xlsx"), "w") as copy:
        for name in book.namelist():
            part = book.read(name)
            copy.writestr(name, re.sub(pattern, replacement, part) if "sheet1" in name else part)
    return path.with_name("edited.xlsx")


def ods(path, *rows):
    """A row is how often it repeats, and its cells: how often each repeats, and its text."""
    text = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string">'
    text += "<text:p>{}</text:p></table:table-cell>"
    gap = '<table:table-cell table:number-columns-repeated="{}"/>'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{height}">'
        + "".join((text if value else gap).format(width, value) for width, value in cells)
        + "</table:table-row>"
        for height, cells in rows
    )
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    with ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return path


def cells_of(path):
    return {
        name: {(r, c): v for r, row in enumerate(rows) if row for c, v in enumerate(row) if v != ""}
        for name, rows in read_sheets(path, path.parent).items()
    }


@pytest.mark.parametrize("seed", range(3))
def test_every_cell_keeps_its_value_and_place(tmp_path, seed):
    rng = random.Random(seed)
    values = [*VALUES, "#DIV/0!"]
    near = {(rng.randrange(90), rng.randrange(30)): rng.choice(values) for _ in range(2000)}
    strays = {(rng.randrange(FAR[0]), rng.randrange(FAR[1])): value for value in values}
    sheets = {"Near": near, "Far": near | strays | {FAR: "corner"}, "Blank": {}}
    assert cells_of(xlsx(tmp_path / "a.xlsx", **sheets)) == sheets


@pytest.mark.parametrize("claimed", [b"A1", b"A1:XFD1048576"])
@pytest.mark.parametrize("last", [(1, 1), FAR])
def test_the_size_that_a_sheet_claims_does_not_matter(tmp_path, claimed, last):
    cells = {(0, 0): "a", last: "b"}
    path = xlsx(tmp_path / "a.xlsx", S=cells)
    assert cells_of(edited(path, rb'(?<=dimension ref=")[^"]+', claimed)) == {"S": cells}


def test_a_cell_with_no_reference_follows_the_one_before(tmp_path):
    cells = {(0, 0): "a", (0, 1): "b", (1, 0): "c", FAR: "d"}
    assert cells_of(edited(xlsx(tmp_path / "a.xlsx", S=cells), rb' r="[AB]?[12]"', b"")) == {
        "S": cells
    }


def test_an_empty_row_is_empty_and_a_row_of_zeros_is_not(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", S={(0, 0): 0, (2, 0): "a"})
    assert read_sheets(path, tmp_path) == {"S": [[0], [], ["a"]]}


@pytest.mark.parametrize(("down", "across"), [(2, 2), (1_048_570, 16_383)])
def test_repeated_rows_and_cells_of_an_open_document(tmp_path, down, across):
    rows = [(2, [(2, "a"), (1000, "")]), (down, [(1024, "")]), (1, [(across, ""), (1, "b")])]
    table = dict.fromkeys([(0, 0), (0, 1), (1, 0), (1, 1)], "a")
    assert cells_of(ods(tmp_path / "a.ods", *rows)) == {"S": table | {(2 + down, across): "b"}}


def test_a_value_repeated_over_a_whole_sheet_is_refused(tmp_path):
    with pytest.raises(ValueError, match="larger"):
        read_sheets(ods(tmp_path / "a.ods", (1_048_576, [(16_384, "a")])), tmp_path)


def test_what_is_no_workbook_is_refused(tmp_path):
    path = xlsx(tmp_path / "a.xlsx", S={(0, 0): "a"})
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(ValueError, match="workbook"):
        read_sheets(path, tmp_path)
