"""The column names that each kind answers to: its own, and those mapped in settings."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from execlave_reports.dimensions import steps_of
from execlave_reports.ingest.table import WRAPPER_TIME, dimension_column
from execlave_reports.kinds import DIMENSIONS, Field, Kind, kinds, name_key
from execlave_reports.settings import Input

# What Log Analytics, Kibana and payment providers add to a column's name.
ADDED = re.compile(r"^_source\.|(_[sdbtg]|\.keyword)?(\s*[(\[](?i:utc|gmt)[)\]]|[_ ](?i:utc))?$")
SYNONYMS = {"created": "createdat", "createddate": "createdat", "updated": "updatedat"}
LINK = re.compile(r"(prev|prior|parent).*(hash|digest)")


@lru_cache(maxsize=4096)
def column_key(column: str) -> str:
    if column in ("@timestamp", "_time"):  # the log store's, so any time of its own is better
        return "timegenerated"
    key = name_key(ADDED.sub("", column))
    return SYNONYMS.get(key, key)


@dataclass(frozen=True)
class Nested:
    """A field that stands inside another column's object."""

    root: str
    steps: tuple[str, ...]
    key: str  # the name that it answers to
    is_mapped: bool


@dataclass(frozen=True)
class Match:
    kind: Kind
    known: tuple[str, ...]
    read: tuple[str, ...]  # those, and the columns that may hold a nested field
    missing: tuple[str, ...]
    required: int  # how many of the required fields there are
    is_suggested: bool
    carried: int
    signs: frozenset[str]
    unexplained: frozenset[str]

    @property
    def rank(self) -> tuple[bool, int, int]:
        return self.is_suggested, len(self.known) + self.carried, -len(self.missing)

    @property
    def is_whole(self) -> bool:
        return self.is_suggested and not self.missing

    def rivals(self, best: "Match") -> bool:
        """Fields that a kind only carries cannot outweigh a whole kind with a sign of its own."""
        return self.rank == best.rank or (
            best.carried > 0
            and self.is_whole
            and len(self.known) >= len(best.known)
            and not self.signs.isdisjoint(best.unexplained)
        )


class Names:
    def __init__(
        self,
        settings: Input,
        is_wrapper: Callable[[Collection[str]], bool],
        dimensions: Mapping[str, str],
    ) -> None:
        self.dimensions = dict(sorted(dimensions.items()))
        self.is_wrapper = is_wrapper
        self._mappings = settings.columns
        self._mapped = {
            kind: {name_key(column): name_key(field) for column, field in mapping.items()}
            for kind, mapping in settings.columns.items()
        }
        self.matches = lru_cache(maxsize=None)(self._matches)
        self.nested = lru_cache(maxsize=None)(self._nested)

    def unmapped(self) -> "Names":
        return Names(Input(), self.is_wrapper, self.dimensions) if self._mapped else self

    def key(self, kind: Kind, column: str) -> str:
        mapped, key = self._mapped.get(kind.name, {}), column_key(column)
        return mapped.get(name_key(column)) or mapped.get(key, key)

    def columns_of(self, kind: Kind, name: str, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if self.key(kind, column) == name_key(name)]

    def look_like_records(self, columns: tuple[str, ...]) -> bool:
        """Two or more of a kind's required fields, or a hash and a link."""
        return has_hash_and_link(columns) or any(m.required > 1 for m in self.matches(columns))

    def _nested(self, kind: str) -> list[Nested]:
        own = [name for field in kinds()[kind].fields.values() for name in field.names]
        mapping = self._mappings.get(kind, {})
        return [
            Nested(name_key(steps[0]), tuple(steps[1:]), name_key(target), name in mapping)
            for name, target in (dict(zip(own, own, strict=True)) | mapping).items()
            if len(steps := re.split("[./]", name)) > 1 and all(map(name_key, steps))
        ] + (self._of_dimensions() if DIMENSIONS in kinds()[kind].fields else [])

    def _of_dimensions(self) -> list[Nested]:
        """An export may have flattened any part of a path into a column's name."""
        return [
            Nested(column_key(".".join(steps[:cut])), tuple(steps[cut:]), name_key(own), False)
            for name, path in self.dimensions.items()
            for own in (dimension_column(name),)
            for steps in ([own], steps_of(path))
            for cut in range(len(steps), 0, -1)
        ]

    def _matches(self, columns: tuple[str, ...]) -> list[Match]:
        matches = [self._match(kind, columns) for kind in kinds().values() if kind.signs]
        return sorted(matches, key=lambda match: match.rank, reverse=True)

    def _match(self, kind: Kind, columns: tuple[str, ...]) -> Match:
        keys = {column: self.key(kind, column) for column in columns if column != WRAPPER_TIME}
        inside = [(c, n) for n in self.nested(kind.name) for c in keys if column_key(c) == n.root]
        mapped = [(column, nested.key) for column, nested in inside if nested.is_mapped]
        present = frozenset([*keys.values(), *(key for _, key in mapped)])
        own = {key for field in kind.fields.values() for key in field_keys(field)}
        known = (*(c for c, key in keys.items() if key in own), *(c for c, _ in mapped))
        missing = tuple(
            " or ".join(field.name for field in group)
            for group in kind.requirements
            if not any(present & field_keys(field) for field in group)
            and not (WRAPPER_TIME in columns and group[0].name in kind.times)
        )
        found = (present & field_keys(field) for group in kind.requirements for field in group)
        signs, carried, foreign = (
            present.intersection(map(name_key, names))
            for names in (kind.signs, kind.carries, kind.never)
        )
        read = {*known, *(column for column, _ in inside), WRAPPER_TIME}
        return Match(
            kind,
            known,
            tuple(column for column in columns if column in read),
            missing,
            len({min(names) for names in found if names}),
            not foreign and (bool(signs) or (bool(known) and keys.keys() <= set(known))),
            0 if missing else len(carried),
            signs,
            present - own - carried,
        )


def field_keys(field: Field) -> set[str]:
    if field.name == DIMENSIONS:  # only the settings say where these are
        return set()
    return {name_key(name) for name in (field.path, field.within, *field.names) if name}


def has_hash_and_link(columns: Iterable[str]) -> bool:
    hashes = {key for key in map(column_key, columns) if key.endswith(("hash", "digest"))}
    return 0 < sum(bool(LINK.match(key)) for key in hashes) < len(hashes)
