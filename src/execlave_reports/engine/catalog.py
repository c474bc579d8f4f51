"""The named queries that a session can run: a view of each kind of record, and the SQL files."""

from collections.abc import Iterable, Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from execlave_reports.engine.database import Connection
from execlave_reports.engine.dependencies import tables_read
from execlave_reports.engine.query import Query, read_query
from execlave_reports.engine.schema import record_view
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import Kind, kinds, name_key
from execlave_reports.resources import resource

LAYERS = ("records", "models", "figures", "listings", "findings")
PUBLIC_LAYERS = ("figures", "listings", "findings", "records")


class Catalog(Mapping[str, Query]):
    """Queries by name, sorted by layer and name. It never changes."""

    def __init__(self, queries: Iterable[Query]) -> None:
        by_key: dict[str, Query] = {}
        for query in queries:
            if (other := by_key.setdefault(name_key(query.name), query)) is not query:
                raise ReportsError(
                    f"Two queries share a name: {other.layer}/{other.name} and "
                    f"{query.layer}/{query.name}. Rename one."
                )
        self._queries = {query.name: query for query in sorted(by_key.values(), key=_place)}

    def __getitem__(self, name: str) -> Query:
        return self._queries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._queries)

    def __len__(self) -> int:
        return len(self._queries)

    def with_domains(self, *folders: Path) -> "Catalog":
        """A catalog that also has the queries in each folder's `LAYER/NAME.sql`."""
        layers = (folder / layer for folder in folders for layer in LAYERS[1:])
        paths = (path for layer in layers for path in layer.glob("*.sql"))
        return Catalog((*self.values(), *map(read_query, paths)))

    def in_layers(self, *layers: str) -> list[Query]:
        return [query for layer in layers for query in self.values() if query.layer == layer]

    @property
    def public(self) -> list[Query]:
        return self.in_layers(*PUBLIC_LAYERS)

    def find(self, name: str) -> Query:
        """A query answers to its name in any spelling, and to its key in report.json."""
        by_key = {name_key(query.tags.get("report", "")): query for query in self.public}
        by_key |= {name_key(query.name): query for query in self.values()}
        if name and name_key(name) in by_key:
            return by_key[name_key(name)]
        nearest = get_close_matches(name, [query.name for query in self.public], n=3, cutoff=0)
        raise ReportsError(f"There is no query {name!r}. The nearest are {', '.join(nearest)}.")

    def read_by(self, connection: Connection, sql: str) -> list[Query]:
        return [self[name] for name in tables_read(connection, sql) if name in self]

    def column_notes(self, connection: Connection, query: Query) -> dict[str, str]:
        """A column that a header does not describe means what it means in the query that does."""
        others = self.in_layers("records", "listings", "figures")
        notes: dict[str, str] = {}
        for described in (*reversed(others), *self.read_by(connection, query.sql), query):
            notes |= described.columns
        return notes


@cache
def catalog() -> Catalog:
    """The queries that come with the program."""
    return Catalog(map(_records, kinds().values())).with_domains(*resource("queries").iterdir())


def _records(kind: Kind) -> Query:
    return Query(
        kind.name,
        "records",
        kind.about,
        {"grain": "a loaded record, whatever its period", "order": "file, row"},
        {field.column: field.about for field in kind.fields.values()},
        record_view(kind),
    )


def _place(query: Query) -> tuple[int, str]:
    """The kinds of record stay in their declared order."""
    return LAYERS.index(query.layer), "" if query.layer == "records" else query.name
