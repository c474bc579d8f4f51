"""Sources to a checked database. This module is light: hashing starts before DuckDB loads."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.sources.digests import Digests, Hashed
from execlave_reports.ingest.sources.discover import Found, discover
from execlave_reports.settings import Settings

if TYPE_CHECKING:
    from execlave_reports.engine.database import Database
    from execlave_reports.ingest.pipeline import Purpose

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Loaded:
    database: "Database"
    settings: Settings
    paths: tuple[Path, ...]
    passed_over: tuple[Entry, ...]
    warehouse: Path | None


def as_path(given: Source | None) -> Path | None:
    return None if given is None else Path(given)


def load_sources(
    sources: Sequence[Source],
    settings: Settings,
    accept_rejects: bool,
    purpose: "Purpose" = "figures",
) -> Loaded:
    """Any warehouse among the sources is left as it is."""
    found = discover(sources)
    with closing(Digests(found.all_files)) as digests:
        return load_found(found, digests, settings, accept_rejects, purpose)


def load_found(
    found: Found,
    digests: Hashed,
    settings: Settings,
    accept_rejects: bool,
    purpose: "Purpose" = "figures",
) -> Loaded:
    from execlave_reports.engine.database import Database, plain_errors
    from execlave_reports.ingest.settle import settle_beside, take_in
    from execlave_reports.warehouse import store

    with plain_errors():
        database = Database()
        connection = database.connect()
        earlier = store.attach(connection, found.warehouse, True) if found.warehouse else None
        if found.warehouse and purpose == "links":
            purpose = "pins"  # any new event may be a copy of one that it holds
        taken = take_in(database, connection, found, digests, settings, earlier, purpose)
        settle_beside(database, connection, taken, found.warehouse is not None)
        if not accept_rejects:
            taken.refuse_rejects(connection, events_only=purpose != "figures")
    paths = (*(file.path for file in found.files), *filter(None, [found.warehouse]))
    return Loaded(database, taken.settings, paths, taken.passed_over, found.warehouse)
