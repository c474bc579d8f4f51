"""Holds a warehouse to its own counts. That shows added and removed rows, not changed values."""

from pathlib import Path

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.kinds import kinds
from execlave_reports.warehouse.layout import layout_of

SHOWN = 5


def check_counts(connection: Connection, database: str, path: Path) -> None:
    stored, tables = f"{database}.stored", layout_of(connection, database)
    standings = " union all ".join(
        f"select file_id, standing, count(*) as copies from {stored}.{kind} group by all"
        for kind in kinds()
        if kind in tables  # an earlier format has fewer
    )
    sql = sql_file("staging/miscounted_files").format(standings=standings, stored=stored)
    if names := [name for (name,) in connection.execute(sql).fetchall()]:
        more = f" and {len(names) - SHOWN:,} more" if names[SHOWN:] else ""
        raise ReportsError(
            f"{path} was changed after it was loaded: its rows no longer match its own counts for "
            f"{', '.join(names[:SHOWN])}{more}. Load the exports into a new warehouse."
        )
