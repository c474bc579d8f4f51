"""Each way in which a recipe turns a value into the bytes that are hashed."""

import json
import math
import re
import sys
from collections.abc import Container, Iterator
from contextlib import suppress
from decimal import Decimal
from functools import partial
from itertools import chain, combinations, islice
from typing import Any

import rfc8785

NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?(e[-+][0-9]{1,3})?")
GUESSES = 64

Place = tuple[str | None, ...]  # the keys that lead to a value; None leads into a list

_compact = partial(json.dumps, separators=(",", ":"), ensure_ascii=False)


class UnsafeIntegerError(ValueError):
    """RFC 8785 cannot say which integer was hashed."""


def spellings(serialiser: str, value: Any) -> Iterator[bytes]:
    """Every text that an honest writer could have hashed for this value."""
    if serialiser == "python":
        yield json.dumps(value, sort_keys=True).encode()
        yield from (json.dumps(each).encode() for each in _in_python_orders(value))
    elif serialiser == "jcs":
        yield from _canonical(value)
    else:
        yield _utf8(_compact(value, sort_keys=True))
        with suppress(ValueError):
            yield _utf8(_javascript(value))
        yield from (_utf8(_compact(each)) for each in _in_python_orders(value))


def _in_python_orders(value: Any) -> Iterator[Any]:
    """JSON hides two things that decided the order of a Python writer's keys.

    Keys that were numbers were sorted as numbers, and ProofLedger sorts nothing inside a tuple.
    Each guess holds for one path, so that the rows of a long list count as one doubt.
    """
    doubts: dict[Place, None] = {}

    def arrange(item: Any, place: Place, guesses: Container[Place], is_sorted: bool) -> Any:
        if isinstance(item, list):
            inside = (*place, None)
            if any(isinstance(each, dict | list) for each in item):
                doubts[inside] = None
            is_sorted = is_sorted and inside not in guesses
            return [arrange(each, inside, guesses, is_sorted) for each in item]
        if not isinstance(item, dict):
            return item
        keys = sorted(item) if is_sorted else list(item)
        is_numeric = all(map(NUMBER.fullmatch, keys))
        if is_sorted and is_numeric and keys != (as_numbers := sorted(keys, key=Decimal)):
            doubts[*place, ""] = None
            keys = as_numbers if (*place, "") in guesses else keys
        return {
            key: arrange(item[key], (*place, "0" if is_numeric else key), guesses, is_sorted)
            for key in keys
        }

    arrange(value, (), (), True)
    numbers = {place for place in doubts if place[-1] is not None}
    mixed = (set(some) for n in range(len(doubts)) for some in combinations(doubts, n + 1))
    for guesses in islice(chain([numbers] if numbers else [], mixed), GUESSES):
        yield arrange(value, (), guesses, True)


def _canonical(value: Any) -> Iterator[bytes]:
    try:
        yield rfc8785.dumps(value)
    except rfc8785.IntegerDomainError:
        raise UnsafeIntegerError from None
    except (rfc8785.CanonicalizationError, UnicodeError):
        return


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # JavaScript escapes half a surrogate pair


def _javascript(value: Any) -> str:
    if isinstance(value, dict):
        members = (
            f"{json.dumps(key, ensure_ascii=False)}:{_javascript(value[key])}"
            for key in sorted(value, key=_javascript_rank)
        )
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join([_javascript(item) for item in value]) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _javascript_number(value)
    return json.dumps(value, ensure_ascii=False)


def _javascript_rank(key: str) -> tuple[int, bytes]:
    """An object lists its array-index keys first, as numbers, whatever order they were set in."""
    last = 2**32 - 1
    index = int(key) if re.fullmatch(r"0|[1-9][0-9]{0,9}", key) else last
    return min(index, last), key.encode("utf-16-be", "surrogatepass")


def _javascript_number(number: float) -> str:
    """Raises if JavaScript's spelling would be that of another number."""
    if abs(number) > sys.float_info.max or math.isnan(number):
        raise ValueError
    text = rfc8785.dumps(float(number)).decode()
    if isinstance(number, int) and Decimal(text) != number:
        raise ValueError
    return text
