"""The lane for tables as people save them. Clean ones take one pass, others what they need."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import duckdb

from execlave_reports import progress
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.formats import csv_files
from execlave_reports.ingest.formats.json_lines import scan_json
from execlave_reports.ingest.formats.parquet_files import hides_index, scan_parquet
from execlave_reports.ingest.recognise import match_of
from execlave_reports.ingest.stage.reading import Bench, Reading
from execlave_reports.ingest.stage.staging import Staging
from execlave_reports.ingest.table import Scan, Table
from execlave_reports.kinds import Kind

SCANS = {"json": scan_json, "csv": csv_files.scan_csv, "parquet": scan_parquet}


def stage_tolerantly(bench: Bench, kind: Kind, readings: Sequence[Reading]) -> None:
    read = _insert(bench, kind, [_first_try(bench, kind, reading) for reading in readings])
    if learned := _with_own_conventions(bench, kind, read):
        bench.forget(kind.name, learned)
        _insert(bench, kind, learned)
    first = min(reading.file_id for reading in readings)
    bench.connection.execute(
        sql_file("staging/number_rows").format(kind=kind.name, first_file=first)
    )
    bench.connection.execute(sql_file("staging/set_aside").format(kind=kind.name))


def _first_try(bench: Bench, kind: Kind, reading: Reading) -> Reading:
    table, mark = reading.table, bench.settings.input.decimal_mark
    if table.format == "json":
        read = match_of(table, kind.name, bench.names).read
        table = replace(table, columns=tuple(c for c in table.columns if c in read))
    # A number in JSON or Parquet has a point, whatever the settings say of typed text.
    is_open = mark is None or (mark == "comma" and table.format != "csv")
    reading = replace(
        reading,
        table=table,
        date_order=bench.settings.input.date_order or "unknown",
        decimal_mark=("unknown" if table.is_regional else "likely_point") if is_open else str(mark),
    )
    return _tidied(bench, kind, reading) if csv_files.needs_tidying(table) else reading


def _tidied(bench: Bench, kind: Kind, reading: Reading) -> Reading:
    match = match_of(reading.table, kind.name, bench.names)
    return replace(reading, table=csv_files.tidy_csv(reading.table, match, bench.database.scratch))


def _alike(readings: Sequence[Reading]) -> list[list[Reading]]:
    """The groups that one scan can read."""
    groups = defaultdict(list)
    for reading in readings:
        table = reading.table
        layout = (table.columns, table.types, table.separator, table.untidied is None)
        key = (table.format != "json" and layout, hides_index(table) and table.path)
        groups[key, reading.date_order, reading.decimal_mark].append(reading)
    return list(groups.values())


def _scan(group: Sequence[Reading]) -> Scan:
    return SCANS[group[0].table.format]([reading.table for reading in group])


def _is_raw_csv(table: Table) -> bool:
    return table.format == "csv" and table.untidied is None


def _insert(bench: Bench, kind: Kind, readings: Sequence[Reading]) -> list[Reading]:
    """Returns the readings that held. CSV that DuckDB refuses, or reads in part, is tidied."""
    done: list[Reading] = []
    for group in _alike(readings):
        try:
            _execute(bench, kind, group)
            irregular = _read_in_part(bench, kind, group)
        except (duckdb.InterruptException, duckdb.OutOfMemoryException):
            raise
        except duckdb.Error as error:
            if not _is_raw_csv(group[0].table):
                # DuckDB's own message may quote a row, and so a prompt.
                shown = ", ".join(reading.table.shown for reading in group[:3])
                raise ReportsError(
                    f"{shown} cannot be read ({type(error).__name__}). Export it again."
                ) from error
            irregular = group
        again = {reading.file_id for reading in irregular}
        done += [reading for reading in group if reading.file_id not in again]
        if irregular:
            bench.forget(kind.name, irregular)
            done += _insert(bench, kind, [_tidied(bench, kind, each) for each in irregular])
    return done


def _execute(bench: Bench, kind: Kind, group: list[Reading]) -> None:
    scan, connection = _scan(group), bench.connection
    size = sum(reading.table.path.stat().st_size for reading in group)
    # Typing has a cost for each batch of rows, and each small file is at least one batch.
    if len(group) > 50 and size < 100_000 * len(group):
        connection.execute(f"create or replace temp table gathered as from {scan.source}")
        scan = replace(scan, source="gathered")
    staging = Staging(kind, group, scan, bench.names, bench.settings.input)
    if not bench.accepts(kind.name, staging.insert_if_sound(only_plain=True)):
        with progress.watching(f"Reading {kind.name}", connection.query_progress):
            connection.execute(staging.insert())
    connection.execute("drop table if exists gathered")


def _read_in_part(bench: Bench, kind: Kind, group: list[Reading]) -> list[Reading]:
    if not _is_raw_csv(group[0].table):
        return []
    counts = f"select file_id, count(*) from stored.{kind.name} group by file_id"
    rows = dict(bench.connection.execute(counts).fetchall())
    return [
        reading
        for reading in group
        if not csv_files.was_read_whole(
            bench.connection, reading.table, rows.get(reading.file_id, 0)
        )
    ]


def _with_own_conventions(bench: Bench, kind: Kind, readings: list[Reading]) -> list[Reading]:
    """Where a time or an amount went unread, its file may show another order or mark."""
    unread = bench.connection.execute(
        f"select distinct file_id from stored.{kind.name} "
        "where problem like '[%' and (problem ->> 1) in ('time', 'amount')"
    )
    file_ids = {file_id for (file_id,) in unread.fetchall()}
    learned = []
    for group in _alike([reading for reading in readings if reading.file_id in file_ids]):
        staging = Staging(kind, group, _scan(group), bench.names, bench.settings.input)
        survey = sql_file("staging/survey_conventions").format(
            texts=staging.texts(),
            times=", ".join(["''", *staging.text_columns("time")]),
            amounts=", ".join(["''", *staging.text_columns("amount")]),
            is_regional=group[0].table.is_regional,
        )
        for index, order, mark, has_point in bench.connection.execute(survey).fetchall():
            before = group[index]
            # Settings decide only what a file leaves open: a folder may mix two regions.
            mark = mark or (None if has_point else bench.settings.input.decimal_mark)
            after = replace(
                before,
                date_order=order or before.date_order,
                decimal_mark=mark or before.decimal_mark,
            )
            learned += [after] if after != before else []
    return learned
