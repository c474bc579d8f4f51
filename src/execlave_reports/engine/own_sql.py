"""A user's SQL counts days in the report's time zone. Ours, and every output, stay in UTC."""

from collections.abc import Mapping, Sequence

from execlave_reports.engine.database import Connection, sql_errors
from execlave_reports.engine.sql import literal

Parameters = Mapping[str, object] | Sequence[object]
RESULT = "select * from temp.own_result"


def use_zone(connection: Connection, timezone: str) -> None:
    with sql_errors():
        connection.execute(f"set timezone = {literal(timezone)}")


def run_in_zone(
    connection: Connection, select: str, parameters: Parameters | None, timezone: str
) -> str:
    """Returns a select of the result, which is kept until the next one."""
    try:
        use_zone(connection, timezone)
        with sql_errors():
            connection.execute(
                f"create or replace temp table own_result as from ({select}\n)", parameters
            )
    finally:
        use_zone(connection, "UTC")
    return RESULT
