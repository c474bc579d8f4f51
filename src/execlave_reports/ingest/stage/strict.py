"""The lane for large, plain JSON Lines. It needs no survey, and only accepts.

A field under a late name, a blank line or a bad row sends the tables on, with nothing stored.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

from execlave_reports.engine.sql import sql_file
from execlave_reports.ingest.formats.json_shapes import (
    Shape,
    flat_names,
    guess_shape,
    prove_shape,
    scan_shape,
)
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.recognise import match_of, recognise
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.ingest.stage.staging import Staging
from execlave_reports.ingest.table import EVENTS, Recognised, Table
from execlave_reports.kinds import Kind, kinds, name_key

LEAST_BYTES = 4 * MB  # below this the survey costs less than the guess
MOST_KEYS = 200
PLAIN_KEY = re.compile(r'[^"\\\x00-\x1f]+')


def stage_strictly(bench: Bench, tables: Sequence[Table]) -> tuple[list[Reading], list[Table]]:
    """The tables that were staged, and those that are left."""
    groups: dict[str | None, list[Table]] = defaultdict(list)
    for table in tables:
        groups[_only_kind(bench, table) if table.format == "json" else None].append(table)
    staged, left = [], groups.pop(None, [])
    for name, group in groups.items():
        is_large = sum(table.path.stat().st_size for table in group) >= LEAST_BYTES
        readings = _stage(bench, kinds()[str(name)], group) if is_large else []
        staged += readings
        left += [] if readings else group
    return staged, left


def _only_kind(bench: Bench, table: Table) -> str | None:
    if not table.columns or not bench.names.matches(table.columns)[0].required:
        return None
    match list(recognise(table, bench.names, bench.settings)):
        case [Recognised(kind=kind)] if kind != EVENTS:
            return kind
    return None


def _stage(bench: Bench, kind: Kind, tables: list[Table]) -> list[Reading]:
    seen = guess_shape(tables, {field.within for field in kind.fields.values() if field.within})
    readings = [Reading(next(bench.file_ids), table, kind.name) for table in tables]
    # A field that the guess missed is known after the first round, and read in a second.
    for _ in range(2):
        late = _try(bench, kind, readings, seen) if _fits(bench, kind, tables, seen) else None
        seen = {**seen, **dict.fromkeys(sorted(late or ()), ())}
        if late is None or not _fits(bench, kind, tables, seen):
            break
        if late.isdisjoint(_read(bench, kind, tables[0], seen)):
            numbering = sql_file("staging/number_rows")
            bench.connection.execute(
                numbering.format(kind=kind.name, first_file=readings[0].file_id)
            )
            return [
                replace(each, table=replace(each.table, columns=tuple(seen))) for each in readings
            ]
        bench.forget(kind.name, readings)
    bench.forget(kind.name, readings)
    return []


def _try(bench: Bench, kind: Kind, readings: list[Reading], seen: Shape) -> set[str] | None:
    """Stores the rows, and returns the keys that were not guessed. None if anything is unusual."""
    shape, stop = _with_all_members(kind, seen), Event()
    by_name = {field.path: field for field in kind.fields.values()}
    types = {name: by_name[name].type for name in flat_names(shape) if name in by_name}
    amounts = [name for name, field_type in types.items() if field_type == "amount"]
    words = [name for name in types if types[name] in ("keyword", "time", "amount")]
    tables = [reading.table for reading in readings]
    read = _read(bench, kind, tables[0], shape)

    def is_stored(is_plain: bool) -> bool:
        scan = scan_shape(tables, shape, read, words, amounts if is_plain else ())
        staging = Staging(kind, readings, scan, bench.names, bench.settings.input)
        return bench.accepts(kind.name, staging.insert_if_sound(is_plain))

    with ThreadPoolExecutor(1) as prover:
        proving = prover.map(lambda table: prove_shape(table.path, shape, amounts, stop), tables)
        try:
            proofs = list(filter(None, proving)) if is_stored(True) or is_stored(False) else []
        finally:
            stop.set()
    counts = f"select file_id, count(*) from stored.{kind.name} group by file_id"
    rows = dict(bench.connection.execute(counts).fetchall())
    if [lines for lines, _ in proofs] != [rows.get(reading.file_id) for reading in readings]:
        return None
    return {key for _, keys in proofs for key in keys}


def _read(bench: Bench, kind: Kind, table: Table, shape: Shape) -> tuple[str, ...]:
    return match_of(replace(table, columns=tuple(flat_names(shape))), kind.name, bench.names).read


def _fits(bench: Bench, kind: Kind, tables: list[Table], shape: Shape) -> bool:
    """Whether each table would be of this kind, with all the keys that any of them has."""
    alike = {(table.kind, table.file.partitions): table for table in tables}.values()
    whole = (replace(table, columns=tuple(sorted(shape))) for table in alike)
    return _is_plain(shape) and all(_only_kind(bench, table) == kind.name for table in whole)


def _is_plain(shape: Shape) -> bool:
    """DuckDB renames keys that differ only in case, and one name of its own hides a column."""
    names = [*shape, *(f"{key}.{member}" for key, inner in shape.items() for member in inner)]
    keys = {name_key(name) for name in names if PLAIN_KEY.fullmatch(name)} - {"", "fileindex"}
    return len(keys) == len(names) <= MOST_KEYS


def _with_all_members(kind: Kind, seen: Shape) -> Shape:
    """Adds an object's rare members, which the guess may have missed, in our own spelling."""
    shape = dict(seen)
    for field in kind.fields.values():
        inner = shape.get(field.within or "", ())
        if inner and name_key(field.name) not in map(name_key, inner):
            shape[str(field.within)] = (*inner, field.name)
    return shape
