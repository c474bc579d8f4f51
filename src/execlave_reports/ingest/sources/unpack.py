"""Plain UTF-8 copies of compressed files, and of text in another encoding or line end."""

import codecs
import re
import shutil
import zipfile
from functools import partial
from pathlib import Path

from execlave_reports.engine.database import scratch_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.limits import MB, UNPACKED_BYTES, UNPACKED_RATIO
from execlave_reports.ingest.sources.compression import STARTS, unpacked_chunks
from execlave_reports.ingest.table import NotRecordsError

COMPRESSED = tuple(start for starts in STARTS.values() for start in starts)
BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def decompressed(path: Path, scratch: Path) -> Path:
    copy = scratch_file(scratch)
    with path.open("rb") as packed, copy.open("wb") as target:
        chunks = unpacked_chunks(packed)
        while True:
            try:
                chunk = next(chunks, None)
            except Exception:  # each codec has its own
                raise ReportsError(
                    f"{path} is damaged or cut off, and cannot be unpacked. Download it again."
                ) from None
            if chunk is None:
                return copy
            target.write(chunk)
            _check_size(path, target.tell())


def check_archive(path: Path) -> None:
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            _check_size(path, sum(member.file_size for member in archive.infolist()))


def as_utf8(path: Path, shown: Path, encoding: str, scratch: Path) -> Path:
    """A byte-order mark overrules `encoding`."""
    from webencodings import iter_decode

    copy = scratch_file(scratch)
    with path.open("rb") as source, copy.open("wb") as target:
        try:
            texts, _ = iter_decode(iter(partial(source.read, MB), b""), encoding, "surrogateescape")
            target.writelines(text.encode(errors="surrogateescape") for text in texts)
        except (LookupError, UnicodeError):
            raise NotRecordsError(
                f"{shown} cannot be read as {encoding}, or as its byte-order mark says. "
                "Save it as UTF-8."
            ) from None
    return copy


def with_line_feeds(path: Path, scratch: Path) -> Path:
    """JSON Lines whose lines end in a carriage return alone are one long line to every reader."""
    with path.open("rb") as stream:
        first = stream.readline(MB)
    if b"\r" not in first or not re.search(rb"\}[ \t]*\r\s*\{", first):
        return path
    copy = scratch_file(scratch)
    with path.open(encoding="latin-1") as source, copy.open("w", -1, "latin-1", newline="") as out:
        shutil.copyfileobj(source, out, MB)
    return copy


def _check_size(path: Path, unpacked: int) -> None:
    if unpacked > UNPACKED_BYTES and unpacked > UNPACKED_RATIO * path.stat().st_size:
        raise ReportsError(
            f"{path} unpacks to more than {UNPACKED_BYTES // MB:,} MB and {UNPACKED_RATIO} times "
            "its size, which no export does. If it is one, unpack it yourself."
        )
