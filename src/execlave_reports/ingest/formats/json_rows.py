"""The rows of JSON Lines as Python reads them, each with its text unchanged."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, islice
from pathlib import Path

import msgspec
from msgspec import Raw

from execlave_reports.chains.limits import is_too_large, too_large
from execlave_reports.engine.database import scratch_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.limits import MB, RECORD_BYTES

FUSED = re.compile(rb'\}[\s\xef\xbb\xbf]*\{\s*"')
ONE_LINE = bytes.maketrans(b"\r\n", b"  ")
# The splitter refuses half a surrogate pair, so surrogates pass through it in disguise.
DISGUISES = ((b"\\ud", "\\t\ufdd0".encode()), (b"\\uD", "\\t\ufdd1".encode()))
FIRST_ROWS = 8

Members = dict[str, Raw]

values_of = msgspec.json.Decoder(Raw).decode_lines
items_of = msgspec.json.Decoder(list[Raw]).decode
_members = msgspec.json.Decoder(Members).decode


class RepeatedKeyError(ValueError):
    pass


def members_of(text: bytes | Raw) -> Members:
    """Raises if a key is given twice, as the decoder would silently drop one of its values."""
    members = _members(text)
    spare = len(text) - sum(len(key) + len(value) + 6 for key, value in members.items())
    if spare > 0 and len(json.loads(bytes(text), object_pairs_hook=list)) > len(members):
        raise RepeatedKeyError("a key is given twice")
    return members


def opener(value: Raw) -> bytes:
    return bytes(memoryview(value)[:1])


def unquoted(value: bytes | Raw) -> bytes:
    """JSON that was encoded twice, as it was the first time. Anything else as it is."""
    text = bytes(value)
    if text[:1] == b'"':
        with suppress(ValueError):
            inner: bytes = json.loads(text).strip().encode(errors="backslashreplace")
            return inner.translate(ONE_LINE) if inner.startswith((b"{", b"[")) else text
    return text


def disguised(text: bytes) -> bytes:
    for plain, disguise in DISGUISES:
        text = text.replace(plain, disguise)
    return text


def undisguised(text: bytes) -> bytes:
    for plain, disguise in DISGUISES:
        text = text.replace(disguise, plain)
    return text


def rows_of(path: Path, shown: str) -> Iterator[bytes]:
    """One for each line, or for each record where several have no line break between them."""
    with path.open("rb", buffering=MB // 4) as source:
        for row in count(1):
            line = source.readline(RECORD_BYTES + 1)
            if not line:
                return
            if is_too_large(line):
                raise ReportsError(too_large(shown, row))
            line = unquoted(line.strip().removeprefix(codecs.BOM_UTF8))  # left by joining files
            yield from _apart(line) if FUSED.search(line) else (line,)


def first_rows(path: Path, shown: str) -> list[Members]:
    found = []
    for row in islice(filter(None, rows_of(path, shown)), FIRST_ROWS):
        with suppress(ValueError, RecursionError):
            found.append(_members(disguised(row)))
    return found


def first_keys(path: Path, shown: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for row in first_rows(path, shown) for key in row))


def write_rows(rows: Iterable[bytes], scratch: Path) -> Path:
    path = scratch_file(scratch)
    with path.open("wb", buffering=MB) as stream:
        stream.writelines(row + b"\n" for row in rows)
    return path


def _apart(line: bytes) -> list[bytes]:
    try:
        joined = disguised(line).replace(b"}" + codecs.BOM_UTF8 + b"{", b"}{")
        values = [undisguised(bytes(value)) for value in values_of(joined)]
    except msgspec.DecodeError:
        return [line]
    return values if len(values) > 1 else [line]
