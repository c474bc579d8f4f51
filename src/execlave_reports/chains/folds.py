"""Reads the outlines that the checker wrote, and tells the database what was folded away."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np

from execlave_reports.chains.folding import NO_CHAIN, Arrays, Folds
from execlave_reports.chains.jobs import Job
from execlave_reports.chains.outline import OUTLINE, UnusualError
from execlave_reports.chains.placing import shown
from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file


def read_outlines(running: Iterable[Job]) -> tuple[list[Job], Arrays]:
    """Reads each as its job ends. Rows are numbered through each file, and chains through all."""
    jobs, columns = [], {name: bytearray() for name in OUTLINE.names or ()}
    numbers: dict[str | None, int] = {None: NO_CHAIN}
    for job in running:
        path = Path(os.fsdecode(job.task.out))
        with path.open("rb") as stream:
            found = np.fromfile(stream, OUTLINE, job.done.events)
            names = msgspec.json.decode(stream.read())
        path.unlink()
        own = np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int32)
        found["chain"] = own[found["chain"]]
        found["row"] += job.lines_before
        for name, column in columns.items():
            column.extend(np.ascontiguousarray(found[name]).data)
        jobs.append(job)
    if len({job.done.hashing for job in jobs}) > 1:
        raise UnusualError
    return jobs, {name: np.frombuffer(column, OUTLINE[name]) for name, column in columns.items()}


def narrowed(jobs: Sequence[Job], events: Arrays, folds: Folds) -> Iterator[Job]:
    """The jobs that write the events which are kept."""
    for job, part in _parts(jobs):
        first, end = np.searchsorted(folds.kept, [part.start, part.stop])
        kept = folds.kept[first:end]
        files, rows = events["file_id"][kept], events["row"][kept] - job.lines_before
        pieces = tuple(
            msgspec.structs.replace(piece, only=frozenset(own.tolist()))
            for piece in job.task.pieces
            if (own := rows[files == piece.file_id]).size
        )
        if pieces:
            yield replace(
                job, task=msgspec.structs.replace(job.task, pieces=pieces, outlining=None)
            )


def store_folds(connection: Connection, events: Arrays, folds: Folds) -> None:
    file, row, kept = events["file_id"], events["row"], folds.kept
    unstored = np.bincount(file) - np.bincount(file[kept], minlength=file.max() + 1)
    with shown(connection, file_id=np.arange(len(unstored)), events=unstored):
        connection.execute(sql_file("chains/fold/store_counts"))
    with shown(
        connection,
        file_id=file[kept],
        row=row[kept],
        top_file_id=file[folds.follows],
        top_row=row[folds.follows],
        events_before=folds.between,
        chains=folds.chains,
        events=folds.events,
        out_of_order=folds.out_of_order,
    ):
        connection.execute(sql_file("chains/fold/store_folds"))


def _parts(jobs: Sequence[Job]) -> Iterator[tuple[Job, slice]]:
    start = 0
    for job in jobs:
        yield job, slice(start, start := start + job.done.events)
