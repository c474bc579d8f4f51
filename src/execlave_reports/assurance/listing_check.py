"""Compares a signed listing with the recomputed one."""

import filecmp
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from execlave_reports.engine.database import sql_errors
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import OWN_CSV, identifier, pattern, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.report.differences import ABSENT, Difference, Findings


@dataclass(frozen=True)
class Leeway:
    """The ways in which an honest listing may differ."""

    other_files: bool
    other_queries: bool
    codes: Collection[str]  # the findings that are left out on both sides


def check_listing(session: Session, signed: Path, fresh: Path, leeway: Leeway) -> Findings:
    name = f"listings/{signed.name}"
    if not signed.is_file():
        return Findings([Difference(name, ABSENT, "present")])
    if filecmp.cmp(signed, fresh, shallow=False):
        return Findings()
    result = Findings()
    header, own_header = _header(signed), _header(fresh)
    columns = [
        column
        for column in own_header
        if column in header and not (leeway.other_files and column in ("file", "row"))
    ]
    if header != own_header:
        if not (leeway.other_queries and columns):
            return Findings([Difference(f"{name} columns", *map(",".join, (header, own_header)))])
        result.unchecked.append(f"{name} has other columns now. Those in common were compared.")
    codes = leeway.codes if signed.stem == "findings" else ()
    try:
        result.differences.extend(_row_differences(session, signed, fresh, columns, codes))
    except ReportsError:
        result.differences.append(Difference(name, "unreadable", "a CSV file"))
    if not (result.differences or leeway.other_files or leeway.other_queries):
        result.differences.append(Difference(name, "another order or spelling", "the same rows"))
    return result


def _header(path: Path) -> list[str]:
    with path.open(encoding="utf-8", errors="replace") as stream:
        return stream.readline().strip().split(",")


def _row_differences(
    session: Session, signed: Path, fresh: Path, columns: list[str], codes: Collection[str]
) -> list[Difference]:
    sql = sql_file("assurance/listing_differences").format(
        columns=", ".join(map(identifier, columns)),
        options=f"header = true, {OWN_CSV}",
        code="code" if codes else "null",
    )
    values = {"signed": pattern(signed), "recomputed": pattern(fresh), "left_out": list(codes)}
    with sql_errors():
        rows: list[Any] = session.connection.execute(sql, values).fetchall()
    found = []
    for total, side, *cells in rows:
        row = ",".join(cell or "" for cell in cells)
        sides = (row, ABSENT) if side == "signed" else (ABSENT, row)
        found.append(Difference(f"listings/{signed.name} (rows that differ: {total:,})", *sides))
    return found
