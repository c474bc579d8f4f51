"""Runs the pipeline on the files that are new, and joins their rows with a warehouse's."""

from dataclasses import dataclass
from itertools import count

import msgspec

from execlave_reports.engine.database import Connection, Database
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest import ledger
from execlave_reports.ingest.dialects.declared import is_wrapper
from execlave_reports.ingest.dialects.results import check_read_alike
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.pipeline import Purpose, Staged, read_files
from execlave_reports.ingest.sources.digests import Hashed
from execlave_reports.ingest.sources.discover import Found
from execlave_reports.ingest.stage.copies import settle_copies
from execlave_reports.ingest.stage.mappings import check_mappings
from execlave_reports.ingest.stage.reading import Bench
from execlave_reports.ingest.stage.rejects import refuse_rejects
from execlave_reports.ingest.stage.respelling import respell_old_rows
from execlave_reports.ingest.table import File, with_part
from execlave_reports.settings import Input, Settings
from execlave_reports.warehouse import store
from execlave_reports.warehouse.remembered import check_dimensions_held, with_remembered

Held = tuple[int, str, str, str | None]  # a file's id, name, digest and kind


@dataclass(frozen=True)
class Taken:
    settings: Settings  # with those that the warehouse remembers
    shown: dict[int, str]  # each new table as the user named it, by its file id
    already_loaded: tuple[File, ...]
    passed_over: tuple[Entry, ...]

    def refuse_rejects(
        self, connection: Connection, first: int = 0, events_only: bool = False
    ) -> None:
        refuse_rejects(connection, self.shown, first, events_only)


def take_in(
    database: Database,
    connection: Connection,
    found: Found,
    digests: Hashed,
    settings: Settings,
    earlier: Settings | None,
    purpose: Purpose,
) -> Taken:
    """Fills the tables in memory. `earlier` are an attached warehouse's settings."""
    listed = f"select file_id, name, sha256, kind from {store.CATALOG}.stored.files"
    held: list[Held] = connection.execute(listed).fetchall() if earlier else []
    settings = with_remembered(settings, earlier) if earlier else settings
    _check_none_ignored(held, settings.input)
    if earlier and any(kind == "spans" for *_, kind in held):
        check_read_alike(connection, settings.tools, earlier.tools)
    if earlier and any(kind in ("traces", "spans") for *_, kind in held):
        check_dimensions_held(settings, earlier)
    known = _already_loaded(found.files, held, digests)
    file_ids = count(max(held, default=[0])[0] + 1)
    names = Names(settings.input, is_wrapper, settings.dimensions)
    bench = Bench(database, connection, settings, names, file_ids)
    connection.execute(sql_file("staging/problems"))
    try:
        new = [file for file in found.files if file not in known]
        staged = read_files(bench, new, found.entries, purpose)
        if not (known or found.warehouse):
            _check_any_export(found, staged)
        if purpose == "figures":
            check_mappings(bench, staged.readings, earlier)
        _list_files(connection, staged, digests)
    except Exception:
        digests.check_unchanged()  # which would be the true cause
        raise
    digests.check_unchanged()
    shown = {reading.file_id: reading.table.shown for reading in staged.readings}
    unread = [entry for entry in staged.ledger if entry.result == "passed_over"]
    unread.sort(key=lambda entry: (entry.file.name, entry.part))
    return Taken(settings, shown, tuple(known), tuple(unread))


def settle_beside(
    database: Database, connection: Connection, taken: Taken, has_warehouse: bool
) -> None:
    """With nothing new, the warehouse itself is queried. Else its rows are copied in."""
    if has_warehouse and not (taken.shown or taken.passed_over):
        database.catalog = store.CATALOG
        connection.execute(f"use {store.CATALOG}")
        return
    if has_warehouse:
        store.append(connection, store.CATALOG, "memory")
    settle(connection)


def settle(connection: Connection) -> None:
    connection.execute(sql_file("staging/settle_passed_over"))
    respell_old_rows(connection)
    settle_copies(connection)


def _already_loaded(files: tuple[File, ...], held: list[Held], digests: Hashed) -> dict[File, None]:
    by_digest: dict[str | None, list[tuple[str, str | None]]] = {}
    for _, name, digest, kind in held:
        by_digest.setdefault(digest, []).append((name, kind))
    known: dict[File, None] = {}
    for file in files if held else ():
        names, kinds = zip(*by_digest.get(digests[file], [("", None)]), strict=True)
        # Folders called key=value are a part of the rows, so the same bytes may be other records.
        if not names[0] or (file.partitions and file.name not in names):
            continue
        if file.kind and len(kinds) == 1 and kinds[0] not in (None, file.kind):
            raise ReportsError(
                f"{file.path} is already in the warehouse as {kinds[0]}. "
                f"To read it as {file.kind}, load the exports into a new warehouse."
            )
        known[file] = None
    return known


def _check_none_ignored(held: list[Held], reading: Input) -> None:
    for _, name, _, _ in held if reading.ignore else ():
        whole, _, part = (
            name.removesuffix("]").partition(" [") if name.endswith("]") else (name, "", "")
        )
        if ledger.is_ignored(whole, part, reading.ignore):
            raise ReportsError(
                f"input.ignore names {name}, which the warehouse already holds. Leave that "
                "pattern out, or load the other exports into a new warehouse."
            )


def _check_any_export(found: Found, staged: Staged) -> None:
    if staged.readings:
        return
    why = [entry.message for entry in staged.ledger if entry.message and _may_be_meant(entry)]
    raise ReportsError(
        f"There is no export in {', '.join(found.sources) or 'the sources'}. "
        "Give the files or the folder that you downloaded from the platform."
        + "".join(f"\n{message}" for message in why[: ledger.SHOWN])
    )


def _may_be_meant(entry: Entry) -> bool:
    return entry.holds_rows or entry.file.has_data_suffix


def _list_files(connection: Connection, staged: Staged, digests: Hashed) -> None:
    files = [
        (r.file_id, with_part(t.file.name, t.part), digests[t.file], r.kind, t.declared_total)
        for r in staged.readings
        for t in (r.table,)
    ]
    unread = [
        (e.file.name, digests[e.file], e.part or None, e.reason, e.holds_rows)
        for e in staged.ledger
        if e.result == "passed_over"
    ]
    for name, rows in (("list_files", files), ("list_passed_over", unread)):
        if rows:
            listed = {"files": msgspec.json.encode(rows).decode()}
            connection.execute(sql_file(f"staging/{name}"), listed)
    connection.execute("insert into stored.bad_rows select * exclude (found) from row_problems")
