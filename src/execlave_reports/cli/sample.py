from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import one_line, say, say_json


@click.command("sample")
@options.sources
@click.option(
    "--population",
    metavar="NAME",
    required=True,
    help="actions, unevidenced_successes, manually_closed, settlements or reviews.",
)
@click.option("--size", type=click.IntRange(1), metavar="N", required=True, help="Records to draw.")
@click.option("--seed", required=True, help="Any text that the audited party could not foresee.")
@click.option("--out", type=options.PATH, required=True, help="A .csv file, or an .xlsx workpaper.")
@options.scope
@options.reading
@options.as_json
def command(
    sources: tuple[str, ...],
    population: str,
    size: int,
    seed: str,
    out: Path,
    as_json: bool,
    **selection: Any,
) -> None:
    """Draw an audit sample that anyone can draw again.

    It holds the records with the lowest SHA-256 of SEED:ID.

    \b
    Example:
      execlave-reports sample exports/ --period 2026-09 --population actions \\
        --size 25 --seed audit-2026-q3 --out sample.xlsx
    """
    from execlave_reports.jsontext import camel_keys

    data = options.load_dataset(sources, **selection)
    options.note_scope(data, selection["period"])
    drawn = data.sample(population, size, seed, out)
    if as_json:
        say_json(camel_keys(asdict(drawn)))
        return
    say(f"Population: {drawn.population}, {drawn.population_size:,} records")
    say(f"SHA-256 of their sorted ids: {drawn.population_sha256}")
    whole = " That is the whole population." if len(drawn.ids) == drawn.population_size else ""
    say(one_line(f"Drew {len(drawn.ids):,} with the seed {seed!r} into {out}.{whole}"))
