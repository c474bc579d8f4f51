"""Splits JSON arrays and API pages into JSON Lines, keeping each record's exact text."""

import mmap
import re
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Raw

from execlave_reports.engine.database import scratch_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.api_pages import (
    declared_total,
    is_list_name,
    members_of,
    other_lists,
    record_lists,
)
from execlave_reports.ingest.limits import MB, NESTING, RECORD_BYTES
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.table import NotRecordsError

ONE_LINE = bytes.maketrans(b"\r\n\0", b"  \n")
# The splitter refuses half a surrogate pair, so surrogates pass through it in disguise.
DISGUISES = ((b"\\ud", "\\t\ufdd0".encode()), (b"\\uD", "\\t\ufdd1".encode()))

_values = msgspec.json.Decoder(Raw).decode_lines
_arrays = msgspec.json.Decoder(list[Raw]).decode_lines


class Part(NamedTuple):
    path: Path
    list_name: str
    declared_total: int | None
    unread_lists: tuple[str, ...]


def is_json_lines(path: Path, names: Names) -> bool:
    with path.open("rb") as stream:
        lines = [line for _ in range(8) if (line := stream.readline(RECORD_BYTES + 1))]
    first = next((line.strip() for line in lines if line.strip()), b"")
    if not first.startswith(b"{"):
        return False
    try:
        return not record_lists(members_of(_disguised(first)), names)
    except (ValueError, RecursionError):
        # Either the first record is damaged, or this is the first line of a longer document.
        opens_page = re.match(rb'[^\[]*"(\w+)"\s*:\s*\[', first)
        is_page = opens_page is not None and is_list_name(opens_page[1].decode())
        return (
            not is_page
            and (len(lines) == 1 or any(line[:1] == b"{" for line in lines[1:]))
            and first != b"{"
        )


def split_document(path: Path, shown: Path, names: Names, scratch: Path) -> list[Part]:
    with path.open("rb") as stream:
        document = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        try:
            return _split(document, names, scratch, disguised=False)
        except msgspec.DecodeError as error:
            if not re.search("surrogate|escape", str(error)):
                raise
            return _split(_disguised(document[:]), names, scratch, disguised=True)
    except RecursionError:
        raise ReportsError(
            f"{shown} is nested more than {NESTING} levels deep, which no export is. "
            "Check that this is the right file."
        ) from None
    except ValueError as error:
        byte = re.search(r"byte (\d+)", str(error))
        line = document[: int(byte[1]) if byte else None].count(b"\n") + 1
        raise NotRecordsError(
            f"{shown}, line {line}: not a complete JSON document ({error}). "
            "The file may be cut off or edited. Export it again."
        ) from None


def _split(document: mmap.mmap | bytes, names: Names, scratch: Path, disguised: bool) -> list[Part]:
    records: dict[str, list[Raw]] = {}
    totals: list[int] = []
    unread: set[str] = set()
    if re.match(rb"\s*\[", document):
        records[""] = [item for array in _arrays(document) for item in array]
    else:
        for value in _values(document):
            members = members_of(value)
            if lists := record_lists(members, names):
                unread.update(other_lists(members))
            for name, items in (lists or {"": [value]}).items():
                records.setdefault(name, []).extend(items)
            totals.extend(declared_total(members))
    total = max(totals) if totals and len(records) == 1 else None
    return [
        Part(_write(items, scratch, disguised), name, total, tuple(unread))
        for name, items in records.items()
    ]


def _disguised(text: bytes) -> bytes:
    for plain, disguise in DISGUISES:
        text = text.replace(plain, disguise)
    return text


def _write(items: list[Raw], scratch: Path, disguised: bool) -> Path:
    path = scratch_file(scratch)
    with path.open("wb", buffering=MB) as stream:
        for start in range(0, len(items), 1000):
            lines = b"\0".join(items[start : start + 1000]).translate(ONE_LINE)
            for plain, disguise in DISGUISES if disguised else ():
                lines = lines.replace(disguise, plain)
            stream.write(lines + b"\n")
    return path
