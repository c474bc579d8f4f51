"""Copies irregular JSON Lines so that each line is one readable object. Clean files skip this."""

import codecs
import json
import re
from itertools import accumulate, count
from pathlib import Path

import msgspec

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.limits import MB, NESTING, RECORD_BYTES
from execlave_reports.ingest.table import EMPTY, PROBLEM, Table

STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')
ESCAPE = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE)

_validate = msgspec.json.Decoder(msgspec.Raw).decode


def tidy_json(table: Table, copy: Path, check_keys: bool) -> dict[int, str]:
    """Points the table at the copy. Returns the rows that were changed, each with the cause."""
    changed = {}
    with table.path.open("rb", buffering=MB) as source, copy.open("wb", buffering=MB) as target:
        for row in count(1):
            line = source.readline(RECORD_BYTES + 1)
            if not line:
                break
            if len(line) > RECORD_BYTES or _is_too_deep(line):
                raise ReportsError(
                    f"{table.shown}, row {row}: the record is larger than {RECORD_BYTES // MB} MB "
                    f"or nested more than {NESTING} levels deep. Export it without its prompts."
                )
            line = line.strip().removeprefix(codecs.BOM_UTF8)  # left by joining files
            tidied = _tidy_line(line, check_keys)
            if tidied != line:
                changed[row] = tidied if isinstance(tidied, str) else "repaired"
            if isinstance(tidied, str):
                tidied = json.dumps({PROBLEM: tidied}).encode()
            table.longest_row = max(table.longest_row, len(tidied))
            target.write(tidied + b"\n")
    table.path = copy
    return changed


def _is_too_deep(line: bytes) -> bool:
    if len(line) <= NESTING or line.count(b"[") + line.count(b"{") <= NESTING:
        return False
    brackets = re.sub(rb"[^\[\]{}]+", b"", STRING.sub(b"", line))
    return any(depth > NESTING for depth in accumulate(1 if b in b"[{" else -1 for b in brackets))


def _tidy_line(line: bytes, check_keys: bool) -> bytes | str:
    """Returns a line that DuckDB can read, or the reason why there is none."""
    if not line:
        return EMPTY
    if not line.startswith(b"{"):
        return "not_json"
    if not line.isascii():
        try:
            line.decode()
        except UnicodeDecodeError:
            return "not_text"
    if not check_keys:
        try:
            _validate(line)
        except msgspec.DecodeError:
            pass
        else:
            return line
    return _repaired(line)


def _repaired(line: bytes) -> bytes | str:
    try:
        pairs = json.loads(line, object_pairs_hook=list, parse_int=str)
    except ValueError:
        return "not_json"
    values: dict[str, object] = {}
    if any(values.setdefault(key.lower(), value) != value for key, value in pairs):
        return "repeated_key"
    whole = ESCAPE.sub(lambda escape: b"\\ufffd" if escape[1] else escape[0], line)
    if len(values) < len(pairs):
        record = json.loads(whole)
        unique = {key.lower(): (key, value) for key, value in record.items()}
        return json.dumps(dict(unique.values())).encode()
    return whole
