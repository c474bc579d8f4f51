"""Reading JSON that someone else may have written."""

import json
from typing import Any


class Malformed(Exception):
    """The message finishes a sentence that starts with the document's name."""


def parse_object(data: bytes) -> dict[str, Any]:
    try:
        value = json.loads(data.decode("utf-8"), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError):
        raise Malformed("is not valid JSON") from None
    if not isinstance(value, dict):
        raise Malformed("is not a JSON object")
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # Parsers disagree on which of two equal keys wins, so two readers could see two documents.
    value = dict(pairs)
    if len(value) != len(pairs):
        raise Malformed("repeats a JSON key")
    return value
