"""A sample that anyone can draw again from the seed and the population."""

from dataclasses import dataclass
from pathlib import Path

from execlave_reports import __version__
from execlave_reports.atomic import staged
from execlave_reports.engine.export import export, write_xlsx
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import name_key
from execlave_reports.scope import iso

POPULATIONS = ("actions", "unevidenced_successes", "manually_closed", "settlements", "reviews")
DRAWN = "select * from drawn order by draw_sha256"


@dataclass(frozen=True)
class Sample:
    population: str
    population_size: int
    population_sha256: str
    seed: str
    ids: list[str]


def draw(session: Session, population: str, size: int, seed: str, out: Path | None) -> Sample:
    named = [name for name in POPULATIONS if name_key(name).startswith(name_key(population))]
    if len(named) != 1:
        raise ReportsError(f"--population takes {', '.join(POPULATIONS)}, not {population!r}.")
    if size < 1 or not seed:
        raise ReportsError("A sample needs a size of 1 or more, and a seed that is not empty.")
    session.fetch(
        f"create or replace temp view population as {sql_file(f'assurance/populations/{named[0]}')}"
    )
    [whole] = session.fetch(sql_file("assurance/population_digest"))
    session.fetch(sql_file("assurance/draw"), {"seed": seed, "size": min(size, whole["size"])})
    ids = [row["id"] for row in session.fetch("select id from drawn order by draw_sha256")]
    sample = Sample(named[0], whole["size"], whole["digest"], seed, ids)
    if out is not None and out.suffix.lower() == ".xlsx":
        with staged(out) as built:
            write_xlsx(session.connection, DRAWN, built, _notes(session, sample))
    elif out is not None:
        export(session.connection, DRAWN, out)
    return sample


def _notes(session: Session, sample: Sample) -> dict[str, object]:
    scope = session.scope
    return {
        "Population": sample.population,
        "Population size": sample.population_size,
        "Population SHA-256": sample.population_sha256,
        "Seed": sample.seed,
        "Sample size": len(sample.ids),
        "Method": "The records with the lowest SHA-256 of SEED:ID, in that order.",
        "Period": f"{scope.period.label} ({scope.period.timezone})",
        "As of": iso(scope.as_of),
        "Organization": scope.organization or "all",
        "Agent": scope.agent or "all",
        "Environment": scope.environment or "all",
        "Drawn by": f"execlave-reports {__version__}",
        **{
            f"Input {number}": f"{file['name']}  SHA-256 {file['sha256']}"
            for number, file in enumerate(session.rows("inputs"), 1)
        },
    }
