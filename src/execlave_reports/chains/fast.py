"""The fast check of a block of lines. Where it cannot be sure, it says nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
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
from execlave_reports.chains.shape import Columns, Shape, may_repeat_a_key, struct_of

DIGITS = bytes.maketrans(b"123456789,[-", b"000000000:::")
LONG_INTEGER = re.compile(rb"[:,\[]-?(\d{16,})")
FEW_LINES = 8  # these mostly show the shape of all
FEW_CHARACTERS = 12  # up to this many, replacing each in turn is quicker than a search
NOT_ASCII = re.compile(r"[^\x00-\x7e]+")
EXPONENT = re.compile(rb"e[-+]?\d+[,}\]]")
WHOLE = re.compile(rb"\.0[,}\]]")
ASTRAL = re.compile(rb"[\xf0-\xf4]")

_encode = msgspec.json.Encoder(order="deterministic").encode
_spaced: Callable[[bytes], Any] = partial(msgspec.json.format, indent=0)
_hexdigest = type(sha256()).hexdigest


@dataclass(frozen=True)
class Block:
    columns: Columns  # UNSET where an event lacks the key
    contents: list[str | None]  # None is left to the exact serialisers
    text_keys: frozenset[str]


class FastCheck:
    """Checks by the first recipe, in its first spelling."""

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
            if self._is_jcs and _is_beyond_jcs(encoded):
                return None
            if _has_odd_number(encoded, self._is_jcs):
                to_hash, payloads = self._columns(map(self._decode_respelled, lines)), []
            contents = self._contents(to_hash, payloads, len(lines))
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
        self._decode_respelled = msgspec.json.Decoder(event, float_hook=self._respelled).decode

    def _respelled(self, number: str) -> Raw:
        return Raw(rfc8785.dumps(float(number)) if self._is_jcs else repr(float(number)))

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
            texts = _ascii_escaped(spaced).split(b"\n")
        return tuple(map(_hexdigest, map(sha256, texts)))


def with_nulls(column: Sequence[Any]) -> Sequence[Any]:
    return [None if value is UNSET else value for value in column]


def _has_odd_number(text: bytes, is_jcs: bool) -> bool:
    """Only very small, very large and whole floats are spelt differently from writer to writer."""
    codes = np.frombuffer(text, np.uint8)
    may_have_exponent = ((codes[1:] == ord("e")) & (codes[:-1] - np.uint8(ord("0")) < 10)).any()
    if may_have_exponent and EXPONENT.search(text):
        return True
    return b"0.0000" in text or bool(is_jcs and WHOLE.search(text))


def _is_beyond_jcs(text: bytes) -> bool:
    """An integer may be too long for RFC 8785, or keys may sort otherwise in UTF-16."""
    if (b"\xee" in text or b"\xef" in text) and ASTRAL.search(text):
        return True
    has_long = b":" + b"0" * 16 in text.translate(DIGITS)
    return has_long and any(int(digits) >= 2**53 for digits in LONG_INTEGER.findall(text))


def _ascii_escaped(text: bytes) -> bytes:
    codes, decoded = np.frombuffer(text, np.uint8), text.decode()
    found = set(codes[np.flatnonzero(codes >= 0x7F)].tobytes().decode())
    if len(found) > FEW_CHARACTERS:
        return NOT_ASCII.sub(lambda run: _escaped(run[0]), decoded).encode()
    for character in found:
        decoded = decoded.replace(character, _escaped(character))
    return decoded.encode()


def _escaped(text: str) -> str:
    return encode_basestring_ascii(text)[1:-1]
