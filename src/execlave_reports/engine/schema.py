"""A table and a documented view for each kind of record."""

from execlave_reports.engine.sql import sql_file
from execlave_reports.kinds import Kind, kinds

SQL_TYPES = {
    "time": "timestamptz",
    "amount": "decimal(26, 12)",
    "integer": "bigint",
    "flag": "boolean",
    "violations": "struct(policy_id varchar, policy_name varchar, "
    "enforcement_mode varchar, failure_mode varchar)[]",
}


def schema_sql() -> str:
    return sql_file("schema/tables") + "".join(_table(kind) for kind in kinds().values())


def _table(kind: Kind) -> str:
    columns = ", ".join(
        f"{field.column} {SQL_TYPES.get(field.type, 'varchar')}" for field in kind.fields.values()
    )
    return (
        f"create table stored.{kind.name} "
        f"(file_id integer, row bigint, standing varchar, problem varchar, {columns});"
    )


def record_view(kind: Kind) -> str:
    """Each record once, with the file and row that it came from."""
    columns = ", ".join(f"kept.{column}" for column in kind.columns)
    return sql_file("schema/record_view").format(kind=kind.name, columns=columns)
