from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, one_line, say, say_json, say_table

COLUMNS = ("name", "kind", "rows", "loaded", "duplicates", "rejected")


@click.command("load")
@options.sources
@click.option(
    "--into", type=options.PATH, metavar="FILE.duckdb", required=True, help="Made if it is new."
)
@options.reading
@options.as_json
def command(
    sources: tuple[str, ...], into: Path, settings: Path | None, accept_rejects: bool, as_json: bool
) -> None:
    """Add exports to a warehouse, which then serves as a SOURCE.

    A load adds every file or none, and skips files that the warehouse already holds.

    \b
    Example:
      execlave-reports load exports/ --into records.duckdb
    """
    from execlave_reports.ingest.warehousing import add_sources
    from execlave_reports.jsontext import camel_keys
    from execlave_reports.settings_file import read_settings

    added = add_sources(sources, into, read_settings(settings), accept_rejects)
    options.note_passed_over(added.entries)
    if added.log:
        note(f"Part of {into} is still in {added.log}. The disk may be full. Keep them together.")
    if as_json:
        unread = camel_keys(added.passed_over)
        say_json(
            {"inputs": added.files, "alreadyLoaded": added.already_loaded, "passedOver": unread}
        )
        return
    if added.files:
        say_table(COLUMNS, [[file[column] for column in COLUMNS] for file in added.files])
    for name in added.already_loaded:
        say(one_line(f"Already loaded: {name}"))
    say(f"Added to {into}." if added.files else f"Nothing new for {into}.")
