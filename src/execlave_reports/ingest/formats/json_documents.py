"""Splits JSON arrays and API pages into JSON Lines, keeping each record's exact text."""

import mmap
import re
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Raw

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats import json_rows
from execlave_reports.ingest.formats.api_pages import (
    check_whole,
    declared_totals,
    is_list_name,
    page_lists,
)
from execlave_reports.ingest.formats.json_rows import disguised, members_of, opener, values_of
from execlave_reports.ingest.limits import NESTING, RECORD_BYTES
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.table import File, NotRecordsError, Table
from execlave_reports.kinds import kinds, name_key

ONE_LINE = bytes.maketrans(b"\r\n\0", b"  \n")
QUOTED = re.compile(rb'\s*"\s*(\{|\[\s*[{\]])')


def open_json(file: File, path: Path, names: Names, scratch: Path) -> list[Table]:
    with path.open("rb") as stream:
        lines = [line for _ in range(8) if (line := stream.readline(RECORD_BYTES + 1))]
    if QUOTED.match(lines[0]) and json_rows.unquoted(lines[0].strip())[:1] != b'"':
        once = json_rows.write_rows(json_rows.rows_of(path, str(file.path)), scratch)
        return open_json(file, once, names, scratch)
    tables = [Table(file, path, "json", kind=file.kind)]
    if not _are_json_lines(lines, names):
        tables = _split_document(tables[0], names, scratch)
    return [replace(t, columns=json_rows.first_keys(t.path, t.shown)) for t in tables]


def _are_json_lines(lines: list[bytes], names: Names) -> bool:
    first = next((line.strip() for line in lines if line.strip()), b"")
    if not first.startswith(b"{"):
        return False
    try:
        values = values_of(disguised(first))
        return len(values) == 1 and not page_lists(members_of(values[0]), names)
    except (ValueError, RecursionError):
        # Either the first record is damaged, or this is the first line of a longer document.
        opens_page = re.match(rb'[^\[]*"(\w+)"\s*:\s*\[', first)
        is_page = opens_page is not None and is_list_name(opens_page[1].decode())
        return (
            not is_page
            and (len(lines) == 1 or any(line[:1] == b"{" for line in lines[1:]))
            and first != b"{"
        )


def _split_document(whole: Table, names: Names, scratch: Path) -> list[Table]:
    with whole.path.open("rb") as stream:
        document = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        try:
            return _split(whole, document, names, scratch)
        except msgspec.DecodeError as error:
            if not re.search("surrogate|escape", str(error)):
                raise
            return _split(whole, disguised(document[:]), names, scratch)
    except RecursionError:
        raise ReportsError(
            f"{whole.shown} is nested more than {NESTING} levels deep, which no export is. "
            "Check that this is the right file."
        ) from None
    except ValueError as error:
        byte = re.search(r"byte (\d+)", str(error))
        line = document[: int(byte[1]) if byte else None].count(b"\n") + 1
        if byte and document[int(byte[1]) :][:3] == b"NaN":
            raise NotRecordsError(
                f"{whole.shown}, line {line}: NaN is not JSON. Write null for no value, as "
                "pandas' to_json does."
            ) from None
        raise NotRecordsError(
            f"{whole.shown}, line {line}: not a complete JSON document ({error}). "
            "The file may be cut off or edited. Export it again."
        ) from None


def _split(whole: Table, document: mmap.mmap | bytes, names: Names, scratch: Path) -> list[Table]:
    values = values_of(document)
    is_array = all(opener(value) == b"[" for value in values)
    if is_array:
        values = [item for array in values for item in json_rows.items_of(array)]
    lists: dict[str, list[Raw]] = {}
    expected, totals = {""}, []
    # Saved pages start with a page, and only then is each value looked into.
    if values and opener(values[0]) == b"{" and _is_page(values[0], names):
        for value in values:
            members = members_of(value)
            check_whole(members, whole.shown)
            if not (found := page_lists(members, names)):
                lists.setdefault("", []).append(value)
            for listed in found:
                lists.setdefault(listed.name, []).extend(listed.items)
                expected |= {listed.name} if listed.is_expected else set()
            totals += list(declared_totals(members)) if found else []
    else:
        lists[""] = values
    is_alone = len(expected & lists.keys()) == 1
    by_key = {name_key(kind): kind for kind in kinds()}
    return [
        replace(
            whole,
            path=_write(items, scratch, is_disguised=isinstance(document, bytes)),
            part="" if is_alone and name in expected else name,
            kind=by_key.get(name_key(name), whole.kind if name in expected else None),
            is_list=bool(name) or is_array,
            declared_total=max(totals, default=None) if is_alone and name in expected else None,
        )
        for name, items in lists.items()
    ]


def _is_page(value: Raw, names: Names) -> bool:
    try:
        return bool(page_lists(members_of(value), names))
    except json_rows.RepeatedKeyError:
        if page_lists(msgspec.json.decode(value, type=json_rows.Members), names):
            raise
        return False


def _write(items: list[Raw], scratch: Path, is_disguised: bool) -> Path:
    batches = (
        b"\0".join(items[start : start + 1000]).translate(ONE_LINE)
        for start in range(0, len(items), 1000)
    )
    return json_rows.write_rows(
        map(json_rows.undisguised, batches) if is_disguised else batches, scratch
    )
