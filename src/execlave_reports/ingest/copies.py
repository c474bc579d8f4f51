"""Marks duplicates and conflicts, merges thinner copies, and reconciles each file's rows."""

from execlave_reports.kinds import Kind, kinds, snake_case
from execlave_reports.warehouse.database import Connection
from execlave_reports.warehouse.sql import sql_file


def settle_copies(connection: Connection) -> None:
    """Starts from the rows as they were read, so that the order of loading cannot matter."""
    listed = {kind for (kind,) in connection.execute("select kind from stored.files").fetchall()}
    present = [kind for kind in kinds().values() if kind.name in listed]
    connection.execute("delete from stored.conflicts; delete from stored.merges")
    for kind in present:
        _settle(connection, kind)
    standings = [
        f"select file_id, standing, count(*) as copies from stored.{kind.name} group by all"
        for kind in present or list(kinds().values())[:1]
    ]
    connection.execute(
        sql_file("staging/count_rows").format(standings=" union all ".join(standings))
    )


def _settle(connection: Connection, kind: Kind) -> None:
    identity = [snake_case(name) for name in kind.identity]
    subject = identity[0] if identity else kind.columns[0]
    id_repeats = (
        f"or {subject} in (select {subject} from stored.{kind.name} group by 1 having count(*) > 1)"
    )
    repeats = sql_file("staging/find_repeats").format(
        kind=kind.name,
        anchor=kind.anchor,
        or_id_repeats=id_repeats if identity and not kind.anchor.startswith(subject) else "",
    )
    has_repeats = connection.execute(repeats).fetchall() != [(0,)]
    if has_repeats and kind.name == "audit_events":
        connection.execute(sql_file("chains/mark_copies"))
    elif has_repeats:
        _merge(connection, kind, identity, subject)
    if kind.progress:
        connection.execute(
            sql_file("staging/final_conflicts").format(
                kind=kind.name, subject=subject, progress=kind.progress
            )
        )


def _merge(connection: Connection, kind: Kind, identity: list[str], subject: str) -> None:
    disputes = (
        f"when min({field.column}) != max({field.column}) then '{field.path}'"
        for field in kind.fields.values()
    )
    disputed_field = f"case {' '.join(disputes)} end"
    columns = ", ".join(kind.columns)
    identity_key = f"if({subject} is null, null, json_array('id', {', '.join(identity)})::varchar)"
    connection.execute(
        sql_file("staging/merge_copies").format(
            kind=kind.name,
            subject=subject,
            columns=columns,
            anchor=kind.anchor,
            identity=identity_key if identity else "null::varchar",
            occurrence=f"row_number() over (partition by file_id, {columns} order by row)"
            if kind.counted
            else "1",
            may_merge=f"{disputed_field} is null"
            + (" and count(*) = count(distinct file_id)" if kind.counted else ""),
            disputed_field=disputed_field,
            has_gaps=" or ".join(f"count({c}) not in (0, count(*))" for c in kind.columns),
            merged_columns=", ".join(f"max({column}) as {column}" for column in kind.columns),
        )
    )
