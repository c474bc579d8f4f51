"""Brings a warehouse of an earlier format to today's, by one numbered step for each format.

Tables and columns that were only added need no SQL. They follow from the declared schema.
"""

import hashlib
import json

from execlave_reports.engine.database import Connection
from execlave_reports.warehouse.layout import conform, declared, layout_of, write_views
from execlave_reports.warehouse.migrations import from_1

STEPS = {1: from_1.STEP}  # by the format that each starts from
FORMAT_VERSION = max(STEPS) + 1


def format_of(connection: Connection, database: str) -> int:
    [(version,)] = connection.execute(f"select format from {database}.stored.warehouse").fetchall()
    if not isinstance(version, int):
        raise TypeError(version)
    return version


def has_layout(connection: Connection, database: str, version: int) -> bool:
    """Whether the file has exactly the tables that its format had."""
    held = layout_of(connection, database)
    if version == FORMAT_VERSION:
        return all(held.get(table) == columns for table, columns in declared(connection).items())
    if version not in STEPS:
        return False
    text = json.dumps([held.get(table) for table in STEPS[version].tables])
    return hashlib.sha256(text.encode()).hexdigest() == STEPS[version].layout_sha256


def migrate(connection: Connection, database: str) -> None:
    """Runs in the caller's transaction, if there is one."""
    steps = [STEPS[version] for version in range(format_of(connection, database), FORMAT_VERSION)]
    if not steps:
        return
    # For the intake, which respells old rows once they meet new ones.
    connection.execute(f"set variable migrated_from = {FORMAT_VERSION - len(steps)}")
    for statement in (statement for step in steps for statement in step.reshape):
        connection.execute(statement.format(stored=f"{database}.stored"))
    conform(connection, database)
    for statement in (statement for step in steps for statement in step.fill):
        connection.execute(statement.format(stored=f"{database}.stored"))
    write_views(connection, database)
    connection.execute(f"update {database}.stored.warehouse set format = {FORMAT_VERSION}")
