"""How a report's settings differ from those that the previous report signed."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal, InvalidOperation
from typing import Any

import msgspec

from execlave_reports.settings import Settings

Place = tuple[str, ...]
TEMPLATES = ("page", "templates")  # no recomputation has them, and `generator` signs their digest
DECIMALS = ("thresholds", "currency_rates")  # signed as text, in which 90 may be 90.0


def settings_changed(signed: dict[str, Any], settings: Settings) -> list[dict[str, Any]]:
    """A setting that the earlier version lacked had its default."""
    with suppress(msgspec.ValidationError):
        signed = msgspec.convert(signed, Settings).as_signed()
    old, new = (dict(_leaves(json.loads(json.dumps(s)))) for s in (signed, settings.as_signed()))
    return [
        {"key": ".".join(place), "old": old.get(place), "new": new.get(place)}
        for place in sorted(old.keys() | new.keys())
        if place != TEMPLATES and _meaning(place, old.get(place)) != _meaning(place, new.get(place))
    ]


def _leaves(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    if place == ("exceptions",):
        yield from (((*place, exception["id"]), exception) for exception in value)
    elif isinstance(value, dict):
        for key, member in value.items():
            yield from _leaves(member, (*place, key))
    else:
        yield place, value


def _meaning(place: Place, value: Any) -> Any:
    if place[0] in DECIMALS and isinstance(value, str):
        with suppress(InvalidOperation):
            return Decimal(value)
    return value
