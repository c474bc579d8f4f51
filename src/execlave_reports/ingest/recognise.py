"""Tells a table's kind from its column names, or says why it has none."""

import re
from collections.abc import Iterator

from execlave_reports.chains.recipes import fitting, recipes
from execlave_reports.ingest import ledger, signs
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.names import Match, Names, column_key, field_keys, has_hash_and_link
from execlave_reports.ingest.table import EVENTS, WRAPPER_TIME, Recognised, Table, listed
from execlave_reports.kinds import kinds, name_key
from execlave_reports.settings import Settings

ZONED = re.compile(r"(.+?)\s*[(\[](.+)[)\]]")


def recognise(table: Table, names: Names, settings: Settings) -> Iterator[Recognised | Entry]:
    """An audit log that a mapping makes records of is recognised as both."""
    if table.path.stat().st_size == 0:  # an empty list has no fields to tell its kind by
        named = [kind for kind in kinds() if name_key(kind) in name_key(table.file.path.name)]
        yield Recognised(table, table.kind or max(named, key=len, default=None))
        return
    is_log = holds_events(table, names, settings)
    if is_log and not (table.format == "json" and fitting(settings, table.columns)):
        shapes = "; ".join(" and ".join(r.recognised_by) for r in recipes(settings).values())
        yield _refused(
            table,
            "audit events can be checked only as the JSON that was exported, with its own field "
            f"names ({shapes}). Use the original.",
        )
        return
    found = _classify(table, names) if not is_log or is_also_records(table, names) else None
    if is_log and not isinstance(found, Entry):
        yield Recognised(table, EVENTS)
    if found is not None:
        yield found


def holds_events(table: Table, names: Names, settings: Settings) -> bool:
    """Records of another kind may carry hashes too. No mapping has a say in this."""
    spelled = set(map(column_key, table.columns))
    fit = [r for r in recipes(settings).values() if spelled >= set(map(name_key, r.recognised_by))]
    if not fit or table.kind == EVENTS:
        return table.kind == EVENTS
    has_own_id = any(name_key(recipe.id) in spelled for recipe in fit)
    return has_own_id or not names.unmapped().matches(table.columns)[0].is_whole


def is_also_records(table: Table, names: Names) -> bool:
    if table.kind is not None:
        return table.kind != EVENTS and not match_of(table, table.kind, names).missing
    has_event_id = "eventid" in map(column_key, table.columns)
    return names.matches(table.columns)[0].is_whole and not has_event_id


def match_of(table: Table, kind: str, names: Names) -> Match:
    return next(m for m in names.matches(_columns(table, names)) if m.kind.name == kind)


def _columns(table: Table, names: Names) -> tuple[str, ...]:
    """With the folders that stand for a field. Others, such as `year=2026`, say nothing."""
    folders = (key for key, _ in table.file.partitions if key not in table.columns)
    return (*table.columns, *(k for k in folders if any(m.known for m in names.matches((k,)))))


def _classify(table: Table, names: Names) -> Recognised | Entry:
    """Exactly one kind must fit best, and have all that it requires."""
    matches = names.matches(_columns(table, names))
    best, *others = [match_of(table, table.kind, names)] if table.kind else matches
    is_unfit = bool(best.missing) or not (best.is_suggested or table.kind)
    if is_unfit and not table.kind:
        best = max(matches, key=lambda match: (match.required, match.rank))
    if is_unfit and best.required < 2 and not (table.kind and table.file.must_be_read):
        return _of_no_kind(table, names)
    if column := _in_another_zone(table, best, names):
        return _refused(
            table,
            f"the column {column} seems not to be in UTC, and a time with no offset is read as "
            "UTC. Export it in UTC. If its times have offsets, map it under "
            f"[input.columns.{best.kind.name}] in a settings file.",
        )
    if best.missing:
        return _refused(table, _what_is_missing(table, best))
    rivals = [other.kind.name for other in others if other.rivals(best) and not is_unfit]
    if rivals or is_unfit:
        return _refused(
            table,
            "its fields do not show whether it holds "
            f"{' or '.join([best.kind.name, *(rivals or ['something else'])])}. "
            f"Say which, like this: {best.kind.name}={table.file.path}",
        )
    return Recognised(table, best.kind.name)


def _what_is_missing(table: Table, best: Match) -> str:
    if has_hash_and_link(table.columns):
        return (
            "it has a hash and a link, as an audit log has, but no recipe knows these field "
            "names. Use the original export, or add a recipe under [chains.recipes] in a "
            "settings file."
        )
    if not (table.kind or best.signs) and {"id", "status"} <= set(map(column_key, table.columns)):
        [own_id, *_] = (column for column in table.columns if column_key(column) == "id")
        return (
            f'it has an id and a status. If it is a system of record, write "{own_id}" = '
            '"reference" under [input.columns.effects] in a settings file. As '
            f"{best.kind.name} it has no field for {', '.join(best.missing)}: name those columns "
            f"under [input.columns.{best.kind.name}]."
        )
    may_be_effects = not table.kind and "agentId" in best.missing and "status" not in best.missing
    return (
        f"the closest kind of record is {best.kind.name}, but there is no field for "
        f"{', '.join(best.missing)}. Export it with all fields, or name its columns under "
        f"[input.columns.{best.kind.name}] in a settings file."
    ) + may_be_effects * (
        ' If it is a system of record, map the column of its identifiers to "reference" under '
        "[input.columns.effects]."
    )


def _in_another_zone(table: Table, match: Match, names: Names) -> str | None:
    """A column such as `Created (PST)`, where no other gives that time."""
    present = {names.key(match.kind, column) for column in table.columns}
    times = (field_keys(field) for field in match.kind.fields.values() if field.type == "time")
    absent = {key for keys in times if keys.isdisjoint(present) for key in keys}
    zoned = filter(None, map(ZONED.fullmatch, set(table.columns) - set(match.known)))
    return min((found[0] for found in zoned if column_key(found[1]) in absent), default=None)


def _of_no_kind(table: Table, names: Names) -> Entry:
    original = table.untidied if table.format == "json" and table.untidied else table.path
    if has_hash_and_link(table.columns):
        return _refused(table, _what_is_missing(table, names.matches(table.columns)[0]))
    if table.format == "csv" and signs.is_headless(table.columns):
        return _refused(table, "it seems to hold records, but has no header row. Add the header.")
    if table.format == "parquet":
        inner = tuple(sorted(set(re.findall(r"\w+", " ".join(table.types)))))
        cause = "records inside a column. Map each nested field" * names.look_like_records(inner)
    else:
        cause = signs.hidden_records(original, names) or ""
    if cause:
        return _refused(table, f"it seems to hold {cause}.")
    fields = [column for column in table.columns if column and column != WRAPPER_TIME]
    if not fields and table.file.has_data_suffix and not table.part:
        return _refused(
            table,
            "row 1 is not a complete JSON object, and nor is any other row. "
            "The file may be cut off or edited. Export it again.",
        )
    is_table = table.file.has_data_suffix or table.format != "csv"
    has_rows = table.format == "parquet" or table.is_list or signs.holds_rows(original, is_table)
    if table.format == "csv" and table.untidied:  # a sheet, whose copy has no header
        has_rows = signs.fills_a_table(table.path, len(fields))
    what = f"its rows are of no known kind: the fields are {listed(fields)}" * is_table
    message = (
        f"{table.shown}: {what or 'it holds no records'}. If it is an export, name its columns "
        "under [input.columns.KIND] in a settings file."
    )
    if table.file.must_be_read and not table.part:
        return ledger.refused(table.file, message)
    if table.format == "json" and "manifest" in table.file.name.lower():
        return ledger.passed_over(table.file, "a manifest", table.part, message=message)
    return ledger.passed_over(table.file, ledger.NO_RECORDS, table.part, has_rows, message)


def _refused(table: Table, why: str) -> Entry:
    return ledger.refused(table.file, f"{table.shown}: {why}", table.part)
