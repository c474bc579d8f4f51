import sys
from dataclasses import asdict
from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import say_json, say_wrapped


@click.command("evaluate")
@click.argument("file", type=options.PATH)
@click.option("--confidence", type=float, metavar="PCT", required=True, help="Such as 95.")
@click.option(
    "--tolerable",
    type=float,
    metavar="PCT",
    required=True,
    help="The highest deviation rate that you would accept, such as 5.",
)
@options.as_json
def command(file: Path, confidence: float, tolerable: float, as_json: bool) -> None:
    """Conclude from a sample that you have tested.

    FILE is from `sample`, as CSV or .xlsx, with pass or fail in each row's `result`.

    Exits 1 if the upper bound of the deviation rate is above the tolerable rate, and 2 if a row
    has no result.

    \b
    Example:
      execlave-reports evaluate sample.xlsx --confidence 95 --tolerable 5
    """
    from execlave_reports.api import evaluate
    from execlave_reports.jsontext import camel_keys

    result = evaluate(file, confidence, tolerable)
    if as_json:
        say_json(camel_keys(asdict(result) | {"exit_code": int(result.exit)}))
    else:
        say_wrapped(result.sentence)
    sys.exit(int(result.exit))
