"""Query results as polars frames, and the documented views for those who write their own SQL."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from execlave_reports.warehouse.catalog import column_notes, public_queries
from execlave_reports.warehouse.database import sql_errors
from execlave_reports.warehouse.session import Session
from execlave_reports.warehouse.sql import identifier, literal

if TYPE_CHECKING:
    import polars as pl

Parameters = Mapping[str, object] | Sequence[object]


def to_frame(session: Session, name_or_sql: str, parameters: Parameters | None) -> "pl.DataFrame":
    import polars as pl

    select = session.statement(name_or_sql)
    with sql_errors():
        frame = session.connection.sql(select, params=parameters).pl()
    # Money stays exact. A rounded share or ratio is handier as a float, as report.json reads back.
    return frame.cast(
        {
            name: pl.Float64
            for name, dtype in frame.schema.items()
            if isinstance(dtype, pl.Decimal) and dtype.scale in (1, 2)
        }
    )


def add_documented_views(session: Session) -> None:
    for query in public_queries():
        session.build(query.name)
        notes, kind = column_notes(query), query.tags.get("build", "view")
        comments = [f"comment on {kind} {query.name} is {literal(query.about)}"]
        comments += [
            f"comment on column {query.name}.{identifier(column)} is {literal(notes[column])}"
            for column in session.connection.sql(f"from {query.name}").columns
            if column in notes
        ]
        session.connection.execute(";".join(comments))
