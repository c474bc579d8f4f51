from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, one_line, say, say_json, say_table

COLUMNS = ("name", "kind", "rows", "loaded", "duplicates", "rejected")


@click.command("load")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option(
    "--into", type=options.PATH, metavar="FILE.duckdb", required=True, help="Made if it is new."
)
@click.option(
    "--remove",
    metavar="NAME",
    multiple=True,
    help="Take this file out instead, by its name or SHA-256 digest. May be repeated.",
)
@options.reading
@options.as_json
def command(
    sources: tuple[str, ...],
    into: Path,
    remove: tuple[str, ...],
    settings: Path | None,
    accept_rejects: bool,
    as_json: bool,
) -> None:
    """Add exports to a warehouse, which then serves as a SOURCE.

    A load adds every file or none, and skips files that the warehouse already holds.

    \b
    Examples:
      execlave-reports load exports/ --into records.duckdb
      execlave-reports load --remove wrong.csv --into records.duckdb
    """
    if remove and sources:
        raise click.UsageError("Give a SOURCE or --remove, not both. Remove first, then load.")
    if remove:
        _remove(remove, into, as_json)
    elif sources:
        _add(sources, into, settings, accept_rejects, as_json)
    else:
        raise click.UsageError("Missing argument 'SOURCE...'. Give the exports, or --remove.")


def _add(
    sources: tuple[str, ...], into: Path, settings: Path | None, accept_rejects: bool, as_json: bool
) -> None:
    from execlave_reports.ingest.warehousing import add_sources
    from execlave_reports.jsontext import camel_keys
    from execlave_reports.settings_file import read_settings

    added = add_sources(sources, into, read_settings(settings), accept_rejects)
    options.note_passed_over(added.entries)
    _note_log(into, added.log)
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


def _remove(names: tuple[str, ...], into: Path, as_json: bool) -> None:
    from execlave_reports.ingest.removal import remove_files

    removed = remove_files(names, into)
    _note_log(into, removed.log)
    if removed.rejected:
        note(
            f"Rows in {into} that cannot be used: {removed.rejected:,}. "
            "Commands that read it need --accept-rejects."
        )
    if as_json:
        say_json({"removed": removed.files, "rejected": removed.rejected})
        return
    for file in removed.files:
        say(one_line(f"Removed {file['name']} from {into}."))


def _note_log(into: Path, log: Path | None) -> None:
    if log:
        note(f"Part of {into} is still in {log}. The disk may be full. Keep them together.")
