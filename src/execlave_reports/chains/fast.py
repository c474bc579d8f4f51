"""The fast check of a block of lines. Where it cannot be sure, it says nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from itertools import repeat
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import astuple

from execlave_reports.chains.recipes import Recipes, hashed_time
from execlave_reports.chains.shape import Columns, Shape, may_repeat_a_key, struct_of
from execlave_reports.chains.spelling import (
    as_javascript,
    as_python,
    ascii_escaped,
    has_odd_number,
    is_beyond_javascript,
    is_beyond_jcs,
)

FEW_LINES = 8  # these mostly show the shape of all

_encode = msgspec.json.Encoder(order="deterministic").encode
_spaced: Callable[[bytes], Any] = partial(msgspec.json.format, indent=0)
_hexdigest = type(sha256()).hexdigest


@dataclass(frozen=True)
class Block:
    columns: Columns  # UNSET where an event lacks the key
    contents: list[str | None]  # None is left to the exact serialisers
    text_keys: frozenset[str]


class FastCheck:
    """Checks by the first recipe, in its usual spellings."""

    def __init__(self, candidates: Recipes) -> None:
        self._recipe = next(iter(candidates.values()))
        ways = {
            (r.serialiser, r.hashed, r.payload, r.payload_hash, r.utc_as)
            for r in candidates.values()
        }
        # RFC 8785 has one spelling, so under it alone a mismatch needs no second opinion.
        is_final = len(ways) == 1 and self._recipe.serialiser == "jcs" and self._recipe.is_guess
        self._mismatch = "unmatched" if is_final else None
        self._is_jcs = self._recipe.serialiser == "jcs"
        self._learn(Shape())

    def check(self, lines: Sequence[bytes], text: bytes) -> Block | None:
        """None if any line is unusual."""
        try:
            to_hash = columns = self._columns(self._events(lines))
            texts, others = self._shape.split(columns)
            keys = sum(map(len, [*texts, *others.values()]))
            # Payloads are most of the work, so they are encoded once, for all purposes.
            payloads = list(map(_encode, others.pop(self._recipe.payload, ())))
            encoded = b"[%b,%b]" % (_encode(list(others.values())), b",".join(payloads))
            if may_repeat_a_key(text, keys, texts, encoded):
                return None
            if self._is_jcs and is_beyond_jcs(encoded):
                return None
            if is_odd := has_odd_number(encoded, self._is_jcs):
                to_hash, payloads = self._columns(map(self._decode_respelled, lines)), []
            contents = self._contents(to_hash, payloads, len(lines))
            if is_odd and self._may_be_javascript and None in contents:
                contents = self._with_javascript(lines, contents, encoded)
        except (msgspec.MsgspecError, ValueError, RecursionError):
            return None
        return Block(columns, contents, self._shape.texts)

    def _events(self, lines: Sequence[bytes]) -> list[Any]:
        for sample in (lines[:FEW_LINES], lines):
            try:
                return list(map(self._decode, lines))
            except msgspec.ValidationError:
                self._learn(self._shape.widened(sample))
        return list(map(self._decode, lines))

    def _learn(self, shape: Shape) -> None:
        hashed = sorted(
            set(self._recipe.hashed) or set(shape.keys) - {self._recipe.hash},
            key=(lambda key: key.encode("utf-16-be")) if self._is_jcs else str,
        )
        event, self._hashed_struct = shape.struct(), struct_of((key, Any) for key in hashed)
        self._shape, self._hashed = shape, hashed
        self._decode = msgspec.json.Decoder(event).decode
        self._decode_javascript = msgspec.json.Decoder(event, float_hook=as_javascript).decode
        as_written = as_javascript if self._is_jcs else as_python
        self._decode_respelled = msgspec.json.Decoder(event, float_hook=as_written).decode
        self._may_be_javascript = self._recipe.serialiser == "compact" and all(
            key.isascii() and not key.isdecimal() for key in hashed
        )

    def _with_javascript(
        self, lines: Sequence[bytes], contents: list[str | None], encoded: bytes
    ) -> list[str | None]:
        """Tries the events that did not match again, with numbers as JavaScript spells them."""
        if is_beyond_javascript(encoded):
            return contents
        left = [line for line, content in zip(lines, contents, strict=True) if content is None]
        columns = self._columns(map(self._decode_javascript, left))
        again = iter(self._contents(columns, [], len(left)))
        return [content or next(again) for content in contents]

    def _columns(self, events: Iterable[Any]) -> Columns:
        return dict(zip(self._shape.keys, zip(*map(astuple, events), strict=True), strict=True))

    def _contents(self, columns: Columns, encoded: list[bytes], count: int) -> list[str | None]:
        recipe, required, absent = self._recipe, self._shape.required, [UNSET] * count
        members = {key: columns.get(key, absent) for key in self._hashed}
        if not members:
            return [None] * count
        if recipe.hashed:
            members |= {key: with_nulls(members[key]) for key in members.keys() - required}
        if recipe.utc_as and recipe.time in members:
            members[recipe.time] = list(map(hashed_time, members[recipe.time], repeat(recipe)))
        own = self._digests(map(_encode, map(self._hashed_struct, *members.values())))
        stated = columns.get(recipe.hash, absent)
        contents: list[str | None] = ["ok"] * count
        if recipe.payload and recipe.payload_hash:
            payloads = columns.get(recipe.payload, absent)
            may_lack = recipe.payload not in required
            if len(encoded) < count:
                encoded = list(map(_encode, with_nulls(payloads)))
            found = self._digests(encoded)
            wanted = columns.get(recipe.payload_hash, absent)
            if found != wanted or may_lack:
                contents = [
                    "payload_missing" if payload is UNSET else "ok" if a == b else self._mismatch
                    for payload, a, b in zip(payloads, found, wanted, strict=True)
                ]
        if own != stated:
            pairs = zip(contents, own, stated, strict=True)
            contents = [content if a == b else self._mismatch for content, a, b in pairs]
        return contents

    def _digests(self, texts: Iterable[bytes]) -> tuple[str, ...]:
        if self._recipe.serialiser == "python":
            spaced = b"\n".join(map(_spaced, texts))
            texts = ascii_escaped(spaced).split(b"\n")
        return tuple(map(_hexdigest, map(sha256, texts)))


def with_nulls(column: Sequence[Any]) -> Sequence[Any]:
    return [None if value is UNSET else value for value in column]
