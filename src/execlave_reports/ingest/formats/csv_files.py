"""Reads CSV with DuckDB. A file that is not strictly regular is first copied into one that is."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from execlave_reports.engine.database import Connection, scratch_file
from execlave_reports.engine.sql import literal
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.cell_rows import Header, find_header, write_regular
from execlave_reports.ingest.formats.scans import has_lines, path_list
from execlave_reports.ingest.limits import MB, RECORD_BYTES
from execlave_reports.ingest.names import Match, Names
from execlave_reports.ingest.signs import SEPARATORS
from execlave_reports.ingest.table import EMPTY, File, NotRecordsError, Scan, Table, head

# What databases, spreadsheets and Kibana write for "no value".
NO_VALUE = ("", "null", "NULL", "N/A", "n/a", "#N/A", "\\N", "-", "(empty)")
USUAL_ROW_BYTES = 2 * MB
START_BYTES = MB // 4


def open_csv(file: File, path: Path, names: Names) -> Table:
    start = head(path, START_BYTES).decode(errors="replace")
    found: list[tuple[Header, str]] = []
    for separator in sorted(SEPARATORS, key=start.partition("\n")[0].count, reverse=True):
        with suppress(csv.Error):
            lines = (line[0] for line in re.finditer(r"[^\r\n]*(\r\n?|\n|$)", start))
            rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
            if header := find_header(rows, names, file.kind):
                found.append((header, separator))
                if header.match.is_whole or header.is_wrapper:
                    break
    if not found:
        raise NotRecordsError(f"{file.path} has no header row. Export it again.")
    header, separator = max(found, key=lambda candidate: candidate[0].rank)
    table = Table(file, path, "csv", header.columns, kind=file.kind, separator=separator)
    return replace(table, first_row=header.row + 1)


def needs_tidying(table: Table) -> bool:
    """What DuckDB would misread without a word: a title, spaces before quotes, old line ends."""
    if table.format != "csv" or table.untidied:
        return False
    start = head(table.path, START_BYTES)
    return table.first_row > 2 or f'{table.separator} "'.encode() in start or b"\n" not in start


def was_read_whole(connection: Connection, table: Table, rows: int) -> bool:
    """DuckDB silently skips blank lines, and a last line that is longer than its buffer."""
    if has_lines(table.path, rows + 1):
        return True
    scan = scan_csv([table])
    text = f"concat({', '.join(cell for cells in scan.cells.values() for cell in cells)})"
    in_cells = f"select sum(strlen({text}) - strlen(replace({text}, chr(10), ''))) from "
    [(breaks,)] = connection.execute(in_cells + scan.source).fetchall()
    return bool(breaks) and has_lines(table.path, rows + 1 + breaks)


def tidy_csv(table: Table, match: Match, scratch: Path) -> Table:
    with table.path.open("rb") as stream:
        stream.seek(-1, 2)
        is_cut = stream.read() not in b"\r\n"
    header = Header(table.first_row - 1, table.columns, match)
    return regular_copy(table, islice(cell_rows(table), header.row, None), header, scratch, is_cut)


def regular_copy(
    table: Table, rows: Iterator[list[str]], header: Header, scratch: Path, is_cut: bool = False
) -> Table:
    copy = scratch_file(scratch)
    longest = 4 * write_regular(rows, header, copy, is_cut)  # characters, of up to four bytes
    return replace(table, path=copy, untidied=table.path, longest_row=longest)


def scan_csv(tables: Sequence[Table]) -> Scan:
    is_tidied, columns = tables[0].untidied is not None, tables[0].columns
    cells: dict[str, list[str]] = {}
    for number, column in enumerate(columns):
        cells.setdefault(column, []).append(f"c{number}")
    own = [f"c{number}" for number in range(len(columns))]
    declared = [*own, "row_problem"] if is_tidied else own
    longest = max(USUAL_ROW_BYTES, *(table.longest_row + 16 for table in tables))
    source = (
        f"(select file_index, * from read_csv({path_list(tables)}, auto_detect = false, "
        f"header = true, delim = {literal(',' if is_tidied else tables[0].separator)}, "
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
    return Scan(source, cells, f"coalesce(row_problem, {problem})" if is_tidied else problem)


def cell_rows(table: Table) -> Iterator[list[str]]:
    """From the first line on. A title above the header may break the rules of quoting."""
    is_tidied = table.untidied is not None
    separator, lenient_rows = (",", 0) if is_tidied else (table.separator, table.first_row - 1)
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
            raise ReportsError(f"{table.shown}, row {row + 1}: {_cause(table, error)}") from None


def _cause(table: Table, error: csv.Error) -> str:
    if "limit" in str(error):
        return f"a cell is larger than {RECORD_BYTES // MB} MB. Export it without its prompts."
    if re.search(rb'\\"[^",\r\n]', head(table.path, MB)):
        return (
            "quotation marks are escaped with a backslash, as Spark writes them, and CSV doubles "
            "them. Export it as Parquet or JSON, or with the option escape='\"'."
        )
    return (
        "a quotation mark is not closed, or stands in the middle of a cell. The file may be cut "
        "off or edited. Export it again."
    )
