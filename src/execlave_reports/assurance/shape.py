"""What recomputing takes for granted in a signed report.json. Other keys are compared as found."""

from typing import Any, TypedDict

from msgspec import Struct


class Generator(TypedDict):
    version: str
    queriesSha256: str


class Input(Struct):
    name: str
    sha256: str
    kind: str | None
    rows: int


class Finding(Struct):
    code: str


class Change(Struct):
    key: str
    old: Any
    new: Any


class Supersedes(Struct):
    sha256: str
    changes: list[Change]


class Shape(Struct):
    generator: Generator
    inputs: list[Input]
    findings: list[Finding]
    listings: dict[str, int]
    supersedes: Supersedes | None = None
