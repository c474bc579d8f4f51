"""What became of each file, sheet and list: read, refused or passed over."""

import glob
import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.table import File, Table, with_part

SHOWN = 5
NO_RECORDS = "no known kind of record"
IGNORED = "ignored by the settings"


@dataclass(frozen=True)
class Entry:
    file: File
    part: str
    result: Literal["read", "refused", "passed_over"]
    reason: str = ""  # a phrase for the report, with none of the file's own text
    message: str = ""  # for the terminal: the cause and the remedy
    holds_rows: bool = False

    @property
    def shown(self) -> str:
        return with_part(self.file.path, self.part)


def refused(file: File, message: str, part: str = "") -> Entry:
    return Entry(file, part, "refused", message=message, holds_rows=True)


def passed_over(
    file: File, reason: str, part: str = "", holds_rows: bool = False, message: str = ""
) -> Entry:
    return Entry(file, part, "passed_over", reason, message, holds_rows)


def is_ignored(name: str, part: str, patterns: Collection[str]) -> bool:
    """A pattern names a file or a folder at any depth, or a sheet or list as `FILE [PART]`."""
    if not patterns:
        return False
    steps = name.split("/")
    ends = range(1, len(steps) + 1)
    names = ["/".join(steps[start:end]) for end in ends for start in range(end)]
    names += [with_part(each, part) for each in names[-len(steps) :]] if part else []
    return any(
        fnmatchcase(each, spelling)
        for pattern in map(_plain_pattern, patterns)
        for spelling in (pattern, pattern.replace(" [", " [[]"))
        for each in names
    )


def _plain_pattern(pattern: str) -> str:
    """As Windows and .gitignore spell it too."""
    return pattern.replace("\\", "/").removeprefix("./").removeprefix("**/").rstrip("/")


def check_complete(ledger: Sequence[Entry], files: Iterable[File], tables: Iterable[Table]) -> None:
    """Every file has an entry, and every sheet and list has exactly one."""
    entries = Counter((entry.file, entry.part) for entry in ledger)
    entered = {entry.file for entry in ledger}
    lost = [str(file.path) for file in files if file not in entered]
    lost += [table.shown for table in tables if entries[table.file, table.part] != 1]
    if lost:
        raise ReportsError(
            f"{lost[0]} is not accounted for, so nothing was written. This is a fault of "
            "execlave-reports: please report it."
        )


def stop_if_refused(ledger: Sequence[Entry]) -> None:
    found = [entry for entry in ledger if entry.result == "refused"]
    if not found:
        return
    names = [with_part(glob.escape(entry.file.name), entry.part) for entry in found[:SHOWN]]
    more = [f"There are {len(found) - SHOWN:,} more such files."] if found[SHOWN:] else []
    remedy = (
        f"To go on without {'them' if found[1:] else 'it'}, write ignore = "
        f"{json.dumps(names, ensure_ascii=False)} under [input] in a settings file. "
        "A report then says so."
    )
    messages = dict.fromkeys(entry.message for entry in found[:SHOWN])
    raise ReportsError("\n".join([*messages, *more, remedy]))
