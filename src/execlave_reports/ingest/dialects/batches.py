"""Converts many small files in one statement, as planning it takes longer than running it."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from execlave_reports.engine.database import Connection, scratch_file
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.dialects.declared import dialects
from execlave_reports.ingest.formats.json_rows import write_rows
from execlave_reports.ingest.formats.scans import path_list
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.table import PROBLEM, Table

SMALL_BYTES, BATCH_BYTES, FEWEST = 16 * MB, 256 * MB, 4
END = "end_of_file"
END_LINE = json.dumps({PROBLEM: END}).encode()


def convert_together(
    tables: Sequence[Table],
    convert: Callable[[Table], list[Table | Entry]],
    connection: Connection,
    scratch: Path,
) -> dict[Table, Table]:
    """Each table with its conversion. A batch that holds anything unusual is left out."""
    done: dict[Table, Table] = {}
    for batch in _batches(tables):
        texts = (text for table in batch for text in (table.path.read_bytes(), END_LINE))
        joined = replace(batch[0], path=write_rows(texts, scratch))
        with suppress(ReportsError):
            match convert(joined):
                case [Table() as whole]:
                    done |= _apart(whole, batch, connection, scratch)
        joined.path.unlink()
    return done


def _batches(tables: Sequence[Table]) -> Iterator[list[Table]]:
    alike = defaultdict(list)
    for table in tables:
        if table.format == "json" and (size := table.path.stat().st_size) < SMALL_BYTES:
            alike[table.columns, table.dialects].append((table, size))
    for (columns, _), sized in alike.items():
        if any(each.selects and each.fits(columns) for each in dialects().values()):
            batches, total = defaultdict(list), 0
            for table, size in sized:
                total += size
                batches[total // BATCH_BYTES].append(table)
            yield from (batch for batch in batches.values() if len(batch) >= FEWEST)


def _apart(
    whole: Table, batch: list[Table], connection: Connection, scratch: Path
) -> dict[Table, Table]:
    connection.execute(f"create temp table batch as from read_parquet({path_list([whole])})")
    marks = f"select rowid from batch where {identifier(PROBLEM)} = '{END}' order by rowid"
    ends = [end for (end,) in connection.execute(marks).fetchall()]
    made = {}
    for number, table in enumerate(batch if len(ends) == len(batch) else ()):
        path, start = scratch_file(scratch), ends[number - 1] if number else -1
        rows = f"from batch where rowid > {start} and rowid < {ends[number]}"
        options = "format parquet, compression uncompressed"
        connection.execute(f"copy ({rows}) to {literal(str(path))} ({options})")
        made[table] = replace(
            whole, file=table.file, path=path, part=table.part, declared_total=table.declared_total
        )
    connection.execute("drop table batch")
    return made
