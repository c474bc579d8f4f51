"""Opens a file as one or more tables, by what it holds and not by its name."""

import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from execlave_reports.engine.database import Connection
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.csv_files import open_csv
from execlave_reports.ingest.formats.json_documents import open_json
from execlave_reports.ingest.formats.parquet_files import open_parquet
from execlave_reports.ingest.formats.workbooks import open_workbook
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.table import File, NotRecordsError, Table, head

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
JSON = re.compile(rb'\s*(\{|\[\s*([\[\]{]|"\{|$)|"\[?\{\\")')
OTHER_TABLES = {
    b"Obj\x01": "an Avro",
    b"ARROW1": "an Arrow",
    b"SQLite format 3\0": "an SQLite",
    b"7z\xbc\xaf": "a 7z",
    b"Rar!\x1a": "a RAR",
    b"\x04\x22\x4d\x18": "an LZ4",
}


def is_binary(start: bytes) -> bool:
    return start.startswith((b"PAR1", *WORKBOOKS, *OTHER_TABLES)) or _is_tar(start)


def is_json(file: File, start: bytes) -> bool:
    return bool(JSON.match(start)) or file.path.suffix.lower() in (".json", ".jsonl", ".ndjson")


def open_tables(
    file: File, path: Path, names: Names, connection: Connection, scratch: Path
) -> Sequence[Table | Entry]:
    """`path` is the file unpacked, and in UTF-8 if it is text."""
    start = head(path)
    if _is_tar(start) or (start.startswith(WORKBOOKS[0]) and _is_plain_zip(path)):
        form = "tar" if _is_tar(start) else "zip"
        raise ReportsError(f"{file.path} is a {form} archive. Unpack it, and give the folder.")
    for sign, form in OTHER_TABLES.items():
        if start.startswith(sign):
            raise ReportsError(
                f"{file.path} is {form} file. Give its rows as CSV, JSON or Parquet."
            )
    if start.startswith(b"PAR1"):
        return [open_parquet(file, path, connection)]
    if start.startswith(WORKBOOKS):
        return open_workbook(file, path, names, scratch)
    if not start.strip() and not head(path, 2**20).strip():
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    if b"\0" in start[:16]:
        raise NotRecordsError(
            f"{file.path} is not UTF-8 text, a workbook or Parquet. Save it as one of these."
        )
    return (
        open_json(file, path, names, scratch)
        if is_json(file, start)
        else [open_csv(file, path, names)]
    )


def _is_tar(start: bytes) -> bool:
    return start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]


def _is_plain_zip(path: Path) -> bool:
    """Workbooks and other office documents are zip files too."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
    except zipfile.BadZipFile:
        return False
    return not any(name.startswith(("[Content_Types]", "mimetype", "xl/")) for name in names)
