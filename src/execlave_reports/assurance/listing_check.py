"""Compares a signed listing with the recomputed one."""

import filecmp
from collections.abc import Collection
from pathlib import Path
from typing import Any

from execlave_reports.assurance.input_check import FILE_FINDINGS
from execlave_reports.assurance.leeway import Leeway
from execlave_reports.engine.database import sql_errors
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import OWN_CSV, identifier, pattern, sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import ABSENT, Difference, Row


def check_listing(session: Session, signed: Path, fresh: Path, leeway: Leeway) -> Checked:
    name = f"listings/{signed.name}"
    if not signed.is_file():
        return Checked([Difference(name, ABSENT, "present")])
    if filecmp.cmp(signed, fresh, shallow=False):
        return Checked()
    result = Checked()
    header, own_header = _header(signed), _header(fresh)
    columns = [
        column
        for column in own_header
        if column in header and not (leeway.other_files and column in ("file", "row"))
    ]
    if header != own_header:
        if not (leeway.other_queries and columns):
            return Checked([Difference(f"{name} columns", *map(",".join, (header, own_header)))])
        changed = ", ".join(sorted(set(header) ^ set(own_header))) or "their order"
        result.unchecked.append(
            f"{name} has other columns now ({changed}). Those in common were compared."
        )
    codes = FILE_FINDINGS if leeway.other_files else ()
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
        code="code" if signed.stem == "findings" else "null::varchar",
    )
    values = {"signed": pattern(signed), "recomputed": pattern(fresh), "left_out": list(codes)}
    with sql_errors():
        rows: list[Any] = session.connection.execute(sql, values).fetchall()
    found = []
    for total, code, side, *cells in rows:
        row = ",".join(cell or "" for cell in cells)
        sides = (row, ABSENT) if side == "signed" else (ABSENT, row)
        key = f"listings/{signed.name} (rows that differ: {total:,})"
        path = ("findings", Row(code)) if code else ("listings", signed.stem)
        found.append(Difference(key, *sides, path=path))
    return found
