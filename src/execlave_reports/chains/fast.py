"""The fast check of a block of lines. Where it cannot be sure, it says nothing."""

import codecs
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import repeat
from json.encoder import encode_basestring_ascii
from typing import Any

import msgspec
import numpy as np
import rfc8785
from msgspec import UNSET, Raw
from msgspec.structs import astuple

from execlave_reports.chains.recipes import Recipes, hashed_time

Columns = dict[str, Sequence[Any]]

MOST_KEYS = 200
DIGITS = bytes.maketrans(b"123456789,[-", b"000000000:::")
LONG_INTEGER = re.compile(rb"[:,\[]-?(\d{16,})")
ASTRAL = re.compile(rb"[\xf0-\xf4]")

_encode = msgspec.json.Encoder(order="deterministic").encode
_decode_any = msgspec.json.Decoder(dict[str, Raw]).decode
_hexdigest = type(sha256()).hexdigest


@dataclass(frozen=True)
class Block:
    columns: Columns  # UNSET where an event lacks the key
    contents: list[str | None]  # None is left to the exact serialisers


class FastCheck:
    """Checks by the first recipe. It learns the events' keys, as a struct decodes quickest."""

    def __init__(self, candidates: Recipes) -> None:
        self._recipe = next(iter(candidates.values()))
        ways = {
            (r.serialiser, r.hashed, r.payload, r.payload_hash, r.utc_as)
            for r in candidates.values()
        }
        # RFC 8785 has one spelling, so under it alone a mismatch needs no second opinion.
        is_final = len(ways) == 1 and self._recipe.serialiser == "jcs" and self._recipe.is_guess
        self._mismatch = "unmatched" if is_final else None
        self._has_respelled = False
        self._learn(())

    def check(self, lines: Sequence[bytes]) -> Block | None:
        """None if any line is unusual."""
        self._has_respelled = False
        try:
            events = self._events(lines)
            text = _encode(events)
            if _may_repeat_a_key(b"".join(lines), text):
                return None
            if self._recipe.serialiser == "jcs" and _is_beyond_jcs(text):
                return None
            columns = self._columns(events)
            contents = self._contents(columns, len(lines))
            if self._has_respelled:
                columns = self._columns(map(self._decode_as_written, lines))
        except (msgspec.MsgspecError, ValueError, RecursionError):
            return None
        return Block(columns, contents)

    def _events(self, lines: Sequence[bytes]) -> list[Any]:
        try:
            return list(map(self._decode, lines))
        except msgspec.ValidationError:
            keys = {key for line in lines for key in _decode_any(line)}
            self._learn(keys if len(self._keys) > MOST_KEYS else keys.union(self._keys))
            return list(map(self._decode, lines))

    def _learn(self, keys: Iterable[str]) -> None:
        recipe = self._recipe
        order = (lambda key: key.encode("utf-16-be")) if recipe.serialiser == "jcs" else str
        known = sorted(keys)
        hashed = sorted(set(recipe.hashed) or set(known) - {recipe.hash}, key=order)
        event, self._hashed_struct = _struct(known), _struct(hashed)
        self._keys, self._hashed = known, hashed
        self._decode = msgspec.json.Decoder(event, float_hook=self._number).decode
        self._decode_as_written = msgspec.json.Decoder(event).decode

    def _number(self, text: str) -> float | Raw:
        """A value that msgspec spells as the recipe spells this number."""
        number = float(text)
        is_jcs = self._recipe.serialiser == "jcs"
        if 1e-4 <= abs(number) < 1e15 and not (is_jcs and number.is_integer()):
            return number
        if not math.isfinite(number):
            raise ValueError
        self._has_respelled = True
        return Raw(rfc8785.dumps(number) if is_jcs else repr(number))

    def _columns(self, events: Iterable[Any]) -> Columns:
        return dict(zip(self._keys, zip(*map(astuple, events), strict=True), strict=True))

    def _contents(self, columns: Columns, count: int) -> list[str | None]:
        recipe, absent = self._recipe, [UNSET] * count
        members = {key: columns.get(key, absent) for key in self._hashed}
        if not members:
            return [None] * count
        if recipe.hashed:
            members = {key: with_nulls(column) for key, column in members.items()}
        if recipe.utc_as and recipe.time in members:
            members[recipe.time] = list(map(hashed_time, members[recipe.time], repeat(recipe)))
        own = self._digests(map(self._hashed_struct, *members.values()))
        stated = columns.get(recipe.hash, absent)
        contents: list[str | None] = ["ok"] * count
        if recipe.payload and recipe.payload_hash:
            payloads = columns.get(recipe.payload, absent)
            found = self._digests(with_nulls(payloads))
            wanted = columns.get(recipe.payload_hash, absent)
            if found != wanted or UNSET in payloads:
                contents = [
                    "payload_missing" if payload is UNSET else "ok" if a == b else self._mismatch
                    for payload, a, b in zip(payloads, found, wanted, strict=True)
                ]
        if own != stated:
            pairs = zip(contents, own, stated, strict=True)
            contents = [content if a == b else self._mismatch for content, a, b in pairs]
        return contents

    def _digests(self, values: Iterable[Any]) -> tuple[str, ...]:
        texts: Iterable[bytes] = map(_encode, values)
        if self._recipe.serialiser == "python":
            spaced = b"\n".join([msgspec.json.format(text, indent=0) for text in texts])
            texts = _ascii_escaped(spaced).split(b"\n")
        return tuple(map(_hexdigest, map(sha256, texts)))


def with_nulls(column: Sequence[Any]) -> Sequence[Any]:
    return [None if value is UNSET else value for value in column]


def _struct(keys: Sequence[str]) -> type[msgspec.Struct]:
    names = {f"field_{number}": key for number, key in enumerate(keys)}
    fields: list[Any] = [(name, Any, UNSET) for name in names]
    return msgspec.defstruct("Event", fields, rename=names, gc=False, forbid_unknown_fields=True)


def _may_repeat_a_key(written: bytes, decoded: bytes) -> bool:
    """A repeated key takes its quotes with it when it is dropped. An escape may hide a quote."""
    hidden = written.count(rb"\u0022") if b"\\" in written else 0
    return _quotes(written) + hidden != _quotes(decoded)


def _quotes(text: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord('"')))


def _is_beyond_jcs(text: bytes) -> bool:
    """An integer may be too long for RFC 8785, or keys may sort otherwise in UTF-16."""
    if (b"\xee" in text or b"\xef" in text) and ASTRAL.search(text):
        return True
    has_long = b":" + b"0" * 16 in text.translate(DIGITS)
    return has_long and any(int(digits) >= 2**53 for digits in LONG_INTEGER.findall(text))


def _ascii_escaped(text: bytes) -> bytes:
    if not text.isascii():
        text = text.decode().encode("ascii", "json_escape")
    return text.replace(b"\x7f", rb"\u007f")


def _escape(error: Any) -> tuple[str, int]:
    return encode_basestring_ascii(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json_escape", _escape)
