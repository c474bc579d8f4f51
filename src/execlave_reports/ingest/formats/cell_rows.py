"""Rows of cells, from CSV or a sheet: finding the header, and writing a regular copy."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from execlave_reports.ingest.names import Match, Names
from execlave_reports.ingest.table import EMPTY

TITLE_ROWS = 50


class Header(NamedTuple):
    row: int
    columns: tuple[str, ...]
    match: Match
    is_wrapper: bool = False

    @property
    def rank(self) -> tuple[bool, int]:
        return self.match.is_whole, len(self.match.known)


def find_header(rows: Iterable[Sequence[str]], names: Names, kind: str | None) -> Header | None:
    """The first row that names a whole kind, else the one that comes closest."""
    best = None
    for row, cells in zip(range(1, TITLE_ROWS + 1), rows, strict=False):
        columns = tuple(cell.strip() for cell in cells)
        match = next(m for m in names.matches(columns) if kind in (None, m.kind.name))
        header = Header(row, columns, match, names.is_wrapper(columns))
        if header.is_wrapper:
            return header
        if any(columns) and (best is None or header.rank > best.rank):
            best = header
        if header.rank[0] and len(match.known) > 1:
            break
    return best


def write_regular(rows: Iterator[Sequence[str]], header: Header, copy: Path, is_cut: bool) -> int:
    """Writes the rows under the header, each with a last cell for its problem.

    `is_cut` says that the file ends without a line break. Returns the longest row's length.
    """
    width = len(header.columns)
    is_known = [column in header.match.read or header.is_wrapper for column in header.columns]
    longest = 0
    with copy.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow([""] * (width + 1))
        cells = next(rows, None)
        while cells is not None:
            following = next(rows, None)
            # Other columns may hold prompts. All that matters of them is whether they are empty.
            kept = [
                c if known else "x" * bool(c.strip())
                for c, known in zip(cells, is_known, strict=False)
            ]
            is_header = tuple(cell.strip('\ufeff" ') for cell in cells) == header.columns
            problem = (
                EMPTY if is_header else _problem(cells, kept, width, is_cut and following is None)
            )
            row = [""] * width if problem else kept + [""] * (width - len(kept))
            longest = max(longest, writer.writerow([*row, problem]))
            cells = following
    return longest


def _problem(cells: Sequence[str], kept: list[str], width: int, may_be_cut: bool) -> str:
    if any(cell.strip() for cell in cells[width:]):
        return "extra_cells"
    text = "".join(kept)
    if text.strip() in ("", "```"):  # or the end of a code block that the table was copied from
        return EMPTY
    if may_be_cut and len(cells) < width:
        return "cut_off"
    try:
        text.encode()
    except UnicodeEncodeError:
        return "not_text"
    return ""
