"""A mapping that nothing answers to is a slip of the pen, which would silently lose a field."""

import mmap
import re
from collections.abc import Sequence
from difflib import get_close_matches

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.names import Names, column_key, field_keys
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.ingest.table import Table
from execlave_reports.kinds import Kind, kinds, name_key
from execlave_reports.settings import Input, Settings
from execlave_reports.warehouse import store


def check_mappings(bench: Bench, readings: Sequence[Reading], earlier: Settings | None) -> None:
    """`earlier` are the attached warehouse's settings, whose mappings its own files answered to."""
    old, held = (earlier.input, store.CATALOG) if earlier else (Input(), None)
    for name, mapping in bench.settings.input.columns.items():
        kind = kinds()[name]
        tables = [each.table for each in readings if each.kind == name and each.table.columns]
        for column, target in mapping.items() if tables else ():
            fields = [f for f in kind.fields.values() if name_key(target) in field_keys(f)]
            keys = {key for field in fields for key in field_keys(field)} - {
                name_key(f.within)
                for f in fields
                if f.within and name_key(f.within) != name_key(target)
            }
            is_answered = (
                column in old.columns.get(name, {})
                or any(_has(table, column, keys, kind, bench.names) for table in tables)
                or _has_values(bench, name, [field.column for field in fields], held)
            )
            if not is_answered:
                known = sorted({column for table in tables for column in table.columns})
                near = get_close_matches(column, known, n=1)
                raise ReportsError(
                    f"input.columns.{name}: no file of {name} has a column {column!r}, nor the "
                    f"field {target}. {f'Did you mean {near[0]!r}? ' if near else ''}"
                    "Correct the mapping, or remove it."
                )


def _has(table: Table, column: str, keys: set[str], kind: Kind, names: Names) -> bool:
    columns = (*table.columns, *(key for key, _ in table.file.partitions))
    if any(names.key(kind, own) in keys for own in columns):
        return True
    root, _, inner = column.replace("/", ".").partition(".")
    if not inner or name_key(root) not in map(column_key, columns):
        return False
    last = inner.rpartition(".")[2]
    # A nested field that is null in every row is there all the same.
    with (
        table.path.open("rb") as stream,
        mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as text,
    ):
        return re.search(f"(?i)[\"']{re.escape(last)}[\"']".encode(), text) is not None


def _has_values(bench: Bench, kind: str, columns: list[str], held: str | None) -> bool:
    counts = " + ".join(f"count({column})" for column in columns)
    return any(
        bench.connection.execute(f"select {counts} from {catalog}.stored.{kind}").fetchall()[0][0]
        for catalog in ("memory", held)
        if catalog
    )
