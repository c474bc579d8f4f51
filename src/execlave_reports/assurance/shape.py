"""What recomputing takes for granted in a signed report.json. Other keys are compared as found."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import msgspec
from msgspec import Struct, field
from msgspec.structs import astuple, replace

from execlave_reports.errors import ReportsError
from execlave_reports.scope import Scope, parse_instant, parse_period
from execlave_reports.settings import Settings, UnrunCheck
from execlave_reports.settings_file import settings_from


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


class Link(Struct):
    sha256: str


class Period(Struct):
    start: str
    end: str


class Previous(Link):
    period: Period
    baselines: list[Link] = []
    restart: Restart | None = field(default=None, name="chainsRestarted")


class Supersedes(Struct):
    sha256: str
    changes: list[Change]
    kept_pins: list[KeptPin] = field(default=[], name="keptPins")


class Span(Struct):
    kind: str
    first_at: str = field(name="firstAt")


class Chains(Struct):
    events: int


class Shape(Struct):
    generator: Generator
    period: Period
    scope: dict[str, Any]
    inputs: list[Input]
    findings: list[Finding]
    listings: dict[str, int]
    previous: Previous | None = None
    supersedes: Supersedes | None = None
    spans: list[Span] | None = field(default=None, name="recordSpans")
    chains: Chains | None = field(default=None, name="auditChains")
    passed_over: list[Unread] | None = field(default=None, name="passedOver")


@dataclass(frozen=True)
class Choices:
    """What a report was made with."""

    scope: Scope
    settings: Settings
    lenient: bool  # about rejected rows


def signed_choices(signed: dict[str, Any], folder: Path, run_checks: bool = False) -> Choices:
    if signed.get("format") != "execlave-reports/1":
        raise ReportsError(f"{folder} is in a format that this version cannot recompute. Upgrade.")
    try:
        # A report never chooses templates to run on the auditor's machine.
        page = signed["settings"]["page"] | {"templates": None}
        as_of, start, within = parse_instant(signed["asOf"]), signed["eventsFrom"], signed["scope"]
        scope = Scope(
            parse_period(signed["period"]["label"], signed["period"]["timezone"], as_of),
            as_of,
            within["organization"],
            within["agent"],
            within["environment"],
            None if start is None else parse_instant(start, "--events-from"),
        )
        settings = settings_from(signed["settings"] | {"page": page}, f"{folder}'s settings")
        unrun = {name: UnrunCheck(*astuple(check)) for name, check in settings.checks.items()}
        return Choices(
            scope,
            settings if run_checks else replace(settings, checks={**unrun}),
            # A report on one organization does not state the others' rejected rows.
            scope.organization is not None or any(file["rejected"] for file in signed["inputs"]),
        )
    except (KeyError, TypeError):
        raise ReportsError(f"{folder} lacks the parameters that recomputing it needs.") from None


def check_shape(signed: dict[str, Any], folder: Path) -> None:
    try:
        msgspec.convert(signed, Shape)
    except msgspec.ValidationError as error:
        raise ReportsError(f"{folder} cannot be recomputed. In report.json: {error}") from None
