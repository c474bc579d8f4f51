"""Version 0.1.0 kept `70001.0` and decomposed accents as they were written.

Alone, its warehouse gives its old figures. Beside new exports its rows are spelled as theirs are,
or a record that is in both would count twice.
"""

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file
from execlave_reports.ingest.table import EVENTS
from execlave_reports.kinds import kinds

SPELLINGS = {
    "id": "coalesce(parse_id({0}), {0})",
    "text": "composed({0})",
    "label": "composed({0})",
    "word": "composed({0})",
    "violations": "list_sort(list_transform({0}, lambda v: struct_update("
    "v, policy_id := composed(v.policy_id), policy_name := composed(v.policy_name))))",
}


def respell_old_rows(connection: Connection) -> None:
    if connection.execute("select getvariable('migrated_from')").fetchall() != [(1,)]:
        return
    connection.execute(sql_file("staging/text_macros"))
    for kind in (kind for kind in kinds().values() if kind.name != EVENTS):
        for field in (field for field in kind.fields.values() if field.type in SPELLINGS):
            value = SPELLINGS[field.type].format(field.column)
            connection.execute(
                f"update stored.{kind.name} set {field.column} = {value} "
                f"where {field.column} != {value}"
            )
