"""Refuses spans whose parent links loop, before a warehouse keeps them.

The rule is in `span_ancestry`. A session would not see rows that are not committed, so that query
is run here, on the load's own connection.
"""

from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.database import Connection

MODELS = ("tool_entries", "tool_classes", "span_links", "span_ancestry")  # each reads those before


def refuse_loops(connection: Connection, first_file: int) -> None:
    """Looks at each trace that has a span in a new file, as a loop may cross files."""
    new = f"select trace_id from stored.spans where file_id >= {first_file}"
    if not connection.execute(f"{new} limit 1").fetchall():
        return
    # Until the commit, a row's own number is too large for a node.
    connection.execute(
        "create temp table numbered_spans as "
        "select row_number() over ()::uinteger as node, * exclude (node) "
        f"from ({catalog()['numbered_spans'].sql}) where trace_id in ({new})"
    )
    for name in MODELS:
        connection.execute(f"create temp table {name} as {catalog()[name].sql}")
