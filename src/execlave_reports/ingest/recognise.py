"""Tells a table's kind, and each field's columns, from the column names."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.table import NotRecordsError, Table
from execlave_reports.kinds import Field, Kind, kinds, name_key
from execlave_reports.settings import Input


@dataclass(frozen=True)
class Match:
    kind: Kind
    known: tuple[str, ...]
    missing: tuple[str, ...]
    is_suggested: bool
    carried: int
    signs: frozenset[str]
    unexplained: frozenset[str]

    @property
    def rank(self) -> tuple[bool, int, int]:
        return self.is_suggested, len(self.known) + self.carried, -len(self.missing)

    def rivals(self, best: "Match") -> bool:
        """Fields that a kind only carries cannot outweigh a whole kind with a sign of its own."""
        return self.rank == best.rank or (
            best.carried > 0
            and self.is_suggested
            and not self.missing
            and len(self.known) >= len(best.known)
            and not self.signs.isdisjoint(best.unexplained)
        )


class Names:
    """The column names that each kind answers to: its own, and those mapped in settings."""

    def __init__(self, settings: Input) -> None:
        self._mapped = {
            kind: {name_key(column): name_key(field) for column, field in mapping.items()}
            for kind, mapping in settings.columns.items()
        }
        self.matches = lru_cache(maxsize=None)(self._matches)

    def key(self, kind: Kind, column: str) -> str:
        return self._mapped.get(kind.name, {}).get(name_key(column), name_key(column))

    def columns_of(self, kind: Kind, name: str, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if self.key(kind, column) == name_key(name)]

    def classify(self, table: Table) -> Match:
        """Raises unless exactly one kind fits best and has all that it requires."""
        best, *others = self.matches(table.columns, table.has_envelope_time)
        if table.kind:
            best, others = next(m for m in (best, *others) if m.kind.name == table.kind), []
        if best.missing:
            raise NotRecordsError(
                f"{table.shown}: the closest kind of record is {best.kind.name}, but there is no "
                f"field for {', '.join(best.missing)}. Export it with all fields, name its columns "
                f"under [input.columns.{best.kind.name}] in a settings file, or move it away."
            )
        rivals = [other.kind.name for other in others if other.rivals(best)]
        if rivals or not (best.is_suggested or table.kind):
            raise (ReportsError if best.is_suggested else NotRecordsError)(
                f"{table.shown}: its fields do not show whether it holds "
                f"{' or '.join([best.kind.name, *(rivals or ['something else'])])}. "
                f"Say which, like this: {best.kind.name}={table.file.path}"
            )
        return best

    def _matches(self, columns: tuple[str, ...], has_time: bool = False) -> list[Match]:
        matches = [self._match(kind, columns, has_time) for kind in kinds().values() if kind.signs]
        return sorted(matches, key=lambda match: match.rank, reverse=True)

    def _match(self, kind: Kind, columns: tuple[str, ...], has_time: bool) -> Match:
        keys = {column: self.key(kind, column) for column in columns}
        present = frozenset(keys.values())
        own = {key for field in kind.fields.values() for key in _keys(field)}
        known = tuple(column for column, key in keys.items() if key in own)
        missing = tuple(
            " or ".join(field.name for field in group)
            for group in kind.requirements
            if not any(present & _keys(field) for field in group)
            and not (has_time and group[0].name in kind.times)
        )
        signs, carried, foreign = (
            present.intersection(map(name_key, names))
            for names in (kind.signs, kind.carries, kind.never)
        )
        is_suggested = not foreign and (bool(signs) or 0 < len(known) == len(keys))
        count = 0 if missing else len(carried)
        return Match(kind, known, missing, is_suggested, count, signs, present - own - carried)


def _keys(field: Field) -> set[str]:
    return {name_key(name) for name in (field.path, field.within, *field.names) if name}
