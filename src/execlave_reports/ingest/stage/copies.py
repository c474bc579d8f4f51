"""Marks duplicates and conflicts, merges thinner copies, and reconciles each file's rows."""

import msgspec

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file
from execlave_reports.ingest.stage.outcome_bodies import complete_outcomes, name_outcomes
from execlave_reports.ingest.stage.thin_copies import Copy, moves
from execlave_reports.kinds import DIMENSIONS, Field, Kind, kinds, snake_case

# ProofLedger gives such an id to a call that was sent with none. So within one file, the returned
# calls are a second export of the sent ones.
ORIGIN_OF_CALLS = "if(starts_with(id, 'mex_'), -file_id, file_id)"


def settle_copies(connection: Connection) -> None:
    """Starts from the rows as they were read, so that the order of loading cannot matter."""
    listed = {kind for (kind,) in connection.execute("select kind from stored.files").fetchall()}
    present = [kind for kind in kinds().values() if kind.name in listed]
    connection.execute("delete from stored.conflicts; delete from stored.merges")
    if "outcomes" in listed:
        name_outcomes(connection)
    for kind in present:
        _settle(connection, kind)
    if "outcomes" in listed:
        complete_outcomes(connection)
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
    if has_repeats and kind.name == "traces":
        connection.execute(sql_file("staging/spare_spans"))
    if has_repeats and kind.name == "audit_events":
        connection.execute(sql_file("chains/mark_copies"))
    elif has_repeats:
        _key(connection, kind, identity)
        _place_thin_copies(connection, kind, identity)
        _merge(connection, kind, subject)
    if kind.progress:
        connection.execute(
            sql_file("staging/final_conflicts").format(
                kind=kind.name, subject=subject, progress=kind.progress
            )
        )
    if not kind.told_by:  # two sources always differ in what they keep
        connection.execute(sql_file("staging/list_merges").format(kind=kind.name, subject=subject))


def _key(connection: Connection, kind: Kind, identity: list[str]) -> None:
    columns = ", ".join(kind.columns)
    occurrence = f"row_number() over (partition by file_id, {columns} order by row)"
    key = f"json_array({occurrence if kind.counted else 1}, {columns})::varchar"
    if identity:
        key = f"if({identity[0]} is null, {key}, json_array({', '.join(identity)})::varchar)"
    connection.execute(sql_file("staging/key_copies").format(identity=key))


def _place_thin_copies(connection: Connection, kind: Kind, identity: list[str]) -> None:
    thin = sql_file("staging/thin_copies").format(
        anchor=kind.anchor,
        has_gaps=" or ".join(f"count({column}) not in (0, count(*))" for column in kind.columns),
        lacks_identity=" or ".join(f"{column} is null" for column in identity) or "true",
        origin=ORIGIN_OF_CALLS if kind.counted else "file_id",
        least_files=2 if kind.counted else 1,
        texts=", ".join(f"{column}::varchar" for column in kind.columns),
    )
    result = connection.execute(thin)
    copies = (Copy(*row) for batch in iter(lambda: result.fetchmany(10_000), []) for row in batch)
    if moved := list(moves(copies, kind.counted)):
        connection.execute(
            sql_file("staging/rekey_copies"), {"moves": msgspec.json.encode(moved).decode()}
        )


def _merge(connection: Connection, kind: Kind, subject: str) -> None:
    disputes = (f"when {_disputed(kind, f)} then '{f.path}'" for f in kind.fields.values())
    for name in ("text", "dimension") if DIMENSIONS in kind.fields else ():
        connection.execute(sql_file(f"staging/{name}_macros"))
    span = "records.span_id" if kind.name == "traces" else "null"
    connection.execute(
        sql_file("staging/merge_copies").format(
            kind=kind.name,
            label=f"action_id(records.{subject}, {span})",
            columns=", ".join(kind.columns),
            disputed_field=f"case {' '.join(disputes)} end",
            merged_columns=", ".join(
                f"{_merged(kind, f)} as {f.column}" for f in kind.fields.values()
            ),
        )
    )


def _disputed(kind: Kind, field: Field) -> str:
    if field.name == DIMENSIONS:  # telemetry's copies keep different parts of the metadata
        return "false" if kind.told_by else f"dimensions_differ({_dimensions(kind, field)})"
    if not kind.told_by:
        return f"min({field.column}) != max({field.column})"
    source, is_given = f"coalesce({kind.told_by}, '')", f"filter ({field.column} is not null)"
    versions = f"count(distinct ({source}, {field.column})) {is_given}"
    return f"{versions} > count(distinct {source}) {is_given}"


def _dimensions(kind: Kind, field: Field) -> str:
    order = f"{kind.told_by} nulls first, {field.column}" if kind.told_by else field.column
    return f"list({field.column} order by {order}) filter ({field.column} is not null)"


def _merged(kind: Kind, field: Field) -> str:
    """Sources round and name things in their own ways. The last by name wins, which puts OTLP
    before what a store made of it. But a failure stands, and so does any role before `other`."""
    if field.name == DIMENSIONS:
        return f"merged_dimensions({_dimensions(kind, field)})"
    if not kind.told_by or field.type == "flag":
        return f"max({field.column})"
    says_more = f"{field.column} != 'other'" if field.words else "true"
    return f"arg_max({field.column}, ({says_more}, coalesce({kind.told_by}, '')))"
