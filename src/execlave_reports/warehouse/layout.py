"""The tables and documented views of a warehouse, and how a file is brought to today's."""

from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.kinds import kinds

Layout = dict[str, list[tuple[str, str]]]  # each table's columns and their types, in order


def layout_of(connection: Connection, database: str) -> Layout:
    layout: Layout = {}
    for table, column, sql_type in connection.execute(
        "select table_name, column_name, data_type from duckdb_columns() "
        "join duckdb_tables() using (database_name, schema_name, table_name) "
        "where database_name = ? and schema_name = 'stored' order by table_name, column_index",
        [database],
    ).fetchall():
        layout.setdefault(table, []).append((column, sql_type))
    return layout


def declared(connection: Connection) -> Layout:
    """Today's layout, which every database is given when it starts."""
    return layout_of(connection, "memory")


def conform(connection: Connection, database: str) -> None:
    """Adds the tables and columns that a file lacks. Its rows have no value in them."""
    held = layout_of(connection, database)
    for table, columns in declared(connection).items():
        if held.get(table) == columns:
            continue
        known = dict(held.get(table, []))
        values = ", ".join(
            f"{identifier(name) if name in known else 'null'}::{sql_type} as {identifier(name)}"
            for name, sql_type in columns
        )
        name = f"{database}.stored.{table}"
        rows = f"from {name}" if known else "limit 0"
        connection.execute(f"create or replace table {name} as select {values} {rows}")


def write_views(connection: Connection, database: str) -> None:
    [(in_use,)] = connection.execute("select current_database()").fetchall()
    connection.execute(f"use {database}")
    for name in (*kinds(), "inputs"):
        query = catalog()[name]
        connection.execute(f"create or replace view {name} as {query.sql}")
        connection.execute(f"comment on view {name} is {literal(query.about)}")
        notes = catalog().column_notes(connection, query)
        for column in connection.table(name).columns:
            connection.execute(f'comment on column {name}."{column}" is {literal(notes[column])}')
    connection.execute(f"use {in_use}")
