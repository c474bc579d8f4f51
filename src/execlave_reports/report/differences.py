"""Compares two reports' figures, key by key. A list's rows are matched by what they are about."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from execlave_reports.errors import ReportsError
from execlave_reports.jsontext import encode_json

ROW_NAMES = (
    *("threshold", "agentId", "modelName", "taskType", "code", "kind", "day", "fromMinutes"),
    *("chain", "eventId", "reason", "name"),
)
# What a report says about its own making, as opposed to what it found.
STATED = ("format", "draft", "settings", "generator", "inputs", "previous", "supersedes")
PARAMETERS = ("period", "asOf", "scope", "eventsFrom")
ABSENT = "(absent)"
# The steps to a value. Joined into one text, a key with a dot in it could stand in for another.
Place = tuple[str, ...]


@dataclass(frozen=True)
class Difference:
    key: str
    first: Any
    second: Any


@dataclass(frozen=True)
class Findings:
    """What a check found. In a difference, the signed value is first and the recomputed second."""

    differences: list[Difference] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Findings") -> None:
        self.differences.extend(other.differences)
        self.unchecked.extend(other.unchecked)
        self.notes.extend(other.notes)


def as_read(body: Mapping[str, Any]) -> dict[str, Any]:
    """A body as a reader of report.json has it, with floats for decimals."""
    return dict(json.loads(encode_json(body)))


def differences(
    first: Mapping[str, Any], second: Mapping[str, Any], ignored: Collection[str]
) -> list[Difference]:
    one, other = (
        {
            place: value
            for name in body
            if name not in ignored
            for place, value in _leaves(body[name], (name,))
        }
        for body in (first, second)
    )
    pairs = ((place, one.get(place, ABSENT), other.get(place, ABSENT)) for place in one | other)
    return [
        Difference("".join(place), a, b)
        for place, a, b in pairs
        if a != b or isinstance(a, bool) != isinstance(b, bool)
    ]


def changed_figures(first: Mapping[str, Any], second: Mapping[str, Any]) -> list[Difference]:
    """What a reader would call a change: not the dates that come with another period."""
    ignored = {*STATED, *PARAMETERS, "listings", "recordSpans"}
    if first.get("period") != second.get("period"):
        ignored |= {"dailyCoverage", "priorPeriod"}
    return [
        found
        for found in differences(first, second, ignored)
        if not found.key.endswith(("windowFrom", "windowTo"))
        and {repr(found.first), repr(found.second)} != {repr(None), repr(ABSENT)}
    ]


def read_side(path: Path) -> dict[str, Any]:
    """A report folder, a report.json, or the vendor's JSON with its confirmationCoverage."""
    file = path / "report.json" if path.is_dir() else path
    try:
        found = json.loads(file.read_bytes())
    except (ValueError, RecursionError):
        raise ReportsError(f"{file} is not JSON. Give a report folder or a JSON file.") from None
    pending = [found]
    for value in pending:
        if isinstance(value, dict) and isinstance(value.get("confirmationCoverage"), dict):
            return value
        if isinstance(value, dict) and "coveragePct" in value:
            return {"confirmationCoverage": value}
        pending.extend(value.values() if isinstance(value, dict) else ())
    raise ReportsError(f"{file} has no confirmationCoverage. Give a report, ours or the vendor's.")


def _leaves(value: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    if isinstance(value, dict) and value:
        for name, member in value.items():
            yield from _leaves(member, (*place, f".{name}"))
    elif isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
        seen: Counter[str] = Counter()
        for row in value:
            names = ("id",) if "id" in row else ROW_NAMES
            label = " ".join(str(row[name]) for name in names if row.get(name) is not None)
            seen[label] += 1
            nth = f" #{seen[label]}" if seen[label] > 1 else ""
            yield from _leaves(row, (*place, f"[{label}", f"{nth}]"))
    elif value not in ({}, []):
        yield place, value
