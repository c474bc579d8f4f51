"""One named query: a SQL file, described by the comment at its top.

The header's free lines say what the query answers. `key: value` lines are read by the program:

    grain     what one row is
    order     how its rows are sorted
    build     `table` to compute it once for all that use it, or `given` for a table that SQL
              cannot compute: the file creates it, and `Session.give` says how it is filled
    otherwise `empty` for a given table that has no rows unless it is given
    needs     the kind of record without which it has nothing to say
    report    its key in report.json
    signed    `no` keeps a listing out of the report folder
    private   columns that stay out of a listing's signed copy, such as user ids
    severity  of a finding, with its `remedy`

Indented `name: text` lines describe its columns. In the SQL, the lines between
`-- if given: KIND` and `-- end if` are left out, and so not even planned, without that kind.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from execlave_reports.errors import ReportsError

# Each tag, with its values if they are fixed.
TAGS: dict[str, tuple[str, ...]] = {
    "grain": (),
    "order": (),
    "build": ("view", "table", "given"),
    "otherwise": ("empty",),
    "needs": (),
    "report": (),
    "signed": ("yes", "no"),
    "private": (),
    "severity": ("high", "medium", "low"),
    "remedy": (),
}
TAG = re.compile(r"-- ?(\w+): ?(.*)")
OPTIONAL = re.compile(r"-- if given: ([\w ]+)\n(.*?)-- end if", re.DOTALL)
COLUMN = re.compile(r"--   (\w+): (.*)")


@dataclass(frozen=True)
class Query:
    name: str
    layer: str
    about: str
    tags: dict[str, str]
    columns: dict[str, str]
    sql: str

    @property
    def is_one_row(self) -> bool:
        return self.tags.get("grain") == "one row"

    @property
    def select(self) -> str:
        order = self.tags.get("order")
        return f"select * from {self.name}" + (f" order by {order}" if order else "")

    @property
    def signed_select(self) -> str:
        private = self.tags.get("private")
        return self.select.replace("*", f"* exclude ({private})", 1) if private else self.select


def read_query(path: Path) -> Query:
    """Its folder names its layer."""
    header, _, sql = path.read_text("utf-8").partition("\n\n")
    about: list[str] = []
    tags: dict[str, str] = {}
    columns: dict[str, str] = {}
    for line in header.splitlines():
        if tag := TAG.fullmatch(line):
            tags[tag[1]] = f"{tags.get(tag[1], '')} {tag[2]}".strip()
        elif column := COLUMN.fullmatch(line):
            columns[column[1]] = column[2]
        else:
            about.append(line.removeprefix("-- "))
    for name, value in tags.items():
        if name not in TAGS:
            raise ReportsError(f"{path}: `{name}:` is no tag. The tags are {', '.join(TAGS)}.")
        if TAGS[name] and value not in TAGS[name]:
            raise ReportsError(f"{path}: `{name}:` takes {', '.join(TAGS[name])}, not {value!r}.")
    return Query(path.stem, path.parent.name, " ".join(about), tags, columns, sql)
