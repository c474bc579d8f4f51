"""Finds the record that a row with no full identity is a copy of.

Agreement is not transitive: a thin row can agree with two records that differ from each other.
So rows are dealt out one by one, in an order that their content fixes, which SQL does badly.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import compress, groupby
from typing import NamedTuple

Cells = Sequence[str | None]


class Copy(NamedTuple):
    anchor: str
    id: int
    file_id: int
    key: str
    is_loose: bool
    cells: Cells


@dataclass
class Record:
    key: str
    cells: Cells
    file_ids: set[int] = field(default_factory=set)

    def agrees_with(self, cells: Cells) -> bool:
        return all(a == b or a is None or b is None for a, b in zip(self.cells, cells, strict=True))

    def holds(self, cells: Cells) -> bool:
        return all(b is None or a == b for a, b in zip(self.cells, cells, strict=True))

    def take(self, copy: Copy) -> None:
        self.cells = [b if a is None else a for a, b in zip(self.cells, copy.cells, strict=True)]
        self.file_ids.add(copy.file_id)


def moves(copies: Iterable[Copy], counted: bool) -> Iterator[tuple[int, str]]:
    """The id and new key of each copy that needs one. Copies come as `thin_copies.sql` has them."""
    for group in _groups(copies):
        records: dict[str, Record] = {}
        homes: dict[Cells, dict[str, Record]] = {}
        for copy in group:
            key = copy.key
            equals = homes.setdefault(tuple(copy.cells), {})
            if copy.is_loose:
                # Where an equal row went is the best match, so that it claims no needless merge.
                found = _home(copy, equals.values(), counted)
                if not found and not counted:
                    # Next, one that has all its values, so that no span gains another's evidence.
                    found = next((r.key for r in records.values() if r.holds(copy.cells)), None)
                found = found or _home(copy, records.values(), counted)
                key = found or (f"row {copy.id}" if counted else key)
            equals[key] = records.setdefault(key, Record(key, copy.cells))
            records[key].take(copy)
            if key != copy.key:
                yield copy.id, key


def _groups(copies: Iterable[Copy]) -> Iterator[list[Copy]]:
    """Rows can agree only if they share the cells that all of them fill. It keeps groups small."""
    for _, anchored in groupby(copies, lambda copy: copy.anchor):
        rows = list(anchored)
        filled = [None not in cells for cells in zip(*(row.cells for row in rows), strict=True)]
        groups: dict[Cells, list[Copy]] = {}
        for row in rows:
            groups.setdefault(tuple(compress(row.cells, filled)), []).append(row)
        yield from groups.values()


def _home(copy: Copy, records: Iterable[Record], counted: bool) -> str | None:
    for record in records:
        # Where rows are counted, two of one file are never the same record.
        if not (counted and copy.file_id in record.file_ids) and record.agrees_with(copy.cells):
            return record.key
    return None
