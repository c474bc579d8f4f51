"""Data frames as sources. Each is saved as Parquet, and then read and checked like any file."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from execlave_reports.atomic import scratch
from execlave_reports.errors import ReportsError
from execlave_reports.settings import Input

PROMPTS = ("input", "output")


class Frame(Protocol):
    """A polars, pandas or Arrow table."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any: ...


@contextmanager
def as_files(
    sources: Sequence[object], by_kind: Mapping[str, object], reading: Input
) -> Iterator[list[str]]:
    """`by_kind` has the sources whose kind the caller named."""
    mapped = {re.split("[./]", name)[0] for mapping in reading.columns.values() for name in mapping}
    unread = [name for name in PROMPTS if name not in mapped]
    with scratch.folder() as folder:
        paths = []
        named = [*((None, source) for source in sources), *by_kind.items()]
        for number, (kind, source) in enumerate(named, 1):
            if not isinstance(source, str | os.PathLike):
                source = _save(source, Path(folder, f"frame-{number}.parquet"), unread)
            paths.append(f"{kind}={os.fspath(source)}" if kind else os.fspath(source))
        try:
            yield paths
        except ReportsError as error:
            # The folder is about to go, and the caller never knew of it.
            error.args = (str(error).replace(f"{folder}{os.sep}", ""),)
            raise


def _as_json(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, default=str)


def _save(frame: Any, path: Path, unread: list[str]) -> Path:
    import pyarrow as pa
    import pyarrow.parquet as pq

    if hasattr(frame, "sink_parquet") or hasattr(frame, "write_parquet"):  # polars, lazy or not
        import polars as pl

        # As JSON, since Parquet cannot hold an empty struct or a Python object.
        objects = pl.col(pl.Object).map_elements(_as_json, pl.String)
        lazy = frame.lazy().drop(unread, strict=False)
        lazy = lazy.with_columns(pl.selectors.struct().struct.json_encode(), objects)
        lazy.sink_parquet(path, compression="uncompressed")
        return path
    is_column = hasattr(type(frame), "to_frame")  # a Series streams to Arrow too
    if is_column or not hasattr(frame, "__arrow_c_stream__"):
        raise ReportsError(
            f"A source is a path, or a polars, pandas or Arrow frame, not {type(frame).__name__}. "
            "To give the items of a list, write load(*sources)."
        )
    if hasattr(frame, "iloc"):  # pandas, whose prompts are often of mixed types
        has_own_index = frame.index.names != [None] and frame.index.name not in frame.columns
        frame = frame.drop(columns=unread, errors="ignore")
        for name in frame.columns.intersection([*PROMPTS, "metadata"]):
            frame[name] = frame[name].map(_as_json, na_action="ignore")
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
