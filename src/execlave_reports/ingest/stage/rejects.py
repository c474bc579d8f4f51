"""Words for bad rows and conflicts: file, row, field, value and remedy."""

import re
from collections.abc import Mapping

from execlave_reports.engine.database import Connection
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.stage.time_causes import time_cause
from execlave_reports.kinds import Field, kinds

SHOWN = 5
WORD = re.compile(r"(?<!\S)[^\W\d_]+[,.?!]?(?!\S)")
CAUSES = {
    "missing": "is empty, but is required. Fill it in, or export the file again.",
    "no_time": "is empty, and no run gives it, so the outcome's time is missing. Add the export of "
    "its run, or export the outcomes with completedAt. If the time is in another column, name "
    "that under [input.columns.outcomes] in a settings file.",
    "keyword": "is not one of {words}. Correct it, or map it under [input.keywords.{kind}.{name}] "
    "in a settings file.",
    "flag": "is neither true nor false. Correct it, or map it under [input.keywords.{kind}.{name}] "
    "in a settings file.",
    "amount": "is not a number that can be read one way only. Write it like 1234.56, or set "
    'decimal_mark = "point" or "comma" under [input] in a settings file.',
    "range": "must be {bounds}. Correct it, or export the file again.",
    "id": "is no identifier: it is an object, a list, or a number that a spreadsheet or a float "
    "has rounded. Use the export as it was downloaded, with one record in each row.",
    "object": 'is not a JSON object. Write it like {{"basis": "callback", "effectRef": "r1"}}.',
    "violations": 'is not a JSON list of objects. Write it like [{{"policyId": "p1"}}].',
    "given_twice": "is given twice, with different values. Remove one.",
    "repeated_key": "a key is given twice, with different values. Export the file again.",
    "not_json": "not a complete JSON object. The file may be cut off or edited. Export it again.",
    "not_telemetry": "not telemetry, as the file's other rows are. Save it in a file of its own.",
    "old_otlp": "OTLP from before version 1.0. Write it with a current Collector.",
    "not_text": "not UTF-8 text. Save the file as UTF-8, or set encoding under [input] in a "
    "settings file.",
    "extra_cells": "more cells than the header has. Two rows may be fused, or a separator is not "
    "in quotes. Export the file again.",
    "cut_off": "the file ends in the middle of this row. Export it again.",
}


def refuse_rejects(
    connection: Connection, paths: Mapping[int, str], first_file: int = 0, events_only: bool = False
) -> None:
    """Raises if any row is bad or in conflict. `paths` has each file as the user named it."""
    chosen = {"shown": SHOWN, "first_file": first_file, "events_only": events_only}
    found = connection.execute(sql_file("staging/first_rejects"), chosen).fetchall()
    if not found:
        return
    lines = []
    for kind, places, field, cause, value, record_id, _ in found:
        where = " and ".join(
            f"{paths.get(place['file_id'], place['label'])}, row {place['row']}" for place in places
        )
        lines.append(f"  {where}: {_explain(kind, field, cause, value, record_id)}")
    total = found[0][-1]
    more = f"  The first {SHOWN} problems are shown.\n" if len(found) == SHOWN < total else ""
    raise ReportsError(
        f"{total:,} {'row' if total == 1 else 'rows'} cannot be used, so nothing was written.\n"
        + "".join(line + "\n" for line in lines)
        + f"{more}To go on without them, add --accept-rejects. They are then counted and listed."
    )


def _explain(kind: str, path: str | None, cause: str, value: str | None, record_id: str) -> str:
    if cause == "conflict":
        return (
            f"conflict: the versions of {record_id!r} disagree on {path}. History may have been "
            "rewritten. Ask the vendor which one is right, and remove the other."
        )
    if value and len(WORD.findall(value)) > 5:  # maybe a prompt, which is never quoted
        return (
            f"{path} holds a sentence. The cells may have slipped into the wrong columns. Export "
            "the file again, or map your own words under [input.keywords] in a settings file."
        )
    if cause == "time":
        return " ".join(filter(None, (path, value and repr(value), time_cause(value or ""))))
    fields = kinds()[kind].fields.values() if kind in kinds() else ()
    field = next((field for field in fields if field.path == path), Field(about=""))
    bounds = f"at least {field.least}" + (f" and at most {field.most}" if field.most else "")
    words = CAUSES[cause].format(
        kind=kind, name=field.name, words=", ".join(field.words), bounds=bounds
    )
    return " ".join(part for part in (path, value and repr(value), words) if part)
