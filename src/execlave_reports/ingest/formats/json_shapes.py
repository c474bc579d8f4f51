"""Reads JSON Lines of a guessed shape in one pass, while a second thread proves the guess."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any

import msgspec
from msgspec import Raw

from execlave_reports.chains.limits import is_too_large
from execlave_reports.engine.sql import identifier, literal
from execlave_reports.ingest.formats.json_lines import json_options
from execlave_reports.ingest.formats.json_rows import Members, members_of, opener
from execlave_reports.ingest.formats.scans import count_lines
from execlave_reports.ingest.limits import MB, NESTING
from execlave_reports.ingest.table import PROBLEM, Scan, Table

# Each key, with its members' keys if it is an object whose members are read.
Shape = Mapping[str, tuple[str, ...]]
SAMPLE_BYTES = 2 * MB
PLACES = 32
BLOCK_BYTES = MB // 8

_members = msgspec.json.Decoder(Members).decode


def guess_shape(tables: Sequence[Table], objects: Collection[str]) -> Shape:
    """From lines all over the files. The members are taken of the keys in `objects`."""
    shape: dict[str, dict[str, None]] = {key: {} for table in tables for key in table.columns}
    chosen = tables[:: len(tables) // PLACES + 1]
    for line in (line for t in chosen for line in _sample(t.path, PLACES // len(chosen) or 1)):
        with suppress(ValueError, RecursionError):
            for key, value in _members(line).items():
                inner = shape.setdefault(key, {})
                if key in objects and opener(value) == b"{":
                    inner.update(dict.fromkeys(_members(value)))
    return {key: tuple(inner) for key, inner in shape.items()}


def _sample(path: Path, places: int) -> Iterator[bytes]:
    with path.open("rb") as stream:
        size, width = os.fstat(stream.fileno()).st_size, SAMPLE_BYTES // PLACES
        for place in range(1, places + 1):
            stream.seek(max(0, size * place // places - width))
            yield from stream.read(width).split(b"\n")  # a part of a line is no JSON


def flat_names(shape: Shape) -> dict[str, str]:
    """The columns of the table flattened, each with its SQL."""
    return {
        ".".join(steps): ".".join(map(identifier, steps))
        for key, inner in shape.items()
        for steps in ([[key, member] for member in inner] or [[key]])
    }


def scan_shape(
    tables: Sequence[Table],
    shape: Shape,
    read: Collection[str],
    words: Collection[str],
    amounts: Collection[str],
) -> Scan:
    """Every key is taken, read or not: only then does DuckDB refuse one that is repeated."""
    types = {
        key: f"struct({', '.join(f'{identifier(m)} varchar' for m in inner)})"
        if inner
        else "varchar"
        for key, inner in shape.items()
    } | dict.fromkeys(amounts, "decimal(26, 12)")
    columns = ", ".join(f"{literal(key)}: {literal(sql_type)}" for key, sql_type in types.items())
    options = f"{json_options(tables)}, records = true, columns = {{{columns}}}"
    cells = flat_names(shape)
    # A word of ours that holds a list is a bad row anyway.
    free = (cell for name, cell in cells.items() if name not in words)
    is_deep = " or ".join(f"may_nest_deeper({cell}, {NESTING})" for cell in free) or "false"
    return Scan(
        f"(select file_index, *, {is_deep} as {identifier(PROBLEM)} from read_json({options}))",
        {name: [cell] for name, cell in cells.items() if name in read},
        f"if({identifier(PROBLEM)}, 'not_json', null)",
    )


def prove_shape(
    path: Path, shape: Shape, amounts: Collection[str], stop: Event
) -> tuple[int, set[str]] | None:
    """The file's lines, and the keys that the shape lacks. None if a line is no plain object."""
    decoder = msgspec.json.Decoder(_struct(shape, amounts))
    lines, late, last = 0, set[str](), b"\n"
    with path.open("rb", buffering=1024) as stream:
        while block := stream.read(BLOCK_BYTES) + stream.readline():
            if stop.is_set():
                return None
            try:
                try:
                    decoder.decode_lines(block)
                except msgspec.ValidationError:
                    late.update(_late_keys(block, shape, decoder))
            except (ValueError, RecursionError):
                return None
            lines, last = lines + count_lines(block), block
    return lines - last[len(last.rstrip()) :].count(b"\n") + 1, late


def _late_keys(block: bytes, shape: Shape, decoder: msgspec.json.Decoder[Any]) -> Iterator[str]:
    """DuckDB does not look at these, so what it would check of them is checked here."""
    for line in block.rstrip().split(b"\n"):
        try:
            decoder.decode(line)
        except msgspec.ValidationError:
            members = members_of(line)
            known = {key: value for key, value in members.items() if key in shape}
            decoder.decode(msgspec.json.encode(known))
            if is_too_large(line):
                raise
            yield from members.keys() - known.keys()


def _struct(shape: Shape, amounts: Collection[str] = ()) -> Any:
    # As a decimal, DuckDB would read true as 1.
    types = dict.fromkeys(amounts, float | str | dict[str, Raw] | None)
    fields = [
        (f"f{n}", _struct(dict.fromkeys(inner, ())) | None if inner else types.get(key, Raw), None)
        for n, (key, inner) in enumerate(shape.items())
    ]
    names = {f"f{n}": key for n, key in enumerate(shape)}
    return msgspec.defstruct("Row", fields, rename=names, forbid_unknown_fields=True, gc=False)
