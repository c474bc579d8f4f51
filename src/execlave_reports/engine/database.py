"""One DuckDB instance, with a private temporary folder that goes when it does."""

import os
import sys
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from execlave_reports.atomic import scratch
from execlave_reports.engine.schema import schema_sql
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError

Connection = duckdb.DuckDBPyConnection
FILE_ERRORS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException)
MEMORY_VARIABLE = "EXECLAVE_REPORTS_MEMORY"
BYTES_FOR_A_THREAD = 400_000_000
DAMAGE = ("Corrupt database file", "Could not read enough bytes")
# How a query's own `error()` begins when the records are at fault.
REFUSAL = "Invalid Input Error: Refused: "


class Database:
    def __init__(self) -> None:
        self.scratch = scratch.make()
        self._root = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                # It turns a long `in` list into a join, after which rows lose their file's order.
                "disabled_optimizers": "in_clause",
                "enable_external_file_cache": False,
                "python_enable_replacements": False,
                "temp_directory": str(self.scratch / "spill"),
            }
        )
        self.close = weakref.finalize(self, _close, self._root, self.scratch)
        self.catalog = "memory"
        self._root.execute(schema_sql())
        _stay_within_memory(self._root)

    def scratch_file(self) -> Path:
        return scratch_file(self.scratch)

    def connect(self) -> Connection:
        """A connection with its own temporary views and variables."""
        connection = self._root.cursor()
        connection.execute(
            f"use {self.catalog}; set timezone = 'UTC'; set calendar = 'gregorian';"
            f"set enable_progress_bar = {sys.stderr.isatty()};"
            f"set enable_progress_bar_print = false; {sql_file('schema/macros')}"
        )
        return connection


def _stay_within_memory(connection: Connection) -> None:
    """Gives DuckDB half of the memory there is, as Python and the file readers need the rest."""
    budget = os.environ.get(MEMORY_VARIABLE) or None
    try:
        # DuckDB's own limit is 80% of the machine's or the container's memory.
        [(available, threads)] = connection.execute(
            "select coalesce(parse_formatted_bytes(?), "
            "parse_formatted_bytes(current_setting('memory_limit')) // 4 * 5), "
            "current_setting('threads')",
            [budget],
        ).fetchall()
    except duckdb.Error:
        raise ReportsError(f"{MEMORY_VARIABLE} is {budget!r}. Write a size like 2GB.") from None
    threads = max(1, min(threads, available // BYTES_FOR_A_THREAD))
    connection.execute(f"set memory_limit = '{available // 2}B'; set threads = {threads}")


def named_rows(result: Connection) -> list[dict[str, Any]]:
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def scratch_file(folder: Path) -> Path:
    handle, name = tempfile.mkstemp(dir=folder)
    os.close(handle)
    return Path(name)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Turns the machine's limits, as DuckDB meets them, into messages."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's word for Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except duckdb.OutOfMemoryException as error:
        raise ReportsError(
            f"There is not enough memory or temporary disk space. {first_line(error)}"
        ) from None
    except duckdb.Error as error:
        if str(error).startswith(REFUSAL):
            raise ReportsError(first_line(error).removeprefix(REFUSAL)) from None
        # DuckDB checks each block as it reads it, so damage can show in any statement.
        if any(sign in first_line(error) for sign in DAMAGE):
            raise ReportsError(
                "A file is damaged. Restore it from a backup, or load the exports into a new "
                f"warehouse. {first_line(error)}"
            ) from None
        if not isinstance(error, FILE_ERRORS):
            raise
        raise ReportsError(f"A file could not be read or written. {first_line(error)}") from None


@contextmanager
def sql_errors() -> Iterator[None]:
    """For SQL that the user wrote."""
    try:
        with plain_errors():
            yield
    except duckdb.Error as error:
        raise ReportsError(f"The SQL cannot be run. {error}") from None


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


def _close(connection: Connection, folder: Path) -> None:
    connection.close()
    scratch.remove(folder)
