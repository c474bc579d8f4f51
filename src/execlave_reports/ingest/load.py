"""Sources to a checked database."""

import os
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from execlave_reports.ingest.sources.digests import Digests
from execlave_reports.ingest.sources.discover import discover
from execlave_reports.settings import Settings

if TYPE_CHECKING:
    from execlave_reports.engine.database import Database

Source = str | os.PathLike[str]
# `links` reads audit events only, and `pins` also takes the digests that a pin needs.
Purpose = Literal["figures", "pins", "links"]


@dataclass(frozen=True)
class Loaded:
    database: "Database"
    settings: Settings
    paths: tuple[Path, ...]
    passed_over: tuple[Path, ...]


def as_path(given: Source | None) -> Path | None:
    return None if given is None else Path(given)


def load_sources(
    sources: Sequence[Source],
    settings: Settings,
    accept_rejects: bool,
    purpose: Purpose = "figures",
) -> Loaded:
    found = discover(sources)
    with closing(Digests(found.files)) as digests:
        # Imported late, so that hashing has the other core while DuckDB loads.
        from execlave_reports.engine.database import plain_errors
        from execlave_reports.ingest.intake import Intake

        with plain_errors():
            intake = Intake(found, digests, settings)
            intake.open(purpose, accept_rejects)
    paths = (*(file.path for file in found.files), *found.warehouses)
    return Loaded(intake.database, intake.settings, paths, intake.passed_over)
