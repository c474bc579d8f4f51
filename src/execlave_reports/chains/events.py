"""Reads audit logs into `stored.audit_events`, and checks each event while its text is at hand."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import msgspec

from execlave_reports import progress
from execlave_reports.chains.folding import fold
from execlave_reports.chains.folds import narrowed, read_outlines, store_folds
from execlave_reports.chains.jobs import Job, Log, plan, run_jobs
from execlave_reports.chains.outline import Outlining, UnusualError
from execlave_reports.chains.recipes import recipes
from execlave_reports.engine.database import Connection, Database
from execlave_reports.engine.sql import pattern, sql_file
from execlave_reports.settings import Settings


def stage_logs(
    database: Database,
    connection: Connection,
    logs: Sequence[Log],
    settings: Settings,
    is_bare: bool,
) -> None:
    """The connection needs the text and time macros, and `row_problems`, which gets the bad rows.

    A bare check asks only for the verdict on these logs, with no pins and no other events. It
    stores few rows, unless an event is unusual or a row is bad.
    """
    jobs = list(plan(database, logs, settings, with_digests=not is_bare))
    [(threads,)] = connection.execute("select current_setting('threads')").fetchall()
    if is_bare:
        shared = Outlining(tuple(recipes(settings)), salt=os.urandom(16))
        outlines = [
            replace(j, task=msgspec.structs.replace(j.task, outlining=shared)) for j in jobs
        ]
        with suppress(UnusualError):
            outlines, events = read_outlines(run_jobs(outlines, logs, threads))
            if any(job.done.events for job in outlines):
                folds = fold(events)
                kept = list(narrowed(outlines, events, folds))
                _store(connection, list(run_jobs(kept, logs, threads)))
                store_folds(connection, events, folds)
            return
    _store(connection, list(run_jobs(jobs, logs, threads)))
    connection.execute(sql_file("staging/set_aside").format(kind="audit_events"))


def _store(connection: Connection, jobs: Sequence[Job]) -> None:
    """One large insert for each recipe, as DuckDB copies the rows of a small one twice."""
    for insert, group in groupby(jobs, lambda job: job.insert):
        alike = list(group)
        paths = [Path(os.fsdecode(job.task.out)) for job in alike]
        given = {
            "paths": list(map(pattern, paths)),
            "before": [job.lines_before for job in alike],
            "longest": max(job.done.longest for job in alike),
        }
        with progress.watching("Storing events", connection.query_progress):
            connection.execute(insert, given)
        for path in paths:
            path.unlink()
