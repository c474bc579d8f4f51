"""The exact check of one event's content, from its text as exported."""

import hashlib
import json
from typing import Any

from execlave_reports.chains.recipes import Recipes
from execlave_reports.chains.serialisers import UnsafeIntegerError, spellings
from execlave_reports.settings import Recipe


class DuplicateKeyError(ValueError):
    pass


def judge(line: bytes, candidates: Recipes, is_wrapped: bool) -> tuple[str, str]:
    """Returns the recipe that fits best, and `ok` or why the event's hash was not reproduced."""
    first = next(iter(candidates))
    try:
        event = _decode(line.decode().removeprefix("\ufeff"))
        if is_wrapped:
            event = event["event"]
            event = _decode(event) if isinstance(event, str) else event
    except DuplicateKeyError:
        return first, "duplicate_key"
    except ValueError:  # DuckDB reads a little more than JSON, such as a trailing comma
        return first, "content_changed"
    for name, recipe in candidates.items():
        if result := _check(event, recipe):
            return name, result
    is_guess = any(recipe.is_guess for recipe in candidates.values())
    return first, "unmatched" if is_guess else "content_changed"


def _check(event: dict[str, Any], recipe: Recipe) -> str | None:
    if recipe.hashed:
        hashed = {name: event.get(name) for name in recipe.hashed}
    else:
        hashed = {name: value for name, value in event.items() if name != recipe.hash}
    try:
        if not _matches(hashed, event.get(recipe.hash), recipe):
            return None
        if recipe.payload is None or recipe.payload_hash is None:
            return "ok"
        if recipe.payload not in event:
            return "payload_missing"
        is_sound = _matches(event[recipe.payload], event.get(recipe.payload_hash), recipe)
    except UnsafeIntegerError:
        return "unsafe_integer"
    return "ok" if is_sound else None


def _matches(value: object, stated: object, recipe: Recipe) -> bool:
    texts = spellings(recipe.serialiser, value)
    return any(hashlib.sha256(text).hexdigest() == stated for text in texts)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise DuplicateKeyError
    return members


_decode = json.JSONDecoder(object_pairs_hook=_unique).decode
