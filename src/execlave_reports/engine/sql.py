"""SQL text: files under `queries/`, and quoting."""

import glob
from functools import cache
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.resources import resource

# Reads a CSV file that this program wrote.
OWN_CSV = "delim = ',', quote = '\"', escape = '\"', all_varchar = true, hive_partitioning = false"


@cache
def sql_file(name: str) -> str:
    return resource(f"queries/{name}.sql").read_text("utf-8")


def checked_text(given: str, what: str) -> str:
    """An argument may hold bytes that are no text, which DuckDB cannot take."""
    try:
        given.encode()
    except UnicodeEncodeError:
        raise ReportsError(f"{what} is not UTF-8 text. Check the terminal's encoding.") from None
    return given


def literal(text: str) -> str:
    return "'" + text.replace("'", "''").replace("\0", "' || chr(0) || '") + "'"


def pattern(path: Path) -> str:
    """DuckDB takes every file name for a glob pattern."""
    return glob.escape(str(path.absolute()))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
