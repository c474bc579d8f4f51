"""Where a session's views and tables live, and the connections that share them.

Connections do not see each other's temporary tables, so these are in a database of their own.
"""

import threading
import weakref
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import count
from typing import TypeVar

import duckdb

from execlave_reports.engine.database import Connection, Database

Result = TypeVar("Result")
LANES = 2
# Beyond this each statement keeps every core busy, and needs all the memory.
MOST_ROWS_FOR_LANES = 3_000_000
_numbers = count()


class Workspace:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.name, records = f"workspace_{next(_numbers)}", database.catalog
        self._setup: list[tuple[str, Sequence[object]]] = []
        self._lane = threading.local()
        self._main = database.connect()
        self._main.execute(f"attach ':memory:' as {self.name}")
        # DuckDB would rewrite large tables at a checkpoint, although they are in no file.
        self._main.execute("set checkpoint_threshold = '1TB'")
        # A user may hold the connection for longer than the session.
        weakref.finalize(self._main, _detach, self._main.cursor(), self.name).atexit = False
        self.set_up(f"set search_path = '{self.name}.main,{records}.main,{records}.stored'")

    @property
    def connection(self) -> Connection:
        """Within `each`, the thread's own."""
        return getattr(self._lane, "connection", self._main)

    def set_up(self, sql: str, values: Sequence[object] = ()) -> None:
        """Runs a statement that every connection needs."""
        self._main.execute(sql, values)
        self._setup.append((sql, values))

    def each(self, work: Callable[[str], Result], names: Sequence[str]) -> list[Result]:
        """DuckDB plans a statement on one core, and runs a small one there, so two go at once."""
        if not self._has_room():
            return [work(name) for name in names]
        opened: list[Connection] = []
        pool = ThreadPoolExecutor(LANES, initializer=self._open_lane, initargs=(opened,))
        futures = [pool.submit(work, name) for name in names]
        try:
            return [future.result() for future in futures]
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
            # After an error or Ctrl-C, a lane may be between two statements.
            while wait([each for each in futures if not each.done()], timeout=0.02).not_done:
                for connection in opened:
                    connection.interrupt()
            pool.shutdown()
            for connection in opened:
                connection.close()

    def _has_room(self) -> bool:
        [(has_room,)] = self._main.execute(
            f"select current_setting('threads') >= {LANES} "
            f"and coalesce(sum(row_count), 0) <= {MOST_ROWS_FOR_LANES} from stored.files"
        ).fetchall()
        return bool(has_room)

    def _open_lane(self, opened: list[Connection]) -> None:
        connection = self._lane.connection = self._database.connect()
        for sql, values in self._setup:
            connection.execute(sql, values)
        opened.append(connection)


def _detach(connection: Connection, name: str) -> None:
    with suppress(duckdb.Error):  # the whole database may have closed first
        connection.execute(f"detach {name}").close()
