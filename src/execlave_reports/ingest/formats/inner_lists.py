"""Records that stand in a list inside other records, such as an agent's traces."""

from collections.abc import Iterator
from contextlib import suppress

from execlave_reports.ingest import ledger
from execlave_reports.ingest.formats.json_rows import items_of, members_of, rows_of
from execlave_reports.ingest.names import Names
from execlave_reports.ingest.table import Table
from execlave_reports.kinds import kinds, name_key


def inner_lists(table: Table, kind: str | None, names: Names) -> Iterator[ledger.Entry]:
    """Only under the name of a kind: any other field may hold what an agent was working on."""
    named = set(map(name_key, kinds()))
    for column in table.columns if table.format == "json" else ():
        if name_key(column) not in named or not _has_records(table, column, names):
            continue
        part = f"{table.part}.{column}".lstrip(".")
        message = (
            f"{table.shown}: its rows hold more records, in the list `{column}`. "
            "Export those as a file of their own."
        )
        # An agent needs so few fields that its row may be no more than a heading for the list.
        if kind == "agents":
            yield ledger.refused(table.file, message, part)
        else:
            yield ledger.passed_over(table.file, "a list inside records", part, True, message)


def _has_records(table: Table, column: str, names: Names) -> bool:
    for row in rows_of(table.path, table.shown):
        with suppress(ValueError, KeyError, RecursionError):
            items = items_of(members_of(row)[column])
            if any(names.look_like_records(tuple(members_of(item))) for item in items):
                return True
    return False
