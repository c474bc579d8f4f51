"""Tells audit logs from other exports, by the fields that a recipe is recognised by."""

import json

from execlave_reports.chains.recipes import fitting, recipes
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats.json_lines import SPLUNK, is_splunk, scan_json
from execlave_reports.ingest.limits import RECORD_BYTES
from execlave_reports.ingest.recognise import Names
from execlave_reports.ingest.table import Table
from execlave_reports.kinds import name_key
from execlave_reports.settings import Settings

KIND = "audit_events"


def claim_events(table: Table, names: Names, settings: Settings) -> bool:
    """Marks a table that holds audit events. Records of another kind may carry hashes too."""
    if table.kind not in (None, KIND) or not table.path.stat().st_size:
        return False
    is_json = table.scan is scan_json
    keys, is_wrapped = (
        (table.columns, table.layout == SPLUNK) if table.columns else _peek_keys(table)
    )
    spelled = {name_key(key) for key in keys}
    shapes = [r.recognised_by for r in recipes(settings).values()]
    if table.kind is None:
        if not any(spelled.issuperset(map(name_key, shape)) for shape in shapes):
            return False
        other = names.matches(keys, is_wrapped)[0]
        if other.is_suggested and not other.missing and "eventid" not in spelled:
            return False
    if not (is_json and fitting(settings, keys)):
        raise ReportsError(
            f"{table.shown}: audit events can be checked only as the JSON that was exported, with "
            f"its own field names ({'; '.join(map(' and '.join, shapes))}). Use the original."
        )
    table.kind, table.columns, table.layout = KIND, keys, SPLUNK if is_wrapped else ()
    return True


def _peek_keys(table: Table) -> tuple[tuple[str, ...], bool]:
    """The keys of the first few records, and whether those are wrapped as Splunk events."""
    keys: dict[str, None] = {}
    is_wrapped = False
    with table.path.open("rb") as stream:
        for _ in range(3):
            try:
                record = json.loads(stream.readline(RECORD_BYTES))
                if is_splunk(record):
                    is_wrapped, event = True, record["event"]
                    record = json.loads(event) if isinstance(event, str) else event
                keys |= dict.fromkeys(record.keys())
            except (ValueError, AttributeError, TypeError, RecursionError):
                continue
    return tuple(keys), is_wrapped
