"""The dialects as their files declare them. A pointer is a JSON pointer into a row."""

from collections.abc import Collection, Iterable
from functools import cache

import msgspec

from execlave_reports.ingest.table import WRAPPER_TIME
from execlave_reports.resources import resource


class Dialect(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    about: str
    requires: tuple[str, ...]  # the keys that every such row has
    one_of: tuple[str, ...] = ()  # keys of which it has at least one
    signs: tuple[str, ...] = ()  # its other keys, which with those must outnumber the rest
    is_open: bool = False  # it may have any other keys
    record: str | None = None  # leads to the record: an object, or its JSON text
    time: str | None = None  # leads to a time, for a record that has none
    closing: str | None = None  # the key of a row that ends the export, and holds no record
    header: str | None = None  # leads to the names of columns,
    rows: str | None = None  # and to the lists of their values
    # A converter has these instead: for each kind, the file of SQL that selects its fields.
    selects: dict[str, str] = {}
    columns: dict[str, str] = {}  # the keys that they read, with their types; else `record`
    shapes: dict[str, str] = {}  # parts of those types, written {name} there and in earlier shapes
    places: dict[str, str] = {}  # SQL for an `attribute`, `metadata` or `resource` by its name
    macros: tuple[str, ...] = ()  # files of SQL that run first
    unread: str | None = None  # what its rows are called, if they are known and passed over

    def fits(self, keys: Collection[str]) -> bool:
        given = self._spelled(key for key in keys if key != WRAPPER_TIME)
        own = given & self._spelled((*self.requires, *self.one_of, *self.signs))
        is_enough = bool(own) if self.is_open else 2 * len(own) > len(given)
        is_marked = not self.one_of or bool(own & self._spelled(self.one_of))
        return is_enough and is_marked and own >= self._spelled(self.requires)

    def _spelled(self, keys: Iterable[str]) -> set[str]:
        """A converter's keys may be in camel or in snake case."""
        ignored = "_" if self.selects or self.unread else ""
        return {key.lower().replace(ignored, "") for key in keys}


@cache
def dialects() -> dict[str, Dialect]:
    paths = sorted(resource("queries/dialects").glob("[!.]*.toml"))
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Dialect) for path in paths}


def is_wrapper(keys: Collection[str]) -> bool:
    return any(dialect.fits(keys) for dialect in dialects().values())
