"""Opens a file as one or more tables, by what it holds and not by its name."""

import codecs
import shutil
from pathlib import Path

from execlave_reports.ingest.discover import SourceFile
from execlave_reports.ingest.json_documents import is_json_lines, split_document
from execlave_reports.ingest.json_lines import scan_json
from execlave_reports.ingest.table import NotRecordsError, Table
from execlave_reports.kinds import kinds, name_key
from execlave_reports.warehouse.database import scratch_file


def open_tables(file: SourceFile, scratch: Path) -> list[Table]:
    path = file.path
    with path.open("rb") as stream:
        if stream.read(3) == codecs.BOM_UTF8:
            path = scratch_file(scratch)
            with path.open("wb") as copy:
                shutil.copyfileobj(stream, copy)
    with path.open("rb") as stream:
        head = stream.read(4096).lstrip()
    if not head:
        raise NotRecordsError(f"{file.path} is empty, as a failed export is. Export it again.")
    if head[:1] not in b"[{":
        raise NotRecordsError(f"{file.path} is not JSON. Export it as JSON or JSON Lines.")
    if is_json_lines(path):
        return [Table(file, path, scan_json, kind=file.kind)]
    parts = split_document(path, file.path, scratch)
    by_key = {name_key(kind): kind for kind in kinds()}
    return [
        Table(
            file,
            part.path,
            scan_json,
            part=part.list_name if len(parts) > 1 else "",
            kind=by_key.get(name_key(part.list_name), file.kind),
            declared_total=part.declared_total,
        )
        for part in parts
    ]
