"""Reads a sample's file back, after an auditor has worked in it."""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from execlave_reports.atomic import scratch
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.sheets import MostlyGapsError, read_sheets
from execlave_reports.ingest.signs import SEPARATORS
from execlave_reports.ingest.sources.unpack import check_archive
from execlave_reports.kinds import name_key

Rows = list[list[str]]
RESULT, COMMENT, DRAW, SIZE = "result", "comment", "drawsha256", "Sample size"
OWN_COLUMNS = {"id", RESULT, COMMENT, DRAW}
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class Sheet:
    place: str
    header: list[str]  # by `name_key`
    rows: dict[int, list[str]]  # below the header, by the number that a spreadsheet shows

    def cell(self, number: int, column: str) -> str:
        return dict(zip(self.header, self.rows[number], strict=False)).get(column, "")


@dataclass(frozen=True)
class Workpaper:
    sheets: list[Sheet]
    drawn: str | None  # how many records a workbook says that it was given


def read_workpaper(path: Path) -> Workpaper:
    tables = _tables(path)
    sheets = [
        _sheet(f"{path} [{name}]" if len(tables) > 1 else str(path), rows)
        for name, rows in tables.items()
        if _likeness(rows)
    ]
    sizes = (row[1] for row in tables.get("About", ()) if row[1:] and row[0] == SIZE)
    return Workpaper(sheets, next(sizes, None))


def check_no_work_is_lost(out: Path) -> None:
    """A column that was added after the drawn ones is the auditor's work, whatever its name."""
    if not out.is_file() or not out.stat().st_size:
        return
    try:
        sheets = read_workpaper(out).sheets
    except ReportsError:
        raise ReportsError(
            f"{out} cannot be read, and may hold results. Give --out another name."
        ) from None
    for sheet in sheets:
        added = sheet.header.index(DRAW) + 1 if DRAW in sheet.header else len(sheet.header)
        for number, row in sheet.rows.items():
            if any(row[added:]) or sheet.cell(number, RESULT) or sheet.cell(number, COMMENT):
                raise ReportsError(
                    f"{sheet.place}, row {number}, holds a result or a comment, so the file is "
                    "never replaced. Give --out another name."
                )


def _tables(path: Path) -> dict[str, Rows]:
    content = path.read_bytes()
    if content.startswith(WORKBOOK_STARTS):
        return _workbook(path)
    if path.suffix.lower() in (".json", ".parquet"):
        return {"": _frame(path, content)}
    return {"": _csv(path, content)}


def _workbook(path: Path) -> dict[str, Rows]:
    try:
        check_archive(path)
        with scratch.folder() as folder:
            book = read_sheets(path, Path(folder))
    except (ValueError, MostlyGapsError):
        raise ReportsError(
            f"{path} is not a readable workbook. Save it as .xlsx, without a password."
        ) from None
    return {name: [list(map(_text, row)) for row in rows] for name, rows in book.items()}


def _frame(path: Path, content: bytes) -> Rows:
    import polars as pl

    try:
        frame = (pl.read_json if path.suffix.lower() == ".json" else pl.read_parquet)(content)
    except pl.exceptions.PolarsError:
        raise ReportsError(f"{path} cannot be read as a table. Save it as CSV or .xlsx.") from None
    return [frame.columns, *(list(map(_text, row)) for row in frame.rows())]


def _csv(path: Path, content: bytes) -> Rows:
    from webencodings import decode

    text, _ = decode(content, "utf-8")  # a byte-order mark overrules it, and results are ASCII
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))

    def read(separator: str, strict: bool = False) -> Rows:
        lines, rows = io.StringIO(text, newline=""), []
        try:
            for row in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
                rows.append(list(map(_text, row)))
        except csv.Error:
            raise ReportsError(
                f"{path}, row {len(rows) + 1}: a quotation mark is out of place, so rows could "
                "be lost. Remove it, or save the file from a spreadsheet."
            ) from None
        return rows

    return read(max(SEPARATORS, key=lambda separator: _likeness(read(separator))), strict=True)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else re.sub(r"[\u200b\ufeff]", "", str(cell)).strip()


def _own_columns(row: list[str]) -> int:
    found = OWN_COLUMNS.intersection(map(name_key, row))
    return len(found) if found & {RESULT, DRAW} else 0


def _likeness(rows: Rows) -> int:
    return max(map(_own_columns, rows), default=0)


def _sheet(place: str, rows: Rows) -> Sheet:
    """A title may stand above the header, and the header may come again further down."""
    header = max(rows, key=_own_columns)
    start = rows.index(header) + 1
    below = {n: row for n, row in enumerate(rows[start:], start + 1) if any(row) and row != header}
    return Sheet(place, list(map(name_key, header)), below)
