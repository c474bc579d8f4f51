"""Data frames as sources. Each is saved as Parquet, and then read and checked like any file."""

import os
import re
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from execlave_reports.errors import ReportsError

PROMPTS = ("input", "output", "metadata")


class Frame(Protocol):
    """A polars, pandas or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


@contextmanager
def as_files(sources: Sequence[object], by_kind: Mapping[str, object]) -> Iterator[list[str]]:
    """`by_kind` has the sources whose kind the caller named."""
    with tempfile.TemporaryDirectory(prefix="execlave-reports-") as folder:
        paths = []
        named = [*((None, source) for source in sources), *by_kind.items()]
        for number, (kind, source) in enumerate(named, 1):
            if not isinstance(source, str | os.PathLike):
                source = _save(source, Path(folder, f"frame-{number}.parquet"))
            paths.append(f"{kind}={os.fspath(source)}" if kind else os.fspath(source))
        try:
            yield paths
        except ReportsError as error:
            # The folder is about to go, and the caller never knew of it.
            error.args = (str(error).replace(f"{folder}{os.sep}", ""),)
            raise


def _save(frame: Any, path: Path) -> Path:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if hasattr(frame, "sink_parquet") or hasattr(frame, "write_parquet"):  # polars, lazy or not
        frame.lazy().drop(PROMPTS, strict=False).sink_parquet(path, compression="uncompressed")
        return path
    is_column = hasattr(type(frame), "to_frame")  # a Series streams to Arrow too
    if is_column or not hasattr(frame, "__arrow_c_stream__"):
        raise ReportsError(
            f"A source is a path, or a polars, pandas or Arrow frame, not {type(frame).__name__}. "
            "To give the items of a list, write load(*sources)."
        )
    if hasattr(frame, "iloc"):  # pandas, whose prompts are often of mixed types
        has_own_index = frame.index.names != [None] and frame.index.name not in frame.columns
        frame = frame.drop(columns=list(PROMPTS), errors="ignore")
        frame = frame.reset_index(drop=not has_own_index)
    try:
        pq.write_table(pa.table(frame), path, compression="none")
    except pa.ArrowException as error:
        # Arrow's own words quote the value, which may be a prompt.
        named = re.search(r"failed for column (.+) with type", str(error.args[-1]))
        raise ReportsError(
            f"{path.stem}: {f'the column {named[1]}' if named else 'a column'} has mixed types, "
            "or one that Parquet cannot hold. Drop it, or give it one plain type."
        ) from None
    return path
