"""Adds exports to a warehouse file: all of them, or none."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import duckdb

from execlave_reports.atomic import staged
from execlave_reports.engine.database import Connection, Database, named_rows, plain_errors
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.load import Source
from execlave_reports.ingest.settle import Taken, settle, take_in
from execlave_reports.ingest.sources.digests import Digests
from execlave_reports.ingest.sources.discover import Found, discover
from execlave_reports.ingest.span_loops import refuse_loops
from execlave_reports.settings import Settings
from execlave_reports.warehouse import store
from execlave_reports.warehouse.remembered import to_remember
from execlave_reports.warehouse.store import log_of


@dataclass(frozen=True)
class Added:
    files: list[dict[str, Any]]
    already_loaded: list[str]
    passed_over: list[dict[str, Any]]
    entries: tuple[Entry, ...]
    log: Path | None  # where the new rows are, if the file itself had no room for them


def add_sources(
    sources: Sequence[Source], into: Path, settings: Settings, accept_rejects: bool
) -> Added:
    found, is_new = _without(discover(sources), into), not into.exists()
    if found.warehouse:
        raise ReportsError(f"{found.warehouse} is a warehouse. Give `load` the exports themselves.")
    if is_new and log_of(into).exists():  # DuckDB would replay it into the new file
        raise ReportsError(
            f"{log_of(into)} is the log of a warehouse that is no longer there. "
            "Move it to where that file went, or delete it."
        )
    with ExitStack() as stack, plain_errors():
        path = stack.enter_context(staged(into)) if is_new else into
        digests, database = stack.enter_context(closing(Digests(found.all_files))), Database()
        try:
            connection = database.connect()
            if is_new:
                store.create(connection, path)
            earlier = Settings() if is_new else store.attach(connection, path, read_only=False)
            taken = take_in(database, connection, found, digests, settings, earlier, "figures")
            unread = named_rows(connection.execute("from stored.passed_over order by all"))
            files = _commit(connection, taken, accept_rejects)
        finally:
            database.close()
        if is_new and (into.exists() or log_of(path).exists()):
            raise ReportsError(
                f"{into} could not be completed: the disk is full, or another load made it first. "
                "Nothing was written. Try again."
            )
    known = [file.name for file in taken.already_loaded]
    return Added(files, known, unread, taken.passed_over, store.log_left(into))


def _without(found: Found, into: Path) -> Found:
    """The warehouse may lie among the exports. To read it as one would also release its lock."""

    def is_own(path: Path) -> bool:
        return any(
            own.exists() and path.exists() and path.samefile(own) for own in (into, log_of(into))
        )

    files = tuple(file for file in found.files if not is_own(file.path))
    entries = tuple(entry for entry in found.entries if not is_own(entry.file.path))
    return replace(found, files=files, entries=entries)


def _commit(connection: Connection, taken: Taken, accept_rejects: bool) -> list[dict[str, Any]]:
    """Adds the new rows in one transaction, and returns the counts of their files."""
    unknown = f"from stored.passed_over except from {store.CATALOG}.stored.passed_over"
    if not (taken.shown or (taken.passed_over and _has_rows(connection, unknown))):
        return []
    with store.changing(connection):
        store.append(connection, "memory", store.CATALOG)
        settle(connection)
        first = min(taken.shown, default=2**31)
        if not accept_rejects:
            taken.refuse_rejects(connection, first)
        refuse_loops(connection, first)
        connection.execute(
            "update stored.warehouse set settings = ?", [to_remember(taken.settings)]
        )
        return named_rows(connection.execute(sql_file("staging/added_files"), {"first": first}))


def _has_rows(connection: Connection, select: str) -> bool:
    try:
        return bool(connection.execute(select).fetchall())
    except duckdb.CatalogException:  # a warehouse of format 1, which the load will migrate
        return True
