"""The lane for audit events, which are checked from their text as it was exported."""

from collections.abc import Sequence
from dataclasses import replace

from execlave_reports.engine.sql import sql_file
from execlave_reports.ingest.formats.json_rows import rows_of, write_rows
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.ingest.table import EVENTS
from execlave_reports.kinds import name_key

FOLDER_KEYS = ("organizationid", "organisationid")


def stage_events(bench: Bench, readings: Sequence[Reading], is_bare: bool) -> None:
    """A log with a line that is no JSON object is read again, as events may share that line."""
    from execlave_reports.chains.events import stage_logs
    from execlave_reports.chains.jobs import Log

    logs = [
        Log(each.file_id, table.untidied or table.path, table.columns, table.shown)
        for each in readings
        for table in (each.table,)
    ]
    stage_logs(bench.database, bench.connection, logs, bench.settings, is_bare)
    unread = "select distinct file_id from row_problems where cause = 'not_json'"
    file_ids = {file_id for (file_id,) in bench.connection.execute(unread).fetchall()}
    if again := [log for log in logs if log.file_id in file_ids]:
        bench.forget(EVENTS, [each for each in readings if each.file_id in file_ids])
        apart = [
            replace(log, path=write_rows(rows_of(log.path, log.shown), bench.database.scratch))
            for log in again
        ]
        stage_logs(bench.database, bench.connection, apart, bench.settings, is_bare=False)
    _place_by_folder(bench, readings)


def _place_by_folder(bench: Bench, readings: Sequence[Reading]) -> None:
    names = {
        each.file_id: name
        for each in readings
        for key, name in each.table.file.partitions
        if name and name_key(key) in FOLDER_KEYS
    }
    if names:
        given = {"file_ids": list(names), "names": list(names.values())}
        bench.connection.execute(sql_file("chains/place_by_folder"), given)
