"""The exact check of one event's content, from its text as exported."""

import hashlib
import json
from typing import Any

from execlave_reports.chains.recipes import Recipes, hashed_time
from execlave_reports.chains.serialisers import UnsafeIntegerError, spellings
from execlave_reports.settings import Recipe


class DuplicateKeyError(ValueError):
    pass


class UnreadableError(Exception):
    """Holds the cause, as a bad row gives it."""


def judge_line(line: bytes, candidates: Recipes) -> tuple[dict[str, Any], str, str]:
    """Returns the event, the recipe that fits best, and `ok` or why its hash was not reproduced."""
    if not line.lstrip().startswith(b"{"):
        raise UnreadableError("not_json")
    try:
        text = line.decode()
        try:
            event = _decode(text)
        except DuplicateKeyError:
            event = json.loads(text, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
            return event, next(iter(candidates)), "duplicate_key"
    except UnicodeDecodeError:
        raise UnreadableError("not_text") from None
    except ValueError:
        raise UnreadableError("not_json") from None
    return event, *_best(event, candidates)


def _best(event: dict[str, Any], candidates: Recipes) -> tuple[str, str]:
    for name, recipe in candidates.items():
        if result := _check(event, recipe):
            return name, result
    is_guess = any(recipe.is_guess for recipe in candidates.values())
    return next(iter(candidates)), "unmatched" if is_guess else "content_changed"


def _check(event: dict[str, Any], recipe: Recipe) -> str | None:
    if recipe.hashed:
        hashed = {name: event.get(name) for name in recipe.hashed}
    else:
        hashed = {name: value for name, value in event.items() if name != recipe.hash}
    if recipe.time in hashed:
        hashed[recipe.time] = hashed_time(hashed[recipe.time], recipe)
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
