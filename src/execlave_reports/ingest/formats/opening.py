"""Opens a file as one or more tables, by what it holds and not by its name."""

import re
from pathlib import Path

from execlave_reports.engine.database import Connection
from execlave_reports.ingest.formats.csv_files import open_csv
from execlave_reports.ingest.formats.json_documents import is_json_lines, split_document
from execlave_reports.ingest.formats.json_lines import scan_json
from execlave_reports.ingest.formats.parquet_files import open_parquet
from execlave_reports.ingest.formats.workbooks import open_workbook
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.sources import unpack
from execlave_reports.ingest.sources.discover import SourceFile
from execlave_reports.ingest.table import NotRecordsError, Table
from execlave_reports.kinds import kinds, name_key

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
JSON = re.compile(rb"\s*(\{|\[\s*([\[\]{]|$))")


def open_tables(
    file: SourceFile, names: Names, encoding: str, connection: Connection, scratch: Path
) -> list[Table]:
    path, start = file.path, unpack.head(file.path)
    if start.startswith(unpack.COMPRESSED):
        path = unpack.decompressed(path, scratch)
        start = unpack.head(path)
    if start[257:263] in (b"ustar\0", b"ustar ") and b"\0" in start[:257]:
        raise NotRecordsError(f"{file.path} is a tar archive. Unpack it, and give the folder.")
    if start.startswith(b"PAR1"):
        return [open_parquet(file, path, connection)]
    if start.startswith(WORKBOOKS):
        return open_workbook(file, path, names, scratch)
    if start.startswith(unpack.BYTE_ORDER_MARKS) or not (encoding == "utf-8" or JSON.match(start)):
        path = unpack.as_utf8(path, file.path, encoding, scratch)
        start = unpack.head(path)
    if not start.strip():
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    if b"\0" in start[:16]:
        raise NotRecordsError(
            f"{file.path} is not UTF-8 text, a workbook or Parquet. Save it as one of these."
        )
    if JSON.match(start) or file.path.suffix.lower() in (".json", ".jsonl", ".ndjson"):
        return _open_json(file, unpack.with_line_feeds(path, scratch), names, scratch)
    return [open_csv(file, path, names, scratch)]


def _open_json(file: SourceFile, path: Path, names: Names, scratch: Path) -> list[Table]:
    if is_json_lines(path, names):
        return [Table(file, path, scan_json, kind=file.kind)]
    parts = split_document(path, file.path, names, scratch)
    by_key = {name_key(kind): kind for kind in kinds()}
    return [
        Table(
            file,
            part.path,
            scan_json,
            part=part.list_name if len(parts) > 1 else "",
            kind=by_key.get(name_key(part.list_name), file.kind),
            declared_total=part.declared_total,
            unread_parts=part.unread_lists,
        )
        for part in parts
    ]
