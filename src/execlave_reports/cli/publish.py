from pathlib import Path
from typing import Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, say_json, say_table


@click.command("publish")
@options.sources
@click.option(
    "--out",
    type=options.PATH,
    metavar="DIR",
    required=True,
    help="A new folder, or one that `publish` wrote before.",
)
@options.scope
@options.checkpoint
@options.reading
@options.as_json
def command(sources: tuple[str, ...], out: Path, as_json: bool, **selection: Any) -> None:
    """Write Parquet tables for BI tools, with the rules applied.

    There is a row for each action, execution, outcome and finding, and a data dictionary. In
    actions.parquet, the mean of is_confirmed is the coverage that a report signs.

    \b
    Example:
      execlave-reports publish exports/ --period 2026-04..2026-09 --out tables/
    """
    from execlave_reports.report.publish import DICTIONARY, check_folder

    check_folder(out)
    data = options.load_dataset(sources, **selection)
    options.note_scope(data, selection["period"])
    rows = data.publish(out)
    if as_json:
        say_json({"out": str(out), "rows": rows})
    else:
        say_table(("Table", "Rows"), [(f"{name}.parquet", count) for name, count in rows.items()])
    note(f"Wrote {out}. {DICTIONARY} there explains each column.")
