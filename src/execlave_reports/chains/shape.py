"""The keys that a log's events have, learnt from its lines, as a struct decodes quickest."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
import numpy as np
from msgspec import UNSET

Column = Sequence[Any]
Columns = dict[str, Column]

MOST_KEYS = 200

_decode = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


@dataclass(frozen=True)
class Shape:
    keys: tuple[str, ...] = ()
    required: frozenset[str] = frozenset()  # every event has these
    texts: frozenset[str] = frozenset()  # and these are always text

    def widened(self, lines: Sequence[bytes]) -> "Shape":
        events = list(map(_decode, lines))
        keys = tuple({key: None for event in events for key in event})  # as written is quickest
        required = frozenset(keys).intersection(*events)
        texts = frozenset(
            key for key in required if all(bytes(event[key])[:1] == b'"' for event in events)
        )
        if not 0 < len(self.keys) <= MOST_KEYS:
            return Shape(keys, required, texts)
        keys = tuple(dict.fromkeys(keys + self.keys))
        return Shape(keys, required & self.required, texts & self.texts)

    def split(self, columns: Columns) -> tuple[list[Column], dict[str | None, Column]]:
        """The columns of text, and the values that the other columns hold."""
        others: dict[str | None, Column] = {
            key: column if key in self.required else [v for v in column if v is not UNSET]
            for key, column in columns.items()
            if key not in self.texts
        }
        return [columns[key] for key in self.texts], others

    def struct(self) -> type[msgspec.Struct]:
        """It refuses an event of any other shape."""
        fields: list[Any] = [
            (key, str if key in self.texts else Any) if key in self.required else (key, Any, UNSET)
            for key in self.keys
        ]
        return struct_of(fields, kw_only=True, forbid_unknown_fields=True)


def struct_of(fields: Iterable[tuple[Any, ...]], **options: Any) -> type[msgspec.Struct]:
    """Each field starts with its JSON key, which need not be a name that Python allows."""
    named = {f"field_{number}": field for number, field in enumerate(fields)}
    renamed: list[Any] = [(name, *field[1:]) for name, field in named.items()]
    keys = {name: field[0] for name, field in named.items()}
    return msgspec.defstruct("Event", renamed, rename=keys, gc=False, **options)


def may_repeat_a_key(
    written: bytes, keys: int, texts: Collection[Sequence[str]], others: bytes
) -> bool:
    """A key that is dropped as a repeat takes its quotes with it, so the counts would differ.

    What was decoded is `keys` keys, the columns `texts`, and the other values encoded again.
    """
    decoded = 2 * keys + 2 * sum(map(len, texts)) + _quotes(others)
    if b"\\" in written:  # a quote may be inside a text, where it may be written as an escape
        decoded += sum("".join(column).count('"') for column in texts) - written.count(rb"\u0022")
    return _quotes(written) != decoded


def _quotes(text: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord('"')))
