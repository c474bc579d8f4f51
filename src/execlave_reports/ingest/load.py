"""Sources to a checked database."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.copies import settle_copies
from execlave_reports.ingest.discover import discover
from execlave_reports.ingest.reader import Reader
from execlave_reports.ingest.rejects import refuse_rejects
from execlave_reports.settings import Settings
from execlave_reports.warehouse.database import Database, plain_errors

Source = str | os.PathLike[str]


@dataclass(frozen=True)
class Loaded:
    database: Database
    passed_over: tuple[Path, ...]


def load_sources(sources: Sequence[Source], settings: Settings, accept_rejects: bool) -> Loaded:
    files, passed_over = discover(sources)
    database = Database()
    with plain_errors():
        reader = Reader(database, settings)
        reader.read(files)
        if not reader.tables:
            raise ReportsError(
                f"There is no export in {', '.join(map(str, sources)) or 'the sources'}. "
                "Give the files or the folder that you downloaded from the platform."
            )
        settle_copies(reader.connection)
        if not accept_rejects:
            refuse_rejects(reader.connection, {t.file_id: t.shown for t in reader.tables})
    return Loaded(database, tuple(sorted(passed_over + reader.passed_over)))
