"""What the formats share in telling DuckDB to read files, and in checking that it read them all."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from execlave_reports.engine.sql import literal, pattern
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.table import Table


def path_list(tables: Sequence[Table]) -> str:
    # Folders called key=value are read by our own rule, for every format alike.
    paths = ", ".join(literal(pattern(table.path)) for table in tables)
    return f"[{paths}], hive_partitioning = false"


def count_lines(text: bytes) -> int:
    """Removing them is more than twice as quick as counting them."""
    return len(text) - len(text.replace(b"\n", b""))


def has_lines(path: Path, lines: int, size: int = 0) -> bool:
    """DuckDB skips blank lines, which would shift row numbers. `size` is that of what it read."""
    with path.open("rb") as stream:
        end = stream.seek(0, 2)
        stream.seek(max(0, end - 4096))
        tail = stream.read()
        padding = tail[len(tail.rstrip()) :]
        if size and end - len(padding) == size + lines - 1:
            return True
        stream.seek(0)
        line_ends = sum(map(count_lines, iter(partial(stream.read, MB // 4), b"")))
    return line_ends - padding.count(b"\n") == lines - 1
