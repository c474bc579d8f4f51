"""Reads each sheet of a workbook that holds records."""

import re
import zlib
from collections.abc import Collection, Iterator
from datetime import date
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from execlave_reports.engine.database import scratch_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.cell_rows import Header, find_header, write_regular
from execlave_reports.ingest.formats.csv_files import scan_csv, use_regular_copy
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.sources.discover import SourceFile
from execlave_reports.ingest.sources.unpack import check_archive
from execlave_reports.ingest.table import NotRecordsError, Table
from execlave_reports.kinds import name_key

ERROR_CELL = re.compile(rb"""(<(?:\w+:)?c [^<>]*\bt=["'])e\b""")


def open_workbook(file: SourceFile, path: Path, names: Names, scratch: Path) -> list[Table]:
    sheets = _sheets(file, path, scratch)
    headers = {
        name: header
        for name, rows in sheets.items()
        if (header := find_header(_texts(rows), names, file.kind))
    }
    if not headers:
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    # A sheet of notes may stand beside the records. One that looks like records must be read.
    likely = {n: h for n, h in headers.items() if h.match.is_suggested and len(h.match.known) > 1}
    for name in (name for name in headers if name not in likely):
        if any(_continues(sheets[name], sheets[n][h.row :]) for n, h in likely.items()):
            raise ReportsError(
                f"{file.path} [{name}], row 1: the sheet seems to hold records, but has no "
                "header row. Copy the header into it, or remove the sheet."
            )
    tables, chosen = [], likely or headers
    unread = tuple(name for name in sheets if name not in chosen and sheets[name])
    for name, header in chosen.items():
        table = Table(file, path, scan_csv, header.columns, kind=file.kind, unread_parts=unread)
        table.first_row, table.part = header.row + 1, name if len(sheets) > 1 else ""
        copy = scratch_file(scratch)
        rows = _texts(sheets[name][header.row :], _amount_columns(header, names))
        use_regular_copy(table, copy, write_regular(rows, header, copy, is_cut=False))
        tables.append(table)
    return tables


def _sheets(file: SourceFile, path: Path, scratch: Path) -> dict[str, list[list[Any]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_archive(path)
        with _with_errors_as_text(path, scratch).open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
            return {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in book.sheet_names
            }
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError):
        raise NotRecordsError(
            f"{file.path} is not a readable workbook. If it is a zip file, unpack it. "
            "If it has a password, save it without one."
        ) from None


def _with_errors_as_text(path: Path, scratch: Path) -> Path:
    """Calamine reads #REF! as an empty cell. As text it is refused, as it is in CSV."""
    if not is_zipfile(path):
        return path
    with ZipFile(path) as book:
        sheets = (book.read(name) for name in book.namelist() if "worksheets/" in name)
        if not any(b't="e"' in sheet or b"t='e'" in sheet for sheet in sheets):
            return path
        copy = scratch_file(scratch)
        with ZipFile(copy, "w") as target:
            for name in book.namelist():
                target.writestr(name, ERROR_CELL.sub(rb"\1str", book.read(name)))
    return copy


def _continues(rows: list[list[Any]], records: list[list[Any]]) -> bool:
    """Whether a sheet looks like more rows of another: a table that starts with its values."""
    if len(rows[0]) < 3:
        return False
    words = {(n, cell) for row in records for n, cell in enumerate(row) if isinstance(cell, str)}
    return any(cell and (n, cell) in words for n, cell in enumerate(rows[0]))


def _amount_columns(header: Header, names: Names) -> set[int]:
    kind = header.match.kind
    amounts = {name_key(field.path) for field in kind.fields.values() if field.type == "amount"}
    return {n for n, column in enumerate(header.columns) if names.key(kind, column) in amounts}


def _texts(rows: list[list[Any]], amounts: Collection[int] = ()) -> Iterator[list[str]]:
    return ([_text(cell, n in amounts) for n, cell in enumerate(row)] for row in rows)


def _text(cell: object, is_amount: bool) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # Past 15 digits a sheet has rounded the number. This spelling is refused as an id.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    if is_amount and isinstance(cell, float) and str(cell)[-4:-3] == ".":
        return f"{cell}0"  # a stored 1.234 must not pass for a thousand, as a typed one may
    return cell.isoformat() if isinstance(cell, date) else str(cell)
