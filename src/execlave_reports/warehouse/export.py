"""Writes a query's rows to a file."""

from pathlib import Path

from execlave_reports.warehouse.database import Connection, plain_errors
from execlave_reports.warehouse.sql import identifier, literal


def write_csv(connection: Connection, select: str, path: Path) -> int:
    """Returns the number of rows. Text that a spreadsheet would run gets an apostrophe first."""
    relation = connection.sql(select)
    cells = ", ".join(
        f"inert({name}::varchar) as {name}" if sql_type.id in ("varchar", "enum") else name
        for name, sql_type in zip(map(identifier, relation.columns), relation.types, strict=True)
    )
    with plain_errors():
        [(rows,)] = connection.execute(
            f"copy (select {cells} from ({select}\n)) to {literal(str(path))} "
            "(format csv, compression 'none', timestampformat '%Y-%m-%dT%H:%M:%S.%gZ')"
        ).fetchall()
    return int(rows)
