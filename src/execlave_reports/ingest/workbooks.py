"""Reads each sheet of a workbook that holds records."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from execlave_reports.ingest.cell_rows import find_header, write_regular
from execlave_reports.ingest.csv_files import scan_csv, use_regular_copy
from execlave_reports.ingest.discover import SourceFile
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.table import NotRecordsError, Table
from execlave_reports.ingest.unpack import check_archive
from execlave_reports.warehouse.database import scratch_file


def open_workbook(file: SourceFile, path: Path, names: Names, scratch: Path) -> list[Table]:
    sheets = _sheets(file, path)
    headers = {
        name: header
        for name, rows in sheets.items()
        if (header := find_header(_texts(rows), names, file.kind))
    }
    if not headers:
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    # A sheet of notes may stand beside the records. One that looks like records must be read.
    likely = {n: h for n, h in headers.items() if h.match.is_suggested and len(h.match.known) > 1}
    tables = []
    for name, header in (likely or headers).items():
        table = Table(file, path, scan_csv, header.columns, kind=file.kind)
        table.first_row, table.part = header.row + 1, name if len(sheets) > 1 else ""
        copy = scratch_file(scratch)
        rows = islice(_texts(sheets[name]), header.row, None)
        use_regular_copy(table, copy, write_regular(rows, header, copy, is_cut=False))
        tables.append(table)
    return tables


def _sheets(file: SourceFile, path: Path) -> dict[str, list[list[Any]]]:
    from zipfile import BadZipFile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        check_archive(path)
        with path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
            return {
                name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
    except (CalamineError, BadZipFile):
        raise NotRecordsError(
            f"{file.path} is not a readable workbook. If it is a zip file, unpack it. "
            "If it has a password, save it without one."
        ) from None


def _texts(rows: list[list[Any]]) -> Iterator[list[str]]:
    return ([_text(cell) for cell in row] for row in rows)


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # Past 15 digits a sheet has rounded the number. This spelling is refused as an id.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    return cell.isoformat() if isinstance(cell, date) else str(cell)
