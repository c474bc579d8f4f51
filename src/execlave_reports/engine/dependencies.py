"""The tables and views that a statement reads, as DuckDB's own parser finds them."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from execlave_reports.engine.database import Connection

# DuckDB gives the tree of a select only.
CREATE = re.compile(r"\A(\s|--.*\n)*create (or replace )?temp (table|view) \w+ as\b")
COMMENT = re.compile(r"--.*")
DEFINED = re.compile(
    r"^(?:with (?:recursive )?)?(\w+) as (?:(?:not )?materialized )?\(", re.MULTILINE
)
READ = re.compile(r"\b(?:from|join) (?:\w+\(\s*')?(\w+)(?![\w.(])")
LEAVES = ("COLUMN_REF", "CONSTANT")


def tables_read(connection: Connection, sql: str) -> list[str]:
    """Their names, in lower case. A statement that cannot be parsed reads none."""
    select = CREATE.sub("", sql)
    [(tree,)] = connection.execute(
        "select json_serialize_sql(?::varchar, skip_null := true, skip_empty := true)", [select]
    ).fetchall()
    return list(dict.fromkeys(_read(connection, msgspec.json.decode(tree))))


def names_read(sql: str) -> list[str]:
    """A quick way to the same for the program's own queries, which a test holds to the parser."""
    code = COMMENT.sub("", sql)
    taken = set(DEFINED.findall(code))
    return [name for name in dict.fromkeys(READ.findall(code)) if name not in taken]


def _read(connection: Connection, tree: Any) -> Iterator[str]:
    pending: list[tuple[Any, frozenset[str]]] = [(tree, frozenset())]
    for node, hidden in pending:  # `hidden` holds the names that a `with` has taken
        if isinstance(node, list):
            pending.extend((item, hidden) for item in node)
        elif isinstance(node, dict) and node.get("class") not in LEAVES:
            for entry in node.get("cte_map", {}).get("map", ()):
                pending.append((entry["value"], hidden))
                hidden |= {entry["key"].lower()}
            if node.get("type") == "RECURSIVE_CTE_NODE":
                hidden |= {node["cte_name"].lower()}
            if "table_name" in node or "function" in node:
                yield from (name for name in _named(connection, node) if name not in hidden)
            pending.extend(
                (member, hidden)
                for key, member in node.items()
                if key != "cte_map" and isinstance(member, (dict, list))
            )


def _named(connection: Connection, node: dict[str, Any]) -> Iterator[str]:
    if "table_name" in node and node.get("schema_name", "").lower() != "stored":
        yield node["table_name"].lower()
    if node.get("type") == "TABLE_FUNCTION":  # `query_table` and macros take a name as text
        for text in _texts(node["function"]):
            is_sql = node["function"].get("function_name") == "query"
            yield from tables_read(connection, text) if is_sql else [text.lower()]


def _texts(call: dict[str, Any]) -> Iterator[str]:
    """The arguments that are plain text, alone or in a list."""
    for argument in call.get("arguments", ()):
        given = argument["expression"]
        if given.get("literal", {}).get("kind") == "STRING":
            yield given["literal"].get("text", "")
        elif given.get("function_name") == "list_value":
            yield from _texts(given)
