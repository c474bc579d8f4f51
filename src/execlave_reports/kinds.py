"""The kinds of record and their fields, as `queries/schema/kinds.toml` declares them."""

import re
from functools import cache, lru_cache
from typing import Literal
from unicodedata import normalize

import msgspec

from execlave_reports.resources import resource

FieldType = Literal[
    "id",
    "text",
    "label",
    "word",
    "keyword",
    "time",
    "amount",
    "integer",
    "flag",
    "violations",
    "dimensions",
]
DIMENSIONS = "dimensionValues"  # the field that holds what `[dimensions]` keeps of a record


def composed(name: str) -> str:
    """An accent is one character, or a letter and a mark. Records hold the first."""
    return normalize("NFC", name)


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """What `traceId`, `trace_id` and `Trace ID` have in common."""
    return re.sub(r"[\W_]", "", composed(name).lower())


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()


class Field(msgspec.Struct, forbid_unknown_fields=True):
    about: str
    name: str = ""
    type: FieldType = "id"
    required: bool = False
    unless: str | None = None
    names: tuple[str, ...] = ()
    within: str | None = None
    words: tuple[str, ...] = ()
    also: dict[str, str] = {}
    least: int | None = None
    most: int | None = None
    otherwise: str | None = None

    @property
    def column(self) -> str:
        return snake_case(self.name)

    @property
    def path(self) -> str:
        return f"{self.within}.{self.name}" if self.within else self.name


class Kind(msgspec.Struct, forbid_unknown_fields=True):
    about: str
    signs: tuple[str, ...]
    anchor: str
    fields: dict[str, Field]
    name: str = ""
    identity: tuple[str, ...] = ()
    times: tuple[str, ...] = ()
    progress: str | None = None
    told_by: str | None = None
    counted: bool = False
    carries: tuple[str, ...] = ()
    never: tuple[str, ...] = ()

    @property
    def columns(self) -> list[str]:
        return [field.column for field in self.fields.values()]

    @property
    def requirements(self) -> list[list[Field]]:
        """Groups of fields. A record needs one field of each group."""
        required = [field for field in self.fields.values() if field.required]
        times = [field for field in required if field.name in self.times]
        groups = [
            [field, self.fields[field.unless]] if field.unless else [field]
            for field in required
            if field not in times
        ]
        return groups + ([times] if times else [])


@cache
def kinds() -> dict[str, Kind]:
    declared = msgspec.toml.decode(
        resource("queries/schema/kinds.toml").read_bytes(), type=dict[str, Kind]
    )
    for kind_name, kind in declared.items():
        kind.name = kind_name
        for field_name, field in kind.fields.items():
            field.name = field_name
    return declared
