"""Judges a user's SQL by DuckDB's own parse tree. It may read, and do nothing else."""

import re
from collections.abc import Iterator
from typing import Any

import duckdb
import msgspec

from execlave_reports.engine.database import Connection, sql_errors
from execlave_reports.engine.sql import checked_text
from execlave_reports.errors import ReportsError

Node = dict[str, Any]

ONE_SELECT = "Give the name of a query, or one SELECT statement."
SELECTS = ("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE", "CTE_NODE")
# The table functions that are known to change nothing. Any other is refused.
COMPUTING = re.compile(
    r"range|generate_series|unnest|repeat(_row)?|json_(each|tree)|summary|test_all_types"
    r"|pg_timezone_names|icu_calendar_names"
    r"|pragma_(table_info|show|version|platform|collations|database_size|storage_info)"
    r"|duckdb_(columns|constraints|databases|dependencies|functions|indexes|keywords|memory"
    r"|optimizers|schemas|sequences|settings|tables|types|variables|views)"
)
READING_FILES = re.compile(
    r"read_(csv|(nd)?json(_objects)?)(_auto)?|read_(parquet|text|blob|duckdb)|sniff_csv|glob"
    r"|parquet_(scan|schema|(file_|full_|kv_)?metadata)|duckdb_(extensions|temporary_files)"
)
TAKING_A_TABLE = ("query_table", "histogram", "histogram_values")
# The few other functions that change something. The last prepares SQL that is given as text.
CHANGING = ("nextval", "setval", "setseed", "write_log", "json_serialize_plan")


def checked_select(connection: Connection, sql: str, *, may_read_files: bool) -> str:
    """The one select that `sql` is, ready to be put in brackets with a line break after it."""
    if "\0" in checked_text(sql, "The SQL"):
        raise ReportsError("The SQL holds a NUL character. Write chr(0) for it.")
    with sql_errors():
        statements = connection.extract_statements(sql)
        if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
            raise ReportsError(ONE_SELECT)
        select = _without_semicolons(sql)
        for form in (select, f"from ({select}\n)"):
            for node in nodes_of(connection, form):
                _judge(connection, node, may_read_files)
    return select


def _without_semicolons(sql: str) -> str:
    """Those in text and comments stay."""
    text = bytearray(sql.encode())
    for start, kind in duckdb.tokenize(sql):
        if kind == duckdb.token_type.operator and text[start : start + 1] == b";":
            text[start] = ord(" ")
    return text.decode()


def _tree(connection: Connection, sql: str) -> Node:
    [(text,)] = connection.execute("select json_serialize_sql(?::varchar)", [sql]).fetchall()
    tree: Node = msgspec.json.decode(text)
    if len(tree.get("statements", ())) != 1:
        raise ReportsError(ONE_SELECT)
    return tree


def nodes_of(connection: Connection, sql: str) -> Iterator[Node]:
    pending: list[Any] = [_tree(connection, sql)]
    for item in pending:
        if isinstance(item, dict):
            yield item
            pending.extend(item.values())
        elif isinstance(item, list):
            pending.extend(item)


def _judge(connection: Connection, node: Node, may_read_files: bool) -> None:
    kind = str(node.get("type"))
    if kind.endswith("_NODE") and kind not in SELECTS:
        raise _refusal(kind.partition("_")[0])
    if (name := node.get("function_name", "").lower()) in CHANGING:
        raise _refusal(f"{name}()")
    if kind == "BASE_TABLE":
        _judge_table(".".join(node["qualified_name"]["path"]), may_read_files)
    if kind == "TABLE_FUNCTION":
        _judge_call(connection, node["function"], may_read_files)


def _judge_call(connection: Connection, call: Node, may_read_files: bool) -> None:
    name = call.get("function_name", "").lower()
    given = [argument["expression"] for argument in call.get("arguments", ())]
    if name == "query" and len(given) == 1 and given[0]["class"] == "CONSTANT":
        checked_select(connection, written(given[0]), may_read_files=may_read_files)
    elif name in TAKING_A_TABLE and given and not call["arguments"][0].get("name"):
        is_list = given[0].get("function_name") == "list_value"
        tables = [each["expression"] for each in given[0]["arguments"]] if is_list else given[:1]
        for table in map(written, tables):
            if not re.fullmatch(r"[\w./-]+", table):
                raise _refusal(f"{name}() on anything but a plain name")
            _judge_table(table, may_read_files)
    elif READING_FILES.fullmatch(name):
        if not may_read_files:
            raise ReportsError(f"This SQL may read no file, so it cannot use {name}().")
    elif not COMPUTING.fullmatch(name):
        raise _refusal(f"{name}()")


def _judge_table(name: str, may_read_files: bool) -> None:
    """DuckDB takes a name with a suffix for a file, quoted or not."""
    if not (may_read_files or re.fullmatch(r"\w+", name)):
        raise ReportsError(f"This SQL may read no file. Give a view's plain name, not {name!r}.")


def written(argument: Node) -> str:
    """A name or text as it stands. Empty if it would have to be computed."""
    return str(argument.get("literal", {}).get("text", ".".join(argument.get("column_names", ()))))


def _refusal(what: str) -> ReportsError:
    return ReportsError(
        f"A query only reads, so it cannot use {what}. Give one plain SELECT statement. "
        "To write its rows to a file, use --out."
    )
