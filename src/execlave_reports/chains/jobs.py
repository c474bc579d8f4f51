"""Shares logs out as tasks for the checker, and runs them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from execlave_reports import progress
from execlave_reports.chains.checker import Done, Piece, Task
from execlave_reports.chains.columns import KeptColumns
from execlave_reports.chains.limits import MB, too_large
from execlave_reports.chains.outline import UnusualError
from execlave_reports.chains.recipes import fitting
from execlave_reports.chains.workers import run_all
from execlave_reports.engine.database import Database
from execlave_reports.errors import ReportsError
from execlave_reports.settings import Settings

TASK_BYTES = 8 * MB
BYTES_FOR_A_PROCESS = 16 * MB
MOST_PROCESSES = 8


@dataclass(frozen=True)
class Log:
    """A file of plain JSON Lines in UTF-8. Some recipe must fit its first rows' keys."""

    file_id: int
    path: Path
    keys: tuple[str, ...]
    shown: str


@dataclass(frozen=True)
class Job:
    task: Task
    insert: str  # stores the rows that the task writes
    done: Done = field(default_factory=Done)
    lines_before: int = 0  # in the log, before the task's first


def plan(
    database: Database, logs: Sequence[Log], settings: Settings, with_digests: bool
) -> Iterator[Job]:
    fits = {keys: fitting(settings, keys) for keys in dict.fromkeys(log.keys for log in logs)}
    names = {log: tuple(fits[log.keys]) for log in logs}
    for _, group in groupby(sorted(logs, key=names.__getitem__), names.__getitem__):
        alike = list(group)
        candidates = fits[alike[0].keys]
        kept = KeptColumns(next(iter(candidates.values())), with_digests)
        for pieces in _batches(alike):
            scratch = bytes(database.scratch_file())
            yield Job(Task(tuple(pieces), candidates, kept.fields, scratch), kept.insert)


def run_jobs(jobs: Sequence[Job], logs: Sequence[Log], threads: int) -> Iterator[Job]:
    """Gives each job with its result. A job that has run before knows where its lines stand."""
    tasks = [job.task for job in jobs]
    size = sum(piece.size for task in tasks for piece in task.pieces)
    processes = min(threads, MOST_PROCESSES, size // BYTES_FOR_A_PROCESS)
    lines: Counter[int] = Counter()
    with closing(run_all(tasks, processes)) as results:
        for job, done in zip(progress.counting("Checking events", jobs), results, strict=True):
            if done.too_large:
                file_id, row = done.too_large
                shown = next(log.shown for log in logs if log.file_id == file_id)
                raise ReportsError(too_large(shown, lines[file_id] + row))
            if done.is_unusual:
                raise UnusualError
            last = job.task.pieces[-1]
            before = job.lines_before if last.only else lines[last.file_id]
            lines[last.file_id] += done.lines
            yield replace(job, done=done, lines_before=before)


def _batches(logs: Sequence[Log]) -> Iterator[list[Piece]]:
    """Small files go together, and a large one goes in pieces, each on its own."""
    small: list[Piece] = []
    held = 0
    for log in logs:
        size = log.path.stat().st_size
        if small and held + size > TASK_BYTES:
            yield small
            small, held = [], 0
        if size > TASK_BYTES:
            for start in range(0, size, TASK_BYTES):
                yield [Piece(log.file_id, bytes(log.path), start, min(start + TASK_BYTES, size))]
        else:
            small.append(Piece(log.file_id, bytes(log.path), 0, size))
            held += size
    if small:
        yield small
