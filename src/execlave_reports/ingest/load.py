"""Sources to a checked database."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.digests import Digests
from execlave_reports.ingest.discover import discover
from execlave_reports.settings import Settings

if TYPE_CHECKING:
    from execlave_reports.ingest.reader import Purpose
    from execlave_reports.warehouse.database import Database

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Loaded:
    database: "Database"
    paths: tuple[Path, ...]
    passed_over: tuple[Path, ...]


def load_sources(
    sources: Sequence[Source],
    settings: Settings,
    accept_rejects: bool,
    purpose: "Purpose" = "figures",
) -> Loaded:
    files, passed_over = discover(sources)
    with closing(Digests(files)) as digests:
        # Imported late, so that hashing has the other core while DuckDB loads.
        from execlave_reports.ingest.copies import settle_copies
        from execlave_reports.ingest.reader import Reader
        from execlave_reports.ingest.rejects import refuse_rejects
        from execlave_reports.warehouse.database import Database, plain_errors

        database = Database()
        with plain_errors():
            reader = Reader(database, settings, purpose)
            reader.read(files, digests)
            if not reader.has_exports:
                raise ReportsError(
                    f"There is no export in {', '.join(map(str, sources)) or 'the sources'}. "
                    "Give the files or the folder that you downloaded from the platform."
                )
            settle_copies(reader.connection)
            if not accept_rejects:
                refuse_rejects(reader.connection, {t.file_id: t.shown for t in reader.tables})
    paths = tuple(table.file.path for table in reader.tables)
    return Loaded(database, paths, tuple(sorted(passed_over + reader.passed_over)))
