"""What text that cannot be read as records still shows: whether it hides some, or holds rows."""

import csv
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.names import Names, column_key
from execlave_reports.ingest.table import EMPTY, head
from execlave_reports.kinds import kinds, name_key

SEPARATORS = ",;\t|"
# A key in JSON, escaped JSON, a Python dict or a log line, or a tag in XML or a table's cell.
KEY = re.compile(
    r"""["']([\w .@-]{2,40})\\*"*'?\s*:|\b(\w{2,40})=|<(\w{2,40})>|>([\w ]{2,40})</t[hd]"""
)
QUOTED = re.compile(r'"(\w[\w .:+-]{1,39})"')
BARE_KEY = re.compile(r"^[ -]*(\w{2,40}):", re.MULTILINE)
PREFIXED = re.compile(r'^[^\s{\["][^{\n]*(?:\n|(?=\{"))', re.MULTILINE)
TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:|\d\d?[./]\d\d?[./]\d{4},? \d\d?:")


def _text(path: Path, size: int) -> str:
    return head(path, size).replace(b"\0", b"").decode(errors="replace")  # UTF-16 too


def hidden_records(path: Path, names: Names) -> str | None:
    """Why records that the text seems to hold cannot be read, if it seems to hold any."""
    text = _text(path, 4 * MB)
    keys = {"".join(groups) for groups in set(KEY.findall(text))}
    # In prose `Status:` is common, so keys with no marks count only beside an id of ours.
    bare = set(BARE_KEY.findall(text))
    keys |= bare if any(re.search(".id$|hash$", column_key(key)) for key in bare) else set()
    lines = text[: MB // 4].splitlines()[:200]
    cells = (tuple(re.split(f"[{SEPARATORS}]|  +", line)[:100]) for line in lines)
    if names.look_like_records(tuple(sorted(keys))):
        if '{"' not in text and '{\\"' not in text and not text.lstrip().startswith(("{", "[")):
            return "records in a form that cannot be read. Export them as JSON or CSV"
        is_in_a_cell = '"{""' in text  # as CSV quotes JSON
        if not is_in_a_cell and (before := PREFIXED.match(text.lstrip())):
            place = "a line of text" if before[0].endswith("\n") else "text, such as a log's time,"
            return f"records, but {place} stands before the JSON. Remove that text"
        return (
            "records inside another field, or in JSON that is not valid. Export the records "
            'alone, or map each nested field, like "message.traceId" = "traceId" under '
            "[input.columns.traces] in a settings file"
        )
    texts = tuple(sorted(set(QUOTED.findall(text[: MB // 4]))))
    if text.lstrip().startswith(("{", "[")) and is_headless(texts) and _has_names(texts, names):
        return (
            "records as lists of values, apart from their columns' names. Export them as CSV, "
            "or as one JSON object for each record"
        )
    if any(names.look_like_records(row) for row in cells if len(row) > 2 and _are_names(row)):
        return "records, but not as a table with its header in the first 50 rows. Save it as CSV"
    return None


def _has_names(texts: tuple[str, ...], names: Names) -> bool:
    return names.look_like_records(tuple(text for text in texts if text[0].isalpha()))


def _are_names(cells: tuple[str, ...]) -> bool:
    return all(len(cell.split()) <= 4 for cell in cells)


def is_headless(cells: tuple[str, ...]) -> bool:
    """Whether a first row is itself a record: it has a time, and a status of ours."""
    fields = (field for kind in kinds().values() for field in kind.fields.values())
    words = {name_key(word) for field in fields if field.required for word in field.words}
    return any(map(TIME.match, cells)) and not words.isdisjoint(map(name_key, cells))


def holds_rows(path: Path, is_table: bool) -> bool:
    """`is_table` says that its name or format makes it one. Other text has to look like one."""
    if b"\0" in head(path, 1024)[1::2] and b"\0" in head(path, 1024)[::2]:
        return is_table
    lines = [line for line in _text(path, MB // 16).splitlines() if line.strip(f" {SEPARATORS}")]
    if is_table or len(lines) < 2:
        return len(lines) > 1
    widths = Counter[tuple[str, int]]()
    for separator in SEPARATORS:
        with suppress(csv.Error):
            rows = csv.reader(lines, delimiter=separator)
            widths.update((separator, len(row)) for row in rows if len(row) > 1)
    alike = max([*widths.values(), sum(line.startswith("{") for line in lines)])
    return alike > 1 and 3 * alike >= 2 * len(lines)


def fills_a_table(sheet_copy: Path, columns: int) -> bool:
    """A few lines of notes in one column are no rows."""
    rows = _text(sheet_copy, 4 * MB).splitlines()
    filled = [row for row in rows if row.strip(",") not in ("", EMPTY)]
    return len(filled) > 10 or (columns > 1 and bool(filled)) or any("x,x" in row for row in filled)
