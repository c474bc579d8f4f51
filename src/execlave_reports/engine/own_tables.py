"""A user's own frames, as tables for the length of one query."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from execlave_reports.engine.database import sql_errors
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError

IN_USE = (
    "select lower(table_name) from duckdb_tables() "
    "union select lower(view_name) from duckdb_views() where not internal"
)


@contextmanager
def own_tables(session: Session, tables: Mapping[str, object]) -> Iterator[None]:
    if not isinstance(tables, Mapping):
        raise ReportsError('Give each frame a name: tables={"teams": frame}.')
    with ExitStack() as registered:
        for name, frame in tables.items():
            _check_name(session, name)
            with sql_errors():
                session.connection.register(name, _as_arrow(name, frame))
            registered.callback(session.connection.unregister, name)
        yield


def _check_name(session: Session, name: object) -> None:
    """A frame that hid one of our tables would change the figures that are built meanwhile."""
    if not (isinstance(name, str) and re.fullmatch(r"[^\W\d]\w*", name)):
        raise ReportsError(f"{name!r} cannot name a table. Use letters, digits and underscores.")
    in_use = {table for (table,) in session.connection.execute(IN_USE).fetchall()}
    if name.lower() in in_use | {"own_result", *map(str.lower, session.catalog)}:
        raise ReportsError(
            f"There is already a table {name!r}. Give your frame another name, such as 'my_{name}'."
        )


def _as_arrow(name: str, frame: Any) -> object:
    """A whole table, since a query may read it twice and a stream can be read once."""
    import pyarrow as pa

    if hasattr(type(frame), "sink_parquet"):  # a lazy polars frame
        frame = frame.collect()
    is_column = hasattr(type(frame), "to_frame")  # a Series streams to Arrow too
    if is_column or not hasattr(frame, "__arrow_c_stream__"):
        raise ReportsError(
            f"The table {name!r} must be a polars, pandas or Arrow frame, "
            f"not {type(frame).__name__}."
        )
    try:
        if hasattr(frame, "iloc"):  # pandas, where a named index is a column too
            is_named = frame.index.names != [None] and frame.index.name not in frame.columns
            frame = frame.reset_index(drop=not is_named)
        return pa.table(frame)
    except (pa.ArrowException, ValueError) as error:
        raise ReportsError(
            f"The table {name!r} cannot be read. Give each column its own name and one type. "
            f"{error}"
        ) from None
