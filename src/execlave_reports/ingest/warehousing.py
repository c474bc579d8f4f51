"""Adds exports to a warehouse file: all of them, or none."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from execlave_reports.atomic import staged
from execlave_reports.engine.database import plain_errors
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.intake import Intake
from execlave_reports.ingest.load import Source
from execlave_reports.ingest.sources.digests import Digests
from execlave_reports.ingest.sources.discover import discover
from execlave_reports.settings import Settings
from execlave_reports.warehouse.store import log_of


@dataclass(frozen=True)
class Added:
    files: list[dict[str, Any]]
    already_loaded: list[str]
    passed_over: tuple[Path, ...]
    log: Path | None  # where the new rows are, if the file itself had no room for them


def add_sources(
    sources: Sequence[Source], into: Path, settings: Settings, accept_rejects: bool
) -> Added:
    found = discover(sources)
    if found.warehouses:
        raise ReportsError(
            f"{found.warehouses[0]} is a warehouse. Give `load` the exports themselves."
        )
    is_new = not into.exists()
    if is_new and log_of(into).exists():  # DuckDB would replay it into the new file
        raise ReportsError(
            f"{log_of(into)} is the log of a warehouse that is no longer there. "
            "Move it to where that file went, or delete it."
        )
    # The warehouse may lie among the exports. To read it as one would also release its lock.
    exports = [file for file in found.files if is_new or not file.path.samefile(into)]
    found = replace(found, files=exports)
    with ExitStack() as stack, plain_errors():
        path = stack.enter_context(staged(into)) if is_new else into
        intake = Intake(found, stack.enter_context(closing(Digests(found.files))), settings)
        try:
            files = intake.add_to(path, accept_rejects)
        finally:
            intake.database.close()
        if is_new and (into.exists() or log_of(path).exists()):
            raise ReportsError(
                f"{into} could not be completed: the disk is full, or another load made it first. "
                "Nothing was written. Try again."
            )
    passed_over = tuple(other for other in intake.passed_over if other.resolve() != into.resolve())
    log = log_of(into) if log_of(into).exists() else None
    return Added(files, [file.name for file in intake.already_loaded], passed_over, log)
