"""The first step: a file becomes tables, or an entry that says why it does not."""

import re
from collections.abc import Sequence
from pathlib import Path

from execlave_reports.ingest import signs
from execlave_reports.ingest.formats.opening import JSON, is_binary, is_json, open_tables
from execlave_reports.ingest.formats.protobuf import refuse_protobuf
from execlave_reports.ingest.ledger import IGNORED, Entry, is_ignored, passed_over, refused
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.sources import unpack
from execlave_reports.ingest.stage.reading import Bench
from execlave_reports.ingest.table import File, NotRecordsError, Table, head

SPARK_PART = re.compile(r"part-([rm]-)?\d{5}.*")
HIDDEN = re.compile(r"(^|/)\.(?!proofledger/)[^/]*/")


def open_file(file: File, bench: Bench) -> Sequence[Table | Entry]:
    is_hidden = HIDDEN.search(file.name)
    if is_ignored(file.name, "", bench.settings.input.ignore) or is_hidden:
        reason = "in a hidden folder" if is_hidden else IGNORED
        return [passed_over(file, reason, holds_rows=_may_hold_rows(file, bench.names))]
    path, scratch = file.path, bench.database.scratch
    try:
        path = unpack.decompressed(path, scratch) if _is_packed(path) else path
        if SPARK_PART.fullmatch(file.path.name) and not path.stat().st_size:
            return [passed_over(file, "an empty part")]
        refuse_protobuf(file, head(path, 2**16))
        if is_binary(head(path)):
            unpack.check_archive(path)
        else:
            path = _as_text(file, path, bench.settings.input.encoding, scratch)
        return open_tables(file, path, bench.names, bench.connection, scratch)
    except NotRecordsError as error:
        return [_unread(file, path, str(error), bench.names)]


def _is_packed(path: Path) -> bool:
    return head(path).startswith(unpack.COMPRESSED)


def _as_text(file: File, path: Path, encoding: str, scratch: Path) -> Path:
    start = head(path)
    if start.startswith(unpack.BYTE_ORDER_MARKS) or not (encoding == "utf-8" or JSON.match(start)):
        path = unpack.as_utf8(path, file.path, encoding, scratch)
    return unpack.with_line_feeds(path, scratch) if is_json(file, head(path)) else path


def _unread(file: File, path: Path, message: str, names: Names) -> Entry:
    """A file with a data suffix that cannot even be opened may hold anything."""
    cause = signs.hidden_records(path, names)
    if cause and "before the JSON" in cause:
        return refused(file, f"{file.path}: it seems to hold {cause}.")
    if cause or file.must_be_read or file.has_data_suffix:
        return refused(file, message)
    return passed_over(file, "not a table", message=message)


def _may_hold_rows(file: File, names: Names) -> bool:
    """Without opening it, as it may be ignored for being huge or damaged."""
    start = head(file.path)
    if (file.has_data_suffix and start.strip()) or _is_packed(file.path) or start[:4] == b"PAR1":
        return True
    return signs.holds_rows(file.path, False) or bool(signs.hidden_records(file.path, names))
