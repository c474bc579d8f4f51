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
from execlave_reports.ingest.names import column_key, field_keys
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
    shape = _with_own_fields(bench, kind, seen)
    if not _is_plain(shape) or not _are_still(bench, kind, tables, set(seen)):
        return []
    readings = [Reading(next(bench.file_ids), table, kind.name) for table in tables]
    read = match_of(
        replace(tables[0], columns=tuple(flat_names(shape))), kind.name, bench.names
    ).read
    stop = Event()
    with ThreadPoolExecutor(1) as prover:
        proving = prover.map(lambda table: prove_shape(table.path, shape, stop), tables)
        try:
            rows = _insert(bench, kind, readings, shape, read)
            proofs = [proof for proof in proving if proof] if rows else []
        finally:
            stop.set()
    late = {key for _, keys in proofs for key in keys}
    columns = tuple(sorted({*seen, *late}))
    unread = late.intersection(
        match_of(replace(tables[0], columns=columns), kind.name, bench.names).read
    )
    if (
        [lines for lines, _ in proofs] != [rows.get(each.file_id) for each in readings]
        or unread
        or not _is_plain({**shape, **dict.fromkeys(late, ())})
        or not _are_still(bench, kind, tables, set(columns))
    ):
        bench.forget(kind.name, readings)
        return []
    first = readings[0].file_id
    bench.connection.execute(
        sql_file("staging/number_rows").format(kind=kind.name, first_file=first)
    )
    return [replace(each, table=replace(each.table, columns=columns)) for each in readings]


def _are_still(bench: Bench, kind: Kind, tables: list[Table], keys: set[str]) -> bool:
    """Whether each table would be of this kind, with all the keys that any of them has."""
    whole = (replace(table, columns=tuple(sorted(keys))) for table in tables)
    return all(_only_kind(bench, table) == kind.name for table in whole)


def _is_plain(shape: Shape) -> bool:
    """DuckDB renames keys that differ only in case, and one name of its own hides a column."""
    names = [*shape, *(f"{key}.{member}" for key, inner in shape.items() for member in inner)]
    keys = {name_key(name) for name in names if PLAIN_KEY.fullmatch(name)} - {"", "fileindex"}
    return len(keys) == len(names) <= MOST_KEYS


def _with_own_fields(bench: Bench, kind: Kind, seen: Shape) -> Shape:
    """Adds the rare fields that the guess may have missed, in our own spelling."""
    shape, given = dict(seen), {bench.names.key(kind, name) for name in flat_names(seen)}
    for field in kind.fields.values():
        if field.within and shape.get(field.within) and name_key(field.path) not in given:
            shape[field.within] = (*shape[field.within], field.name)
        elif not field.within and given.isdisjoint(field_keys(field)) and not field.otherwise:
            shape |= {} if column_key(field.name) in map(column_key, seen) else {field.name: ()}
    return shape


def _insert(
    bench: Bench, kind: Kind, readings: list[Reading], shape: Shape, read: Sequence[str]
) -> dict[int, int]:
    """The number of rows of each file. None are stored if any row is unusual."""
    words = [f.path for f in kind.fields.values() if f.type in ("keyword", "time", "amount")]
    scan = scan_shape([each.table for each in readings], shape, read, words)
    staging = Staging(kind, readings, scan, bench.names, bench.settings.input)
    if not any(bench.accepts(kind.name, staging.insert_if_sound(plain)) for plain in (True, False)):
        return {}
    counts = f"select file_id, count(*) from stored.{kind.name} group by file_id"
    return dict(bench.connection.execute(counts).fetchall())
