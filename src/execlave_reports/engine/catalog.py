"""The named queries: a SQL file each, described by the comment at its top.

The header's free lines say what the query answers. `key: value` lines are read by the program:

    grain     what one row is
    order     how its rows are sorted
    build     `table` to compute it once for all that use it
    needs     the kind of record without which it has nothing to say
    report    its key in report.json
    signed    `no` keeps a listing out of the report folder

Indented `name: text` lines describe its columns.
"""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from execlave_reports.engine.schema import record_view
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds, name_key
from execlave_reports.resources import resource

LAYERS = ("models", "figures", "listings", "findings")
TAG = re.compile(r"(grain|order|build|needs|report|signed|severity|remedy): (.*)")
COLUMN = re.compile(r"  (\w+): (.*)")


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


@cache
def catalog() -> dict[str, Query]:
    queries = {
        kind.name: Query(
            kind.name,
            "records",
            kind.about,
            {"grain": "a loaded record, whatever its period", "order": "file, row"},
            {field.column: field.about for field in kind.fields.values()},
            record_view(kind),
        )
        for kind in kinds().values()
    }
    for layer in LAYERS:
        for path in sorted(resource("queries").glob(f"*/{layer}/*.sql"), key=lambda p: p.name):
            queries[path.stem] = _read(path, layer)
    return queries


def column_notes(query: Query) -> dict[str, str]:
    """A column that a header does not describe means what it means in the query that does."""
    layers = ("records", "listings", "figures")
    others = [other for layer in layers for other in catalog().values() if other.layer == layer]
    sources = [catalog()[name] for name in names_in(query.sql)]
    notes: dict[str, str] = {}
    for described in (*reversed(others), *sources, query):
        notes |= described.columns
    return notes


def public_queries() -> list[Query]:
    order = ("figures", "listings", "findings", "records")
    return [query for layer in order for query in catalog().values() if query.layer == layer]


def find_query(name: str) -> Query:
    """A query answers to its name in any spelling, and to its key in report.json."""
    by_key = {name_key(query.tags.get("report", "")): query for query in public_queries()}
    by_key |= {name_key(query.name): query for query in catalog().values()}
    if name and name_key(name) in by_key:
        return by_key[name_key(name)]
    nearest = get_close_matches(name, [query.name for query in public_queries()], n=3, cutoff=0)
    raise ReportsError(f"There is no query {name!r}. The nearest are {', '.join(nearest)}.")


def names_in(sql: str) -> list[str]:
    """The named queries that a statement reads."""
    read = re.findall(r"\b(?:from|join)\s+(\w+)\b(?!\.)", re.sub(r"--.*", "", sql))
    return [name for name in dict.fromkeys(read) if name in catalog()]


def _read(path: Path, layer: str) -> Query:
    header, _, sql = path.read_text("utf-8").partition("\n\n")
    about: list[str] = []
    tags: dict[str, str] = {}
    columns: dict[str, str] = {}
    for line in header.splitlines():
        text = line.removeprefix("-- ")
        if tag := TAG.fullmatch(text):
            tags[tag[1]] = f"{tags.get(tag[1], '')} {tag[2]}".strip()
        elif column := COLUMN.fullmatch(text):
            columns[column[1]] = column[2]
        else:
            about.append(text)
    return Query(path.stem, layer, " ".join(about), tags, columns, sql)
