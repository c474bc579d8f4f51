"""What an own check's SQL may use. An auditor runs it too, and must get the same rows."""

import re
from collections.abc import Collection

from execlave_reports.engine.database import Connection
from execlave_reports.engine.read_only import Node, checked_select, nodes_of, written
from execlave_reports.errors import ReportsError

TABLE_FUNCTIONS = ("range", "generate_series", "unnest", "json_each", "json_tree")
VARIABLES = ("period_label", "period_start", "period_end", "prior_start", "as_of")
# The machine, its clock, and chance.
OUTSIDE = re.compile(
    r"(get_)?current_\w+|(duckdb|pg|pragma|txid)_\w+|getenv|setting|version|currval|stats"
    r"|vector_type|in_search_path|get_block_size|format_type|sleep_ms|(session_)?user"
    r"|now|today|ago|transaction_timestamp|random|(gen_random_)?uuid(v\d)?"
)
# SQL calls these without brackets.
KEYWORDS = re.compile(r"current_(date|time|timestamp|catalog|schema)|localtime(stamp)?")
SYSTEM_VIEWS = re.compile(r"(duckdb|pg|pragma|sqlite)_\w+")


def checked_check(connection: Connection, sql: str) -> str:
    """As `checked_select`, for a select whose rows follow from the records alone."""
    select = checked_select(connection, sql, may_read_files=False)
    for node in nodes_of(connection, select):
        if what := _outside(node):
            raise ReportsError(
                f"It cannot use {what}: a check reads only the public views, so that an auditor "
                "gets the same rows. For the date, use getvariable('as_of')."
            )
    return select


def _outside(node: Node) -> str | None:
    kind, name = node.get("type"), node.get("function_name", "").lower()
    given = [argument["expression"] for argument in node.get("arguments", ())]
    if kind == "TABLE_FUNCTION":
        called = node["function"].get("function_name", "").lower()
        return None if called in TABLE_FUNCTIONS else f"{called}()"
    if kind == "BASE_TABLE" and SYSTEM_VIEWS.fullmatch(node["table_name"].lower()):
        return str(node["table_name"])
    if kind == "COLUMN_REF" and KEYWORDS.fullmatch(word := ".".join(node["column_names"]).lower()):
        return word
    if kind == "SHOW_REF":
        return "SHOW, DESCRIBE or SUMMARIZE"
    if node.get("sample"):
        return "a sample"
    if name == "getvariable" and not _is_one_of(given, VARIABLES):
        return f"a variable other than {', '.join(VARIABLES)}"
    if OUTSIDE.fullmatch(name) or (name == "age" and len(given) < 2):
        return f"{name}()"
    return None


def _is_one_of(given: list[Node], texts: Collection[str]) -> bool:
    return len(given) == 1 and given[0]["class"] == "CONSTANT" and written(given[0]) in texts
