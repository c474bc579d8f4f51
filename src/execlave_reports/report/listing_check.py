"""Compares a signed listing with the recomputed one."""

import filecmp
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from execlave_reports.report.differences import ABSENT, Difference
from execlave_reports.warehouse.database import sql_errors
from execlave_reports.warehouse.session import Session
from execlave_reports.warehouse.sql import OWN_CSV, identifier, pattern, sql_file

# These say how the records were packed into files, and so differ between honest exports.
FILE_FINDINGS = ("copies_differ", "export_incomplete")


def listing_differences(
    session: Session, name: str, signed: Path, fresh: Path, is_same_files: bool
) -> Iterator[Difference]:
    if not signed.is_file():
        yield Difference(name, ABSENT, "present")
        return
    if filecmp.cmp(signed, fresh, shallow=False):
        return
    with (
        signed.open(encoding="utf-8", errors="replace") as stream,
        fresh.open(encoding="utf-8") as own,
    ):
        header, own_header = (file.readline().strip().split(",") for file in (stream, own))
    if not set(header) <= set(own_header):
        yield Difference(f"{name} columns", ",".join(header), ",".join(own_header))
        return
    columns = [column for column in header if is_same_files or column not in ("file", "row")]
    sql = sql_file("audit/listing_differences").format(
        columns=", ".join(map(identifier, columns)),
        options=f"header = true, {OWN_CSV}",
        kept="true" if is_same_files or "findings" not in name else f"code not in {FILE_FINDINGS}",
    )
    paths = {"signed": pattern(signed), "recomputed": pattern(fresh)}
    with sql_errors():
        rows: list[Any] = session.connection.execute(sql, paths).fetchall()
    for total, side, *cells in rows:
        row = ",".join(cell or "" for cell in cells)
        sides = (row, ABSENT) if side == "signed" else (ABSENT, row)
        yield Difference(f"{name} (rows that differ: {total:,})", *sides)
