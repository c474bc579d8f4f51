"""The intake's steps, in order. Each gives new values, and entries for what goes no further."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, TypeVar

from execlave_reports import progress
from execlave_reports.chains.recipes import recipes
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest import ledger
from execlave_reports.ingest.dialects.batches import convert_together
from execlave_reports.ingest.dialects.convert import convert
from execlave_reports.ingest.dialects.unwrap import unwrap
from execlave_reports.ingest.formats.inner_lists import inner_lists
from execlave_reports.ingest.formats.json_lines import survey_json
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.opening import open_file
from execlave_reports.ingest.recognise import holds_events, is_also_records, recognise
from execlave_reports.ingest.stage.digits import restore_digits
from execlave_reports.ingest.stage.events import stage_events
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.ingest.stage.strict import stage_strictly
from execlave_reports.ingest.stage.tolerant import stage_tolerantly
from execlave_reports.ingest.table import EVENTS, File, Recognised, Table
from execlave_reports.kinds import kinds

# `links` reads audit events only, and stores few of them. `pins` stores all, with their digests.
Purpose = Literal["figures", "pins", "links"]
Given = TypeVar("Given", File, Table)
Made = TypeVar("Made", Table, Recognised)
MACROS = ("text", "time", "amount", "nested", "dimension")


@dataclass(frozen=True)
class Staged:
    readings: tuple[Reading, ...]
    ledger: tuple[Entry, ...]


def read_files(
    bench: Bench, files: Sequence[File], unopened: Sequence[Entry], purpose: Purpose
) -> Staged:
    for name in MACROS if files else ():
        bench.connection.execute(sql_file(f"staging/{name}_macros"))
    opened, unread = _each(
        progress.counting("Opening files", files), partial(open_file, bench=bench)
    )
    unwrapped, left = _each(opened, partial(_unwrap, bench))
    plain, other = _converted(bench, unwrapped)
    strict, unusual = stage_strictly(bench, plain) if purpose == "figures" else ([], plain)
    kinds_of = partial(recognise, names=bench.names, settings=bench.settings)
    recognised, unknown = _each(_surveyed(bench, unusual), kinds_of)
    read = [(each.table, each.kind) for lane in (strict, recognised) for each in lane]
    tables = dict.fromkeys(table for table, _ in read)
    unknown += [e for t, kind in read if kind != EVENTS for e in inner_lists(t, kind, bench.names)]
    entries = [
        *(_unless_ignored(bench, entry) for entry in (*unopened, *unread, *left, *other, *unknown)),
        *(Entry(table.file, table.part, "read") for table in tables),
    ]
    ledger.stop_if_refused(entries)
    ledger.check_complete(entries, files, opened)
    readings = (*strict, *_stage(bench, recognised, purpose))
    restore_digits(bench, readings)
    return Staged(readings, tuple(entries))


def _each(
    items: Iterable[Given], step: Callable[[Given], Iterable[Made | Entry]]
) -> tuple[list[Made], list[Entry]]:
    """A step that raises has refused its item. The others go on, so that all can be named."""
    made: list[Made] = []
    entries = []
    for item in items:
        try:
            results = list(step(item))
        except ReportsError as error:
            file, part = (item, "") if isinstance(item, File) else (item.file, item.part)
            results = [ledger.refused(file, str(error), part)]
        made += [result for result in results if not isinstance(result, Entry)]
        entries += [result for result in results if isinstance(result, Entry)]
    return made, entries


def _unless_ignored(bench: Bench, entry: Entry) -> Entry:
    if ledger.is_ignored(entry.file.name, entry.part, bench.settings.input.ignore):
        return replace(entry, result="passed_over", reason=ledger.IGNORED)
    return entry


def _unwrap(bench: Bench, table: Table) -> list[Table | Entry]:
    if ledger.is_ignored(table.file.name, table.part, bench.settings.input.ignore):
        return [ledger.passed_over(table.file, ledger.IGNORED, table.part, holds_rows=True)]
    links = {recipe.link.encode() for recipe in recipes(bench.settings).values()}
    return [unwrap(table, links, bench.connection, bench.database.scratch)]


def _converted(bench: Bench, tables: list[Table]) -> tuple[list[Table], list[Entry]]:
    connection, scratch = bench.connection, bench.database.scratch
    alone = partial(convert, settings=bench.settings, connection=connection, scratch=scratch)
    together = convert_together(tables, alone, connection, scratch)
    return _each(tables, lambda table: [together[table]] if table in together else alone(table))


def _surveyed(bench: Bench, tables: list[Table]) -> list[Table]:
    """An audit log needs no survey: each of its lines is hashed."""
    known: list[Table] = []
    unknown: list[Table] = []
    for table in tables:
        is_log = holds_events(table, bench.names, bench.settings)
        is_known = table.format != "json" or not table.path.stat().st_size
        is_known = is_known or (is_log and not is_also_records(table, bench.names))
        (known if is_known else unknown).append(table)
    with progress.watching("Finding fields", bench.connection.query_progress):
        surveyed = survey_json(bench.connection, unknown, bench.database.scratch)
    return sorted([*known, *surveyed], key=lambda table: (table.file.name, table.part))


def _stage(bench: Bench, recognised: list[Recognised], purpose: Purpose) -> tuple[Reading, ...]:
    readings = tuple(Reading(next(bench.file_ids), each.table, each.kind) for each in recognised)
    for name, kind in kinds().items():
        own = [each for each in readings if each.kind == name and each.table.columns]
        if own and name == EVENTS:
            stage_events(bench, own, is_bare=purpose == "links")
        elif own and purpose == "figures":
            stage_tolerantly(bench, kind, own)
    return readings
