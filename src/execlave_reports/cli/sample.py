import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from execlave_reports.cli import options
from execlave_reports.cli.output import one_line, say, say_json, say_wrapped
from execlave_reports.errors import Exit, ReportsError

if TYPE_CHECKING:
    from execlave_reports.assurance.sampling import Sample
    from execlave_reports.report_sample import ReportSample

VERDICTS = {
    Exit.OK: "This is the population that the report signed. `verify` shows who signed it.",
    Exit.FAILED: "FAILED: this is not the population that was signed, so nothing was drawn.",
    Exit.UNVERIFIED: "NOT FULLY VERIFIED: this may not be the population that was signed.",
}


@click.command("sample")
@options.sources
@click.option(
    "--report",
    type=options.PATH,
    metavar="DIR",
    help="Draw from this signed report's population, with its period, scope, as-of and settings.",
)
@click.option(
    "--population",
    metavar="NAME",
    required=True,
    help="actions, unevidenced_successes, manually_closed, executions, approvals, settlements "
    "or reviews.",
)
@click.option("--size", type=click.IntRange(1), metavar="N", help="Records to draw.")
@click.option("--confidence", type=float, metavar="PCT", help="Instead of --size, such as 95.")
@click.option("--tolerable", type=float, metavar="PCT", help="The deviation rate you would accept.")
@click.option("--expected", type=float, metavar="PCT", help="The rate you expect.  [default: 0]")
@click.option("--seed", required=True, help="Any text that the audited party could not foresee.")
@click.option("--out", type=options.PATH, required=True, help="A .csv file, or an .xlsx workpaper.")
@options.scope
@options.reading
@options.as_json
def command(
    sources: tuple[str, ...],
    report: Path | None,
    population: str,
    seed: str,
    out: Path,
    as_json: bool,
    **choices: Any,
) -> None:
    """Draw an audit sample that anyone can draw again.

    It holds the records with the lowest SHA-256 of SEED:ID. Write pass or fail in each row's
    `result`, then run `evaluate`.

    With --report, exits 1 if the population is not the signed one, and 3 if that cannot be told.

    \b
    Example:
      execlave-reports sample exports/ --report reports/2026-09 \\
        --population actions --confidence 95 --tolerable 5 \\
        --seed audit-2026-q3 --out sample.xlsx
    """
    from execlave_reports.api import sample_report
    from execlave_reports.jsontext import camel_keys

    size = _size(*map(choices.pop, ("size", "confidence", "tolerable", "expected")))
    if report is None:
        data = options.load_dataset(sources, **choices)
        options.note_scope(data, choices["period"])
        drawn = data.sample(population, size, seed, out)
        if as_json:
            say_json(camel_keys(asdict(drawn)))
        else:
            _say_sample(drawn, out)
        return
    for name in choices:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            option = name.replace("_", "-")
            raise ReportsError(f"--report takes that from the report. Leave out --{option}.")
    result = sample_report(report, sources, population, size, seed, out)
    if as_json:
        checks: dict[str, Any] = asdict(result) | {"exit_code": int(result.exit)}
        say_json(camel_keys((checks.pop("sample") or {}) | checks))
    else:
        _say_checked(result, out)
    sys.exit(int(result.exit))


def _size(
    size: int | None, confidence: float | None, tolerable: float | None, expected: float | None
) -> int:
    from execlave_reports.api import sample_size

    if size is not None and (confidence, tolerable, expected) == (None, None, None):
        return size
    if size is not None or confidence is None or tolerable is None:
        raise ReportsError("Give either --size, or --confidence and --tolerable.")
    return sample_size(confidence, tolerable, expected or 0)


def _say_checked(result: "ReportSample", out: Path) -> None:
    say(VERDICTS[result.exit])
    for line in (*result.problems, *result.unchecked, *result.notes):
        say_wrapped(line, "  ", "  ")
    if result.sample is not None:
        _say_sample(result.sample, out)


def _say_sample(drawn: "Sample", out: Path) -> None:
    say(f"Population: {drawn.population}, {drawn.population_size:,} records")
    say(f"SHA-256 of their sorted ids: {drawn.population_sha256}")
    whole = " That is the whole population." if len(drawn.ids) == drawn.population_size else ""
    say(one_line(f"Drew {len(drawn.ids):,} with the seed {drawn.seed!r} into {out}.{whole}"))
