"""What recomputing takes for granted in a signed report.json. Other keys are compared as found."""

from pathlib import Path
from typing import Any, TypedDict

import msgspec
from msgspec import Struct, field

from execlave_reports.errors import ReportsError


class Generator(TypedDict):
    version: str
    queriesSha256: str


class Input(Struct):
    name: str
    sha256: str
    kind: str | None
    rows: int


class Unread(Struct):
    name: str
    sha256: str | None
    part: str | None = None


class Finding(Struct):
    code: str


class Change(Struct):
    key: str
    old: Any
    new: Any


class KeptPin(Struct):
    chain: str


class Restart(Struct):
    reason: str


class Previous(Struct):
    restart: Restart | None = field(default=None, name="chainsRestarted")


class Supersedes(Struct):
    sha256: str
    changes: list[Change]
    kept_pins: list[KeptPin] = field(default=[], name="keptPins")


class Shape(Struct):
    generator: Generator
    inputs: list[Input]
    findings: list[Finding]
    listings: dict[str, int]
    previous: Previous | None = None
    supersedes: Supersedes | None = None
    passed_over: list[Unread] | None = field(default=None, name="passedOver")


def check_shape(signed: dict[str, Any], folder: Path) -> None:
    try:
        msgspec.convert(signed, Shape)
    except msgspec.ValidationError as error:
        raise ReportsError(f"{folder} cannot be recomputed. In report.json: {error}") from None
