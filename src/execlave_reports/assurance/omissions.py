"""Finds records of a report's period that lie in files which it did not read."""

from collections.abc import Mapping

from execlave_reports.engine.database import plain_errors
from execlave_reports.engine.dependencies import names_read
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import literal, pattern, sql_file
from execlave_reports.report.checked import Checked

SHOWN = 10


def check_omissions(
    own: Session, whole: Session, names: Mapping[str | None, str], late_days: Mapping[str, str]
) -> Checked:
    """`whole` has all of the auditor's files, and `names` has the unsigned ones by digest."""
    records = whole.trimmed(sql_file("assurance/period_records"))
    path = own.database.scratch_file()
    for name in filter(own.catalog.__contains__, names_read(records)):
        own.build(name)
        whole.build(name)
    with plain_errors():
        held = sql_file("assurance/held_records").format(records=records)
        whole.connection.execute(f"copy ({held}) to {literal(str(path))} (format parquet)")
        omitted = sql_file("assurance/omitted_records").format(records=records)
        values = {
            "held": pattern(path),
            "late_days": list(late_days),
            "others": [*filter(None, names)],
        }
        rows = own.connection.execute(omitted, values).fetchall()
    path.unlink()
    result = Checked()
    if found := [f"{names[file]} ({count:,} {kind})" for file, kind, day, count in rows if not day]:
        more = f" and {len(found) - SHOWN:,} more" if found[SHOWN:] else ""
        result.unchecked.append(
            "Other files hold records of its period, from before its as-of, that it does not "
            f"count: {', '.join(found[:SHOWN])}{more}. Ask why, or for a restatement."
        )
    if stating := sorted({late_days[day] for _, _, day, _ in rows if day}):
        result.notes.append(f"Records of its period came late, as {', '.join(stating)} states.")
    return result
