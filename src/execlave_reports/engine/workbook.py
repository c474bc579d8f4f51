"""Writes rows as an xlsx workbook."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from execlave_reports.atomic import scratch

CELL_LENGTH = 32_767  # in UTF-16 units


def write_workbook(
    path: Path, names: Sequence[str], rows: Sequence[Sequence[object]], notes: Mapping[str, object]
) -> None:
    from xlsxwriter import Workbook

    options = {"nan_inf_to_errors": True, "default_date_format": "yyyy-mm-dd hh:mm:ss"}
    sheets: dict[str, list[Sequence[object]]] = {"Rows": [names, *rows], "About": [*notes.items()]}
    with (
        scratch.folder() as folder,
        Workbook(path, options | {"constant_memory": True, "tmpdir": folder}) as book,
    ):
        for title, lines in ((title, lines) for title, lines in sheets.items() if lines):
            sheet = book.add_worksheet(title)
            sheet.add_write_handler(str, _write_text)
            sheet.set_column(0, len(lines[0]) - 1, 24)
            for number, line in enumerate(lines):
                style = book.add_format({"bold": True}) if line is names else None
                for column, value in enumerate(line):
                    sheet.write(number, column, value, style)
        book.worksheets()[0].freeze_panes(1, 1)
        book.worksheets()[0].autofilter(0, 0, len(rows), len(names) - 1)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> Any:
    """Left to itself, the library turns text into formulas, links and markup."""
    if text.startswith("<r>") and text.endswith("</r>"):
        text = _fitted(text)
        return sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    return sheet.write_string(row, column, _fitted(text), style)


def _fitted(text: str) -> str:
    """A cell that had to be cut says so."""
    if len(text) <= CELL_LENGTH // 2 or len(units := text.encode("utf-16-le")) <= 2 * CELL_LENGTH:
        return text
    mark = f" [cut from {len(text):,} characters: CSV, JSON and Parquet hold them all]"
    return units[: 2 * (CELL_LENGTH - len(mark))].decode("utf-16-le", "ignore") + mark
