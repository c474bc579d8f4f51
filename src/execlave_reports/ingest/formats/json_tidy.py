"""Copies irregular JSON Lines so that each line is one readable object. Clean files skip this."""

import json
import re
from dataclasses import replace
from pathlib import Path

import msgspec

from execlave_reports.engine.database import scratch_file
from execlave_reports.ingest.formats.json_rows import rows_of
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.table import EMPTY, PROBLEM, Table

ESCAPE = re.compile(rb"\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f][0-9a-f]{2})|\\.", re.IGNORECASE)

_validate = msgspec.json.Decoder(msgspec.Raw).decode


def tidy_json(table: Table, scratch: Path, check_keys: bool) -> Table:
    copy, longest = scratch_file(scratch), 0
    with copy.open("wb", buffering=MB) as target:
        for line in rows_of(table.path, table.shown):
            tidied = _tidy_line(line, check_keys)
            if isinstance(tidied, str):
                tidied = json.dumps({PROBLEM: tidied}).encode()
            longest = max(longest, target.write(tidied + b"\n"))
    return replace(table, path=copy, untidied=table.untidied or table.path, longest_row=longest)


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
