"""Reads audit logs into `stored.audit_events`, and checks each event while its text is at hand."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from execlave_reports import progress
from execlave_reports.chains.columns import KeptColumns
from execlave_reports.chains.limits import MB, too_large
from execlave_reports.chains.recipes import fitting
from execlave_reports.engine.database import Connection, Database
from execlave_reports.engine.sql import pattern, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.settings import Settings

TASK_BYTES = 16 * MB
MOST_PROCESSES = 8

Span = tuple["Log", int, int]  # from one byte up to another


@dataclass(frozen=True)
class Log:
    """A file of plain JSON Lines in UTF-8. Some recipe must fit its first rows' keys."""

    file_id: int
    path: Path
    keys: tuple[str, ...]
    shown: str


@dataclass(frozen=True)
class Written:
    """What the checker wrote for one task."""

    path: Path
    lines_before: int  # in the log, before the task's first
    longest: int


def stage_logs(
    database: Database,
    connection: Connection,
    logs: Sequence[Log],
    settings: Settings,
    with_digests: bool,
) -> None:
    """The connection needs the text and time macros, and `row_problems`, which gets the bad rows.

    Only a pin needs each event's digest, so a bare check can do without.
    """
    from execlave_reports.chains.checker import Piece, Task
    from execlave_reports.chains.workers import run_all

    fits = {keys: fitting(settings, keys) for keys in dict.fromkeys(log.keys for log in logs)}
    names = {log: tuple(fits[log.keys]) for log in logs}
    jobs = []
    for _, group in groupby(sorted(logs, key=names.__getitem__), names.__getitem__):
        alike = list(group)
        candidates = fits[alike[0].keys]
        kept = KeptColumns(next(iter(candidates.values())), with_digests)
        for spans in _batches(alike):
            pieces = tuple(Piece(log.file_id, bytes(log.path), *ends) for log, *ends in spans)
            scratch = bytes(database.scratch_file())
            jobs.append((Task(pieces, candidates, kept.fields, scratch), kept.insert))

    tasks = [task for task, _ in jobs]
    size = sum(piece.end - piece.start for task in tasks for piece in task.pieces)
    [(threads,)] = connection.execute("select current_setting('threads')").fetchall()
    written: dict[str, list[Written]] = defaultdict(list)
    lines_before: Counter[int] = Counter()
    with closing(run_all(tasks, min(threads, MOST_PROCESSES, size // TASK_BYTES))) as results:
        counted = progress.counting("Checking events", jobs)
        for (task, insert), done in zip(counted, results, strict=True):
            if done.too_large:
                file_id, row = done.too_large
                shown = next(log.shown for log in logs if log.file_id == file_id)
                raise ReportsError(too_large(shown, lines_before[file_id] + row))
            last, out = task.pieces[-1].file_id, Path(os.fsdecode(task.out))
            written[insert].append(Written(out, lines_before[last], done.longest))
            lines_before[last] += done.lines
    for insert, files in written.items():
        _store(connection, insert, files)
    connection.execute(sql_file("staging/set_aside").format(kind="audit_events"))


def _store(connection: Connection, insert: str, files: Sequence[Written]) -> None:
    """One large insert, as DuckDB copies the rows of a small one twice."""
    given = {
        "paths": [pattern(file.path) for file in files],
        "before": [file.lines_before for file in files],
        "longest": max(file.longest for file in files),
    }
    with progress.watching("Storing events", connection.query_progress):
        connection.execute(insert, given)
    for file in files:
        file.path.unlink()


def _batches(logs: Sequence[Log]) -> Iterator[list[Span]]:
    """Small files go together, and a large one goes in pieces, each on its own."""
    small: list[Span] = []
    held = 0
    for log in logs:
        size = log.path.stat().st_size
        if small and held + size > TASK_BYTES:
            yield small
            small, held = [], 0
        if size > TASK_BYTES:
            for start in range(0, size, TASK_BYTES):
                yield [(log, start, min(start + TASK_BYTES, size))]
        else:
            small.append((log, 0, size))
            held += size
    if small:
        yield small
