"""Tidy Parquet tables for BI tools, with the rules applied, and their data dictionary."""

from collections.abc import Collection, Iterator
from pathlib import Path

from execlave_reports.atomic import staged
from execlave_reports.engine.database import plain_errors
from execlave_reports.engine.export import write_parquet
from execlave_reports.engine.query import Query, read_query
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.report.destination import check_outside_reports
from execlave_reports.resources import resource
from execlave_reports.scope import iso
from execlave_reports.signing.folder import LITTER

TABLES = ("actions", "executions", "outcomes", "findings")
DICTIONARY = "README.md"
TITLE = "# Data dictionary of execlave-reports tables"


def publish(session: Session, out: Path, inputs: Collection[Path]) -> dict[str, int]:
    """Returns each table's number of rows. The folder appears whole, or stays as it was."""
    out = out.resolve()  # a link to a shared folder stays a link
    check_folder(out, inputs)
    rows, lines = {}, list(_heading(session))
    with staged(out) as built, plain_errors():
        built.mkdir()
        for name in TABLES:
            table = read_query(resource(f"queries/publish/{name}.sql"))
            for source in session.catalog.read_by(session.connection, table.sql):
                session.build(source.name)
            rows[name] = write_parquet(session.connection, table.sql, built / f"{name}.parquet")
            lines += _described(session, table, rows[name])
        (built / DICTIONARY).write_text("\n".join([*lines, ""]), "utf-8")
    return rows


def check_folder(out: Path, inputs: Collection[Path] = ()) -> None:
    """Only an earlier publication is replaced."""
    check_outside_reports(out)
    holds_input = any(path.resolve().is_relative_to(out.resolve()) for path in inputs)
    if out.exists() and (holds_input or not (out.is_dir() and _is_replaceable(out))):
        raise ReportsError(f"{out} is in use for something else. Give --out a new or empty folder.")


def _is_replaceable(folder: Path) -> bool:
    held = [each for each in folder.iterdir() if each.is_dir() or not LITTER.fullmatch(each.name)]
    own = {DICTIONARY, *(f"{name}.parquet" for name in TABLES)}
    return not held or (
        all(each.is_file() and each.name in own for each in held)
        and folder / DICTIONARY in held
        and (folder / DICTIONARY).read_bytes().startswith(TITLE.encode())
    )


def _heading(session: Session) -> Iterator[str]:
    scope = session.scope
    yield f"{TITLE}\n"
    yield f"- Period: {scope.period.label} ({scope.period.timezone})"
    yield f"- As of: {iso(scope.as_of)}"
    for name in ("organization", "agent", "environment"):
        if value := getattr(scope, name):
            yield f"- {name.capitalize()}: {_as_code(value)}"
    yield (
        "\nThe rules of a report are already applied: count the rows, or add up the flags. Times "
        "are in UTC.\nA table is empty if its records were not given. These files are not signed."
    )


def _described(session: Session, table: Query, rows: int) -> Iterator[str]:
    notes = session.catalog.column_notes(session.connection, table)
    result = session.connection.sql(table.sql)
    yield f"\n## {table.name}.parquet\n\n{table.about} Rows: {rows:,}.\n"
    yield "| Column | Type | Meaning |\n|---|---|---|"
    for column, sql_type in zip(result.columns, result.types, strict=True):
        kind = "text" if sql_type.id in ("varchar", "enum") else sql_type.id
        yield f"| `{column}` | {kind} | {notes.get(column, 'A dimension from the settings.')} |"


def _as_code(text: str) -> str:
    return "`" + repr(text)[1:-1].replace("`", r"\x60") + "`"
