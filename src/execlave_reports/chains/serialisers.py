"""Each way in which a recipe turns a value into the bytes that are hashed."""

import json
import math
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

import rfc8785


class UnsafeIntegerError(ValueError):
    """RFC 8785 cannot say which integer was hashed."""


def spellings(serialiser: str, value: Any) -> Iterator[bytes]:
    """Every text that an honest writer could have hashed for this value."""
    if serialiser == "python":
        yield json.dumps(value, sort_keys=True).encode()
    elif serialiser == "jcs":
        yield from _canonical(value)
    else:
        yield _utf8(json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False))
        # Python sorts a dictionary's integer keys as numbers too, before they become text.
        for number in (_javascript_number, json.dumps):
            try:
                yield _utf8(_in_javascript_order(value, number))
            except ValueError:
                continue


def _canonical(value: Any) -> Iterator[bytes]:
    try:
        yield rfc8785.dumps(value)
    except rfc8785.IntegerDomainError:
        raise UnsafeIntegerError from None
    except (rfc8785.CanonicalizationError, UnicodeError):
        return


def _utf8(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # JavaScript escapes half a surrogate pair


def _in_javascript_order(value: Any, number: Callable[[float], str]) -> str:
    if isinstance(value, dict):
        members = (
            f"{json.dumps(key, ensure_ascii=False)}:{_in_javascript_order(value[key], number)}"
            for key in sorted(value, key=_javascript_rank)
        )
        return "{" + ",".join(members) + "}"
    if isinstance(value, list):
        return "[" + ",".join([_in_javascript_order(item, number) for item in value]) + "]"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number(value)
    return json.dumps(value, ensure_ascii=False)


def _javascript_rank(key: str) -> tuple[int, bytes]:
    """An object lists its array-index keys first, as numbers, whatever order they were set in."""
    last = 2**32 - 1
    index = int(key) if re.fullmatch(r"0|[1-9][0-9]{0,9}", key) else last
    return min(index, last), key.encode("utf-16-be", "surrogatepass")


def _javascript_number(number: float) -> str:
    """Raises if JavaScript's spelling would be that of another number."""
    if abs(number) > 1.7e308 or math.isnan(number):
        raise ValueError
    text = rfc8785.dumps(float(number)).decode()
    if isinstance(number, int) and Decimal(text) != number:
        raise ValueError
    return text
