"""Query results as polars frames, and the documented views for those who write their own SQL."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import duckdb

from execlave_reports.engine.database import sql_errors
from execlave_reports.engine.own_sql import RESULT, Parameters
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.errors import ReportsError

if TYPE_CHECKING:
    import polars as pl

# Polars reads no interval, and would take a sum or a count_if for a decimal.
HANDIER = {"interval": "epoch_us({})", "hugeint": "{}::bigint"}


def to_frame(session: Session, name_or_sql: str, parameters: Parameters | None) -> "pl.DataFrame":
    import polars as pl

    if isinstance(parameters, str):  # DuckDB would bind each of its letters
        raise ReportsError(f"Parameters are a list or a dict. Write [{parameters!r}].")
    with _missing_views(session):
        select = session.statement(name_or_sql, parameters)
    if parameters and select in (query.select for query in session.catalog.values()):
        raise ReportsError("A named query takes no parameters. Narrow it with with_scope().")
    with sql_errors(), _missing_views(session):
        result = session.connection.sql(select, params=None if select == RESULT else parameters)
        types = [sql_type.id for sql_type in result.types]
        cells = (
            f"{HANDIER.get(kind, '{}').format(f'#{place}')} as {identifier(name)}"
            for place, (name, kind) in enumerate(zip(result.columns, types, strict=True), 1)
        )
        frame: pl.DataFrame = result.project(", ".join(cells)).pl()
    spans = [name for name, kind in zip(frame.columns, types, strict=True) if kind == "interval"]
    frame = frame.cast({name: pl.Duration("us") for name in spans})
    # Money stays exact. A rounded share or ratio is handier as a float, as report.json reads back.
    return frame.cast(
        {
            name: pl.Float64
            for name, dtype in frame.schema.items()
            if isinstance(dtype, pl.Decimal) and dtype.scale in (1, 2)
        }
    )


@contextmanager
def _missing_views(session: Session) -> Iterator[None]:
    """DuckDB cannot suggest a view that has not been built yet."""
    try:
        yield
    except (duckdb.CatalogException, ReportsError) as error:
        if missing := re.search(r"Table with name (\w+) does not exist", str(error)):
            session.catalog.find(missing[1])  # raises, with the nearest names
        raise


def add_documented_views(session: Session) -> None:
    for query in session.catalog.public:
        session.build(query.name)
        notes = session.catalog.column_notes(session.connection, query)
        kind = query.tags.get("build", "view")
        if query.layer == "findings":  # each is a part of that listing
            notes |= session.catalog["findings"].columns | query.columns
        comments = [f"comment on {kind} {query.name} is {literal(query.about)}"]
        comments += [
            f"comment on column {query.name}.{identifier(column)} is {literal(notes[column])}"
            for column in session.connection.sql(f"from {query.name}").columns
            if column in notes
        ]
        session.connection.execute(";".join(comments))
