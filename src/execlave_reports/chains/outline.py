"""The outline of each event: numbers that say how it is linked, which take little room."""

import re
from binascii import a2b_hex
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET
from numpy.typing import NDArray

from execlave_reports.chains.checked import SURROGATE, Checked
from execlave_reports.settings import Recipe

OUTLINE = np.dtype(
    [
        ("hash", "u8", 4),
        ("link", "u8", 4),
        ("id", "i8"),  # a hash of it, which only narrows the search for shared ids
        ("sequence", "i8"),
        ("row", "i8"),
        ("file_id", "i4"),
        ("chain", "i4"),
        ("recipe", "u2"),
        ("content", "u1"),
        ("closes", "i1"),  # -1 where chains are not runs
        ("is_genesis", "?"),
    ],
    align=True,
)
CONTENTS = (
    *("ok", "payload_missing", "unsafe_integer", "unmatched"),
    *("content_changed", "duplicate_key"),
)
NO_SEQUENCE = -(2**62)
HEX = re.compile("[0-9a-f]{64}")


class UnusualError(Exception):
    """Only the database can say what these events mean."""


class Outlining(msgspec.Struct, frozen=True):
    """What all tasks must share, for their outlines to be compared."""

    recipes: tuple[str, ...]
    salt: bytes


class Outliner:
    def __init__(self, recipe: Recipe, shared: Outlining) -> None:
        self._recipe, self._shared = recipe, shared
        self._geneses = self._digests(recipe.genesis)
        self.chains: dict[str | None, int] = {}

    def outline(self, file_id: int, block: Checked) -> bytes:
        recipe, count = self._recipe, len(block.rows)
        hashes, ids, links = (_texts(block, path) for path in (recipe.hash, recipe.id, recipe.link))
        if not block.has_all(recipe.hash, hashes):
            raise UnusualError
        if not block.has_all(recipe.id, ids):
            ids = [stated if id is None else id for id, stated in zip(ids, hashes, strict=True)]
        if not block.has_all(recipe.link, links):
            links = [link or "" for link in links]
        found = np.zeros(count, OUTLINE)
        found["hash"] = own = self._digests(hashes)
        if links[1:] == hashes[:-1]:  # one chain, in order
            linked = np.concatenate([self._digests(links[:1]), own[:-1]])
        else:
            linked = self._digests(links)
        found["link"] = linked
        found["id"] = np.fromiter(map(hash, ids), np.int64, count)
        found["sequence"] = (
            _sequences(block.at(recipe.sequence)) if recipe.sequence else NO_SEQUENCE
        )
        found["row"], found["file_id"] = _numbers(block.rows), file_id
        found["chain"] = self._chain_numbers(block)
        found["recipe"] = _coded(block.recipes, self._shared.recipes.index)
        found["content"] = _coded(block.contents, CONTENTS.index)
        maybe = np.flatnonzero((linked[:, :1] == self._geneses[:, 0]).any(axis=1))
        found["is_genesis"][maybe] = (linked[maybe, None] == self._geneses).all(axis=2).any(axis=1)
        found["closes"] = (
            _among(_texts(block, recipe.event_type), recipe.closing_events)
            if recipe.closing_events
            else -1
        )
        return found.tobytes()

    def _digests(self, texts: Sequence[Any]) -> NDArray[np.uint64]:
        """All 256 bits of each hash. Other text gets a stand-in that nobody can foresee."""
        joined = ",".join(texts).encode()
        codes = np.frombuffer(joined + b",", np.uint8)
        digests = None
        if len(codes) == 65 * len(texts):
            digits = codes.reshape(-1, 65)[:, :64]
            if not (codes - np.uint8(ord("A")) < 6).any():
                digests = _from_hex(digits.tobytes())
        if digests is None:
            digests = b"".join(
                a2b_hex(text)
                if HEX.fullmatch(text)
                else sha256(self._shared.salt + text.encode()).digest()
                for text in texts
            )
        return np.frombuffer(digests, np.uint64).reshape(-1, 4)

    def _chain_numbers(self, block: Checked) -> Any:
        names: Sequence[Any] = [None]
        for number, paths in enumerate(self._recipe.chain):
            parts = [_texts(block, path) for path in paths]
            own = parts[0] if len(parts) == 1 else list(map(_joined, *parts))
            names = [a or b for a, b in zip(names, own, strict=True)] if number else own
            if all(names):
                break
        else:
            names = [name or "(unnamed)" for name in names] if self._recipe.chain else names
        return _coded(names, lambda name: self.chains.setdefault(name, len(self.chains)))


def _from_hex(digits: bytes) -> bytes | None:
    try:
        return a2b_hex(digits)
    except ValueError:
        return None


def _texts(block: Checked, path: str) -> Sequence[Any]:
    texts = block.texts(path, _text)
    if block.is_exact and SURROGATE.search(texts[0] or ""):
        raise UnusualError
    return texts


def _text(value: object) -> str | None:
    if type(value) is int and abs(value) < -NO_SEQUENCE:
        return str(value)
    if value is None or value is UNSET:
        return None
    raise UnusualError


def _joined(*parts: str | None) -> str:
    return "/".join([part for part in parts if part is not None])


def _sequences(values: Sequence[Any]) -> Any:
    if set(map(type, values)) != {int}:
        values = list(map(_sequence, values))
    elif min(values) <= NO_SEQUENCE or max(values) >= -NO_SEQUENCE:
        raise UnusualError
    return _numbers(values)


def _sequence(value: object) -> int:
    text = value if isinstance(value, str) else _text(value)
    if text is not None and not re.fullmatch("-?[0-9]{1,18}", text):
        raise UnusualError
    return NO_SEQUENCE if text is None else int(text)


def _numbers(values: Sequence[int]) -> Any:
    if isinstance(values, range):
        return np.arange(values.start, values.stop)
    return np.fromiter(values, np.int64, len(values))


def _coded(values: Sequence[Any], code: Callable[[Any], int]) -> Any:
    if values[0] == values[-1] and values.count(values[0]) == len(values):
        return code(values[0])
    codes = {value: code(value) for value in set(values)}
    return np.fromiter(map(codes.__getitem__, values), np.int32, len(values))


def _among(texts: Sequence[Any], wanted: Sequence[str]) -> Any:
    return np.frombuffer(bytes(map(frozenset(wanted).__contains__, texts)), np.bool_)
