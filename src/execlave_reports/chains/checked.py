"""Some events whose content has been checked, column by column."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Checked:
    rows: Sequence[int]
    recipes: Sequence[str]
    contents: Sequence[str | None]
    columns: Mapping[str, Sequence[Any]]  # UNSET where an event lacks the key
    text_keys: Collection[str] = ()  # every event has text under these
    is_exact: bool = False  # one line, which may hold what only Python's own parser reads
    cause: str | None = None  # why that line is no event

    def inside(self, keys: Sequence[str]) -> Sequence[Any]:
        column = self.columns.get(keys[0]) or [None] * len(self.rows)
        for key in keys[1:]:
            column = [v.get(key) if type(v) is dict else _item(v, key) for v in column]
        return column

    def at(self, path: str) -> Sequence[Any]:
        return self.inside(path.split("/"))

    def texts(self, path: str, convert: Callable[[Any], str | None]) -> Sequence[str | None]:
        if self._is_text(path):
            return self.columns[path]
        return [value if type(value) is str else convert(value) for value in self.at(path)]

    def has_all(self, path: str, texts: Sequence[str | None]) -> bool:
        return self._is_text(path) or None not in texts

    def _is_text(self, path: str) -> bool:
        return path in self.text_keys and "/" not in path


def _item(value: Any, key: str) -> Any:
    is_there = type(value) is list and key.isdecimal() and int(key) < len(value)
    return value[int(key)] if is_there else None
