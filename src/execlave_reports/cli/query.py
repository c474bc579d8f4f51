import os
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, say, say_json, say_table, say_wide_table
from execlave_reports.errors import ReportsError

if TYPE_CHECKING:
    from execlave_reports.engine.session import Session


@click.command("query")
@click.argument("name_or_sql", required=False)
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--out", type=options.PATH, help="Write a .csv, .json, .parquet or .xlsx file.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    default=100,
    show_default=True,
    help="Rows to show in a table. Files and JSON always hold every row.",
)
@options.scope
@options.reading
@options.as_json
def command(
    name_or_sql: str | None,
    sources: tuple[str, ...],
    out: Path | None,
    limit: int,
    as_json: bool,
    **selection: Any,
) -> None:
    """Show a named figure or listing, or the result of your SQL.

    With no arguments, list the names and what each answers.

    \b
    Examples:
      execlave-reports query coverage_by_agent exports/ --period 2026-09
      execlave-reports query queue exports/ --period 2026-09 --out queue.xlsx
      execlave-reports query "select basis, count(*) from actions group by 1" \\
        exports/ --period 2026-09
    """
    if name_or_sql is None:
        _say_names(as_json)
        return
    if not sources or _is_swapped(name_or_sql, sources):
        raise ReportsError("Give the query first, then the exports: query coverage exports/")
    data = options.load_dataset(sources, **selection)
    options.note_scope(data, selection["period"])
    if out is None:
        _say_rows(data.session, name_or_sql, limit, as_json)
    else:
        note(f"Wrote {out}. Rows: {data.export(name_or_sql, out):,}")


def _is_swapped(name_or_sql: str, sources: tuple[str, ...]) -> bool:
    last = sources[-1]
    is_query = last.isidentifier() or last.lower().startswith(("select ", "from ", "with "))
    return is_query and os.path.lexists(name_or_sql) and not os.path.lexists(last)


def _say_names(as_json: bool) -> None:
    from execlave_reports.engine.catalog import catalog

    if as_json:
        say_json([{"name": q.name, "group": q.layer, "about": q.about} for q in catalog().public])
        return
    page = click.HelpFormatter(max_width=100)
    for layer, queries in groupby(catalog().public, lambda query: query.layer):
        with page.section(layer.capitalize()):
            page.write_dl([(q.name, q.about.split(". ")[0].rstrip(".")) for q in queries])
    say(page.getvalue())
    say("To see one: execlave-reports query NAME exports/ --period 2026-09")


def _say_rows(session: "Session", name_or_sql: str, limit: int, as_json: bool) -> None:
    from execlave_reports.engine.database import sql_errors
    from execlave_reports.engine.export import json_rows

    select = session.statement(name_or_sql)
    with sql_errors():
        if as_json:
            say_json(json_rows(session.connection, select))
            return
        result = session.connection.execute(select)
        names, rows = [column[0] for column in result.description], result.fetchmany(limit + 1)
    if len(rows) == 1 and len(names) > 3:
        say_table(("", ""), zip(names, rows[0], strict=True))
    else:
        say_wide_table(names, rows[:limit])
    if not rows:
        note("No rows. If you expected some, check the period, and that their exports were given.")
    if len(rows) > limit:
        note(f"These are the first {limit:,} rows. For all of them, use --out or --limit.")
