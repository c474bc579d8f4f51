"""Fills a given table from a listing that an earlier report signed."""

from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import OWN_CSV, identifier, literal, pattern


def has_rows(listing: bytes) -> bool:
    return listing.count(b"\n") > 1


def insert_listing(
    session: Session, table: str, listing: bytes, version: str | None, **more: str
) -> None:
    """Columns go by name, and `more` gives others one value. That `version` wrote it."""
    if not has_rows(listing):
        return
    path = session.database.scratch_file()
    path.write_bytes(listing)
    header = listing.partition(b"\n")[0].decode("utf-8-sig").strip().split(",")
    # The listing put an apostrophe before text that a spreadsheet would run: see `inert`.
    guard = literal("(^)'" if version == "0.1.0" else r"(^|[;\t\r\n])'")
    cells = [
        rf"regexp_replace({identifier(name)}, {guard}, '\1', 'g') as {identifier(name)}"
        for name in session.connection.table(table).columns
        if name in header and name not in more
    ]
    cells += [f"{literal(value)} as {identifier(name)}" for name, value in more.items()]
    # Nothing is left to the sniffer or to a default limit, as a name may be any text.
    columns = ", ".join(f"{literal(name)}: 'varchar'" for name in header)
    session.connection.execute(
        f"insert into {table} by name select {', '.join(cells)} "
        f"from read_csv({literal(pattern(path))}, {OWN_CSV}, header = true, auto_detect = false, "
        f"columns = {{{columns}}}, max_line_size = {len(listing) + 16}, "
        f"buffer_size = {max(2 * len(listing), 2**24)})"
    )
