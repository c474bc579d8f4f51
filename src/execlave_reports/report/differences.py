"""Compares two reports' figures, key by key. A list's rows are matched by what they are about."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from execlave_reports.errors import ReportsError
from execlave_reports.jsontext import encode_json

ROW_NAMES = (
    *("threshold", "agentId", "modelName", "taskType", "code", "kind", "day", "fromMinutes"),
    *("chain", "eventId", "reason", "name", "subject", "period", "value"),
)
# What a report says about its own making, as opposed to what it found.
STATED = (
    *("format", "draft", "settings", "generator"),
    *("inputs", "passedOver", "previous", "supersedes"),
)
PARAMETERS = ("period", "asOf", "scope", "eventsFrom")
ABSENT = "(absent)"


class Row(NamedTuple):
    """The step into a list: what the row is about, and which of those rows it is."""

    label: str
    nth: int = 1


# The steps to a value. Joined into one text, a key with a dot in it could stand in for another.
Place = tuple[str | Row, ...]


@dataclass(frozen=True)
class Difference:
    key: str  # as it is shown
    first: Any
    second: Any
    # Where it belongs in report.json, if anywhere.
    path: Place = field(default=(), compare=False, repr=False, kw_only=True)

    def is_under(self, *keys: str) -> bool:
        """Whether its path starts with these keys, whichever rows it goes through."""
        return tuple(step for step in self.path if isinstance(step, str))[: len(keys)] == keys


def key_of(path: Place) -> str:
    steps = (
        f".{step}"
        if isinstance(step, str)
        else f"[{step.label}{f' #{step.nth}' if step.nth > 1 else ''}]"
        for step in path
    )
    return "".join(steps).removeprefix(".")


def first_missing(body: Mapping[str, Any], path: Place) -> Place | None:
    """The path up to its first step that the body lacks."""
    value: Any = body
    for depth, step in enumerate(path, 1):
        if step not in (members := _members(value)):
            return path[:depth]
        value = members[step]
    return None


def as_read(body: Mapping[str, Any]) -> dict[str, Any]:
    """A body as a reader of report.json has it, with floats for decimals."""
    return dict(json.loads(encode_json(body)))


def differences(
    first: Mapping[str, Any], second: Mapping[str, Any], ignored: Collection[str]
) -> list[Difference]:
    a, b = ({name: body[name] for name in body if name not in ignored} for body in (first, second))
    one, other = dict(_leaves(a, b, ())), dict(_leaves(b, a, ()))
    pairs = ((place, one.get(place, ABSENT), other.get(place, ABSENT)) for place in one | other)
    return [
        Difference(key_of(place), a, b, path=place)
        for place, a, b in pairs
        if a != b or isinstance(a, bool) != isinstance(b, bool)
    ]


def changed_figures(first: Mapping[str, Any], second: Mapping[str, Any]) -> list[Difference]:
    """What a reader would call a change: not the dates that come with another period."""
    ignored = {*STATED, *PARAMETERS, "listings", "recordSpans", "history"}
    if first.get("period") != second.get("period"):
        ignored |= {"dailyCounts", "dailyCoverage", "priorPeriod"}
    return [
        found
        for found in differences(first, second, ignored)
        if found.path[-1] not in ("windowFrom", "windowTo")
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


def _leaves(value: Any, against: Any, place: Place) -> Iterator[tuple[Place, Any]]:
    """Leaves out the branches that are the same on the other side."""
    if members := _members(value):
        if value == against and repr(value) == repr(against):  # True equals 1
            return
        others = _members(against)
        for step, member in members.items():
            if isinstance(member, (dict, list)):
                yield from _leaves(member, others.get(step), (*place, step))
            else:
                yield (*place, step), member
    elif value not in ({}, []):
        yield place, value


def _members(value: Any) -> Mapping[Any, Any]:
    """An object's members, or a list's rows, by the step to each."""
    if isinstance(value, dict):
        return value
    rows: dict[Row, Any] = {}
    if isinstance(value, list) and all(isinstance(row, dict) for row in value):
        seen: Counter[str] = Counter()
        for row in value:
            names = ("id",) if "id" in row else ROW_NAMES
            label = " ".join(str(row[name]) for name in names if row.get(name) is not None)
            seen[label] += 1
            rows[Row(label, seen[label])] = row
    return rows
