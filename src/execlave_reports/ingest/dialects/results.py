"""Which entry of `[tools]` reads a call's result. The result itself is never stored."""

from collections.abc import Mapping

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import literal, sql_file
from execlave_reports.kinds import composed
from execlave_reports.settings import Tool
from execlave_reports.warehouse.remembered import other_reading, read_tools, reading_of
from execlave_reports.warehouse.store import CATALOG

NO_READING = "{reference: null::varchar, status: null::varchar, failed: null::varchar[]}"


def with_results_read(select: str, tools: Mapping[str, Tool]) -> str:
    """Turns the column `result` into `receipt` and `is_failed_result`."""
    if not read_tools(tools):
        return f"select * exclude (result) from ({select}\n)"
    return sql_file("dialects/results").format(spans=select, reading=_reading(tools))


def check_read_alike(
    connection: Connection, tools: Mapping[str, Tool], earlier: Mapping[str, Tool]
) -> None:
    """A new entry is welcome, unless it is for calls that the warehouse already holds."""
    now, then = _reading(tools), _reading(earlier)
    if now != then:
        sql = sql_file("dialects/read_otherwise").format(catalog=CATALOG, now=now, earlier=then)
        for (name,) in connection.execute(sql).fetchall():
            raise other_reading(name)


def _reading(tools: Mapping[str, Tool]) -> str:
    """SQL for the entry of the name in `called`: its own, else the longest pattern."""
    entries = {composed(name): _entry(tool) for name, tool in read_tools(tools).items()}
    names = sorted(entries, key=lambda name: (-len(name), name))
    whens = [
        f"when called {test} {literal(name)} then {entries[name]}"
        for test in ("=", "glob")
        for name in names
    ]
    return f"case when false then {NO_READING} {' '.join(whens)} end"


def _entry(tool: Tool) -> str:
    *paths, failed = reading_of(tool)
    reference, status = (literal(str(path)) if path else "null" for path in paths)
    words = ", ".join(map(literal, sorted(failed)))
    return f"{{reference: {reference}, status: {status}, failed: [{words}]}}"
