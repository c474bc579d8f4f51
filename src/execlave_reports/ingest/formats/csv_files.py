"""Reads CSV with DuckDB. A file that is not strictly regular is first copied into one that is."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from execlave_reports.engine.database import scratch_file
from execlave_reports.engine.sql import literal
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.cell_rows import Header, find_header, write_regular
from execlave_reports.ingest.limits import MB, RECORD_BYTES
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.sources.discover import SourceFile
from execlave_reports.ingest.sources.unpack import head
from execlave_reports.ingest.table import EMPTY, NotRecordsError, Scan, Table, path_list

SEPARATORS = ",;\t|"
# What databases and spreadsheets write for "no value".
NO_VALUE = ("", "null", "NULL", "N/A", "n/a", "#N/A", "\\N")
USUAL_ROW_BYTES = 2 * MB
TIDIED = "tidied"
# Searched backwards, it finds what precedes a quote. One in mid-cell (5" disk) opens nothing.
LONE_QUOTE = re.compile(rb'(?<!")"(?:"")*([^"])')


def open_csv(file: SourceFile, path: Path, names: Names, scratch: Path) -> Table:
    start = head(path, 256 * 1024).decode(errors="replace")
    found: list[tuple[Header, str]] = []
    for separator in sorted(SEPARATORS, key=start.partition("\n")[0].count, reverse=True):
        with suppress(csv.Error):
            lines = (line[0] for line in re.finditer(r"[^\r\n]*(\r\n?|\n|$)", start))
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            if header := find_header(rows, names, file.kind):
                found.append((header, separator))
                if header.rank[0]:
                    break
    if not found:
        raise NotRecordsError(f"{file.path} has no header row. Export it again.")
    header, separator = max(found, key=lambda candidate: candidate[0].rank)
    table = Table(file, path, scan_csv, header.columns, (separator, header.columns), kind=file.kind)
    table.first_row, table.is_regional = header.row + 1, separator != ","
    table.tidy = lambda: _tidy(table, header, separator, scratch)
    if not header.match.missing and (
        header.row > 1
        or f'{separator} "' in start
        or "\n" not in start  # old Mac line ends, among which blank lines would go unseen
        or _has_skipped_line(path)
    ):
        table.tidy()
    return table


def use_regular_copy(table: Table, copy: Path, longest: int) -> None:
    table.path, table.layout, table.tidy = copy, (TIDIED, table.columns), None
    table.longest_row = 4 * longest  # characters, of up to four bytes


def scan_csv(tables: Sequence[Table]) -> Scan:
    separator, columns = str(tables[0].layout[0]), tables[0].columns
    cells: dict[str, list[str]] = {}
    for number, column in enumerate(columns):
        cells.setdefault(column, []).append(f"c{number}")
    own = [f"c{number}" for number in range(len(columns))]
    declared = [*own, "row_problem"] if separator == TIDIED else own
    longest = max(USUAL_ROW_BYTES, *(table.longest_row + 16 for table in tables))
    source = (
        f"(select file_index, * from read_csv({path_list(tables)}, auto_detect = false, "
        f"header = true, delim = {literal(',' if separator == TIDIED else separator)}, "
        "quote = '\"', escape = '\"', compression = 'none', strict_mode = true, "
        f"max_line_size = {longest}, buffer_size = {max(2 * longest, 16 * MB)}, "
        f"nullstr = [{', '.join(map(literal, NO_VALUE))}], "
        f"columns = {dict.fromkeys(declared, 'varchar')}))"
    )
    # Joining files end to end repeats their header.
    named = [f"c{number} = {literal(column)}" for number, column in enumerate(columns) if column]
    named = named[1:] if len(named) > 2 else named  # the first may follow a byte-order mark
    problem = (
        f"case when {' and '.join(named)} then '{EMPTY}' "
        "when ascii(c0) between 33 and 126 then null "
        f"when trimmed(concat({', '.join(own)})) is null then '{EMPTY}' end"
    )
    return Scan(
        source, cells, f"coalesce(row_problem, {problem})" if separator == TIDIED else problem
    )


def _has_skipped_line(path: Path) -> bool:
    """DuckDB silently skips blank lines outside quotes, and a last line longer than its buffer."""
    quotes = 0
    with path.open("rb") as stream:
        while chunk := stream.read(MB) + stream.readline(MB):
            if not chunk.endswith(b"\n") and stream.peek(1):
                return True
            chunk, counted = b"\n" + (chunk if stream.peek(1) else chunk.rstrip()), 0
            for blank in re.finditer(rb"\n(?=\r?\n)", chunk):
                before, counted = chunk[counted : blank.end()], blank.end()
                quotes += before.count(b'"')
                opener = LONE_QUOTE.search(before[::-1])
                if quotes % 2 == 0 or (opener and opener[1] not in b",;\t|\n"):
                    return True
            quotes += chunk.count(b'"', counted)
    return False


def _tidy(table: Table, header: Header, separator: str, scratch: Path) -> None:
    with table.path.open("rb") as stream:
        stream.seek(-1, 2)
        is_cut = stream.read() not in b"\r\n"
    copy = scratch_file(scratch)
    rows = islice(_rows(table, separator, header.row), header.row, None)
    use_regular_copy(table, copy, write_regular(rows, header, copy, is_cut))


def _rows(table: Table, separator: str, lenient_rows: int) -> Iterator[list[str]]:
    csv.field_size_limit(RECORD_BYTES)
    with table.path.open(encoding="utf-8", errors="surrogateescape", newline="") as stream:
        row = 0
        try:
            for is_strict, count in ((False, lenient_rows), (True, None)):
                reader = csv.reader(
                    stream, delimiter=separator, skipinitialspace=True, strict=is_strict
                )
                for cells in islice(reader, count):
                    row += 1
                    yield cells
        except csv.Error as error:
            cause = (
                f"a cell is larger than {RECORD_BYTES // MB} MB"
                if "limit" in str(error)
                else "a quotation mark is not closed, or stands in the middle of a cell"
            )
            raise ReportsError(
                f"{table.shown}, row {row + 1}: {cause}. The file may be cut off or edited. "
                "Export it again."
            ) from None
