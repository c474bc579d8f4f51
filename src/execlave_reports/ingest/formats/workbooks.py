"""Opens each sheet of a workbook as a table."""

from collections.abc import Collection, Iterator
from datetime import date
from pathlib import Path

from execlave_reports.ingest.formats.cell_rows import Header, find_header
from execlave_reports.ingest.formats.csv_files import regular_copy
from execlave_reports.ingest.formats.sheets import MostlyGapsError, Rows, read_sheets
from execlave_reports.ingest.ledger import Entry, refused
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.table import File, NotRecordsError, Table, with_part
from execlave_reports.kinds import name_key


def open_workbook(file: File, path: Path, names: Names, scratch: Path) -> list[Table | Entry]:
    try:
        book = read_sheets(path, scratch)
    except MostlyGapsError:
        raise NotRecordsError(
            f"{file.path} has a sheet with a stray cell far from the others. Save it as .xlsx."
        ) from None
    except ValueError:
        raise NotRecordsError(
            f"{file.path} is not a readable workbook. If it is a zip file, unpack it. "
            "If it has a password, save it without one."
        ) from None
    sheets = {name: _without_empty_columns(rows) for name, rows in book.items() if any(rows)}
    if not sheets:
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    headers = {name: _header(rows, names, file.kind) for name, rows in sheets.items()}
    records = {n: sheets[n][h.row :] for n, h in headers.items() if h.match.is_whole}
    opened: list[Table | Entry] = []
    for name, header in headers.items():
        part = name if len(book) > 1 else ""
        if name not in records and any(_continues(sheets[name], rows) for rows in records.values()):
            message = (
                f"{with_part(file.path, part)}, row 1: the sheet seems to hold records, but has "
                "no header row. Copy the header into it, or remove the sheet."
            )
            opened.append(refused(file, message, part))
            continue
        # A named kind is that of the sheets with records, not of the notes beside them.
        kind = file.kind if name in records or not records else None
        table = Table(file, path, "csv", header.columns, part, kind, first_row=header.row + 1)
        rows = _texts(sheets[name][header.row :], _amount_columns(header, names))
        opened.append(regular_copy(table, rows, header, scratch))
    return opened


def _without_empty_columns(rows: Rows) -> Rows:
    """So that one stray cell far to the right makes the table one column wider."""
    width = max(map(len, rows))
    if all(len(row) in (0, width) for row in rows) and width < 256:
        return rows
    used = sorted({n for row in rows for n, cell in enumerate(row) if cell != ""})
    return [[row[n] if n < len(row) else "" for n in used] if row else row for row in rows]


def _header(rows: Rows, names: Names, kind: str | None) -> Header:
    """It is looked for from the first row that is not empty."""
    start = next(number for number, row in enumerate(rows) if row)
    header = find_header(_texts(rows[start:]), names, kind) or Header(
        1, ("",), names.matches(())[0]
    )
    return header._replace(row=start + header.row)


def _continues(rows: Rows, records: Rows) -> bool:
    """Whether a sheet looks like more rows of another: a table that starts with its values."""
    if len(rows[0]) < 3:
        return False
    words = {(n, cell) for row in records for n, cell in enumerate(row) if isinstance(cell, str)}
    return any(cell and (n, cell) in words for n, cell in enumerate(rows[0]))


def _amount_columns(header: Header, names: Names) -> set[int]:
    kind = header.match.kind
    amounts = {name_key(field.path) for field in kind.fields.values() if field.type == "amount"}
    return {n for n, column in enumerate(header.columns) if names.key(kind, column) in amounts}


def _texts(rows: Rows, amounts: Collection[int] = ()) -> Iterator[list[str]]:
    return ([_text(cell, n in amounts) for n, cell in enumerate(row)] for row in rows)


def _text(cell: object, is_amount: bool) -> str:
    if isinstance(cell, float) and cell.is_integer():
        # Past 15 digits a sheet has rounded the number. This spelling is refused as an id.
        return str(int(cell)) if abs(cell) < 1e15 else f"{cell:.14E}"
    if is_amount and isinstance(cell, float) and str(cell)[-4:-3] == ".":
        return f"{cell}0"  # a stored 1.234 must not pass for a thousand, as a typed one may
    return cell.isoformat() if isinstance(cell, date) else str(cell)
