"""A sample that anyone can draw again from the seed and the population."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from execlave_reports import __version__
from execlave_reports.assurance.sampling_workpaper import SIZE, check_no_work_is_lost
from execlave_reports.atomic import staged
from execlave_reports.engine.export import export, write_xlsx
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import name_key
from execlave_reports.scope import iso

POPULATIONS = (
    *("actions", "unevidenced_successes", "manually_closed"),
    *("executions", "approvals", "settlements", "reviews"),
)
DRAWN = "select * from drawn order by draw_sha256"


@dataclass(frozen=True)
class Sample:
    population: str
    population_size: int
    population_sha256: str
    seed: str
    ids: list[str]


def population_named(words: str) -> str:
    named = [name for name in POPULATIONS if name_key(name).startswith(name_key(words))]
    if not named or not name_key(words):
        raise ReportsError(f"--population takes {', '.join(POPULATIONS)}, not {words!r}.")
    return named[0]


def measure(session: Session, name: str) -> tuple[int, str]:
    """Makes it the session's `population`, and gives its size and digest."""
    session.fetch(
        f"create or replace temp view population as {sql_file(f'assurance/populations/{name}')}"
    )
    [whole] = session.fetch(sql_file("assurance/population_digest"))
    return whole["size"], whole["digest"]


def draw(
    session: Session,
    population: str,
    size: int,
    seed: str,
    out: Path | None,
    about: Mapping[str, object] | None = None,
) -> Sample:
    """`about` is added to a workbook's notes."""
    name = population_named(population)
    if size < 1 or not seed:
        raise ReportsError("A sample needs a size of 1 or more, and a seed that is not empty.")
    if out is not None:
        check_no_work_is_lost(out)
    found, digest = measure(session, name)
    session.fetch(sql_file("assurance/draw"), {"seed": seed, "size": min(size, found)})
    ids = [row["id"] for row in session.fetch("select id from drawn order by draw_sha256")]
    sample = Sample(name, found, digest, seed, ids)
    if out is not None and out.suffix.lower() == ".xlsx":
        with staged(out) as built:
            write_xlsx(session.connection, DRAWN, built, _notes(session, sample, about or {}))
    elif out is not None:
        export(session.connection, DRAWN, out)
    return sample


def _notes(session: Session, sample: Sample, about: Mapping[str, object]) -> dict[str, object]:
    scope = session.scope
    return {
        "Population": sample.population,
        "Population size": sample.population_size,
        "Population SHA-256": sample.population_sha256,
        "Seed": sample.seed,
        SIZE: len(sample.ids),
        "Method": "The records with the lowest SHA-256 of SEED:ID, in that order.",
        "Period": f"{scope.period.label} ({scope.period.timezone})",
        "As of": iso(scope.as_of),
        "Organization": scope.organization or "all",
        "Agent": scope.agent or "all",
        "Environment": scope.environment or "all",
        **about,
        "Drawn by": f"execlave-reports {__version__}",
        **{
            f"Input {number}": f"{file['name']}  SHA-256 {file['sha256']}"
            for number, file in enumerate(session.rows("inputs"), 1)
        },
    }
