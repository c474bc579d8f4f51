"""Checks the content of audit events, and writes what is kept of them for the database to read."""

import codecs
import json
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, BinaryIO

import msgspec

from execlave_reports.chains.content import UnreadableError, judge_line
from execlave_reports.chains.fast import FastCheck, with_nulls
from execlave_reports.chains.limits import MB, NESTING, RECORD_BYTES, is_too_large
from execlave_reports.chains.recipes import Recipes

BLOCK_BYTES = MB // 4
SURROGATE = re.compile("[\ud800-\udfff]")


class Piece(msgspec.Struct, frozen=True):
    """The lines of a file that start at these bytes."""

    file_id: int
    path: bytes
    start: int
    end: int


class Task(msgspec.Struct, frozen=True):
    """Whole files, or one piece of a large one. Each piece's rows are numbered from 1."""

    pieces: tuple[Piece, ...]
    candidates: Recipes
    fields: tuple[tuple[str, ...], ...]  # the keys that lead to each value to keep
    out: bytes  # gets a line of JSON for each block, with a list for each column


class Done(msgspec.Struct, frozen=True):
    lines: int = 0  # of the last piece
    longest: int = 0  # the longest line written
    too_large: tuple[int, int] | None = None  # a file and row


class TooLargeError(Exception):
    pass


def run(task: Task) -> Done:
    checker, longest, count = Checker(task), 0, 0
    with open(task.out, "wb") as out:  # noqa: PTH123
        for piece in task.pieces:
            count = 0
            with open(piece.path, "rb") as stream:  # noqa: PTH123
                for lines in _blocks(stream, piece):
                    try:
                        for written in checker.check(piece.file_id, count + 1, lines):
                            longest = max(longest, out.write(written + b"\n"))
                    except TooLargeError as error:
                        return Done(too_large=(piece.file_id, error.args[0]))
                    count += len(lines)
    return Done(count, longest)


def _blocks(stream: BinaryIO, piece: Piece) -> Iterator[list[bytes]]:
    if piece.start:
        stream.seek(piece.start - 1)
        stream.readline(RECORD_BYTES + 1)
    while (left := piece.end - stream.tell()) > 0 and (
        block := stream.read(min(BLOCK_BYTES, left))
    ):
        if not block.endswith(b"\n"):
            block += stream.readline(RECORD_BYTES + 1)
        yield BytesIO(block).readlines()


class Checker:
    def __init__(self, task: Task) -> None:
        self._candidates = task.candidates
        self._fields = task.fields
        self._fast = FastCheck(task.candidates)

    def check(self, file_id: int, first_row: int, lines: list[bytes]) -> Iterator[bytes]:
        rows = list(range(first_row, first_row + len(lines)))
        if max(map(len, lines)) > 2 * NESTING:  # a shorter line cannot close that many brackets
            for row, line in zip(rows, lines, strict=True):
                if is_too_large(line):
                    raise TooLargeError(row)
        if any(map(bytes.isspace, lines)):
            rows = [row for row, line in zip(rows, lines, strict=True) if not line.isspace()]
            lines = [line for line in lines if not line.isspace()]
        return self._halving(file_id, rows, lines)

    def _halving(self, file_id: int, rows: list[int], lines: list[bytes]) -> Iterator[bytes]:
        """Halves a block that the fast check declines, until each odd line stands alone."""
        if not lines:
            return
        if block := self._fast.check(lines):
            recipes, contents = [next(iter(self._candidates))] * len(lines), block.contents
            for at in [at for at, content in enumerate(contents) if content is None]:
                _, recipes[at], contents[at] = self._judged(rows[at], lines[at])
            columns = {
                f"field_{number}": _inside(block.columns[key], inner)
                for number, (key, *inner) in enumerate(self._fields)
                if key in block.columns
            }
            own = {"file_id": file_id, "row": rows, "recipe": recipes, "content": contents}
            try:
                yield msgspec.json.encode(own | columns)
            except TypeError:  # some events lack a field
                yield msgspec.json.encode(own | {k: with_nulls(v) for k, v in columns.items()})
        elif len(lines) > 1:
            half = len(lines) // 2
            yield from self._halving(file_id, rows[:half], lines[:half])
            yield from self._halving(file_id, rows[half:], lines[half:])
        elif line := lines[0].strip().removeprefix(codecs.BOM_UTF8):  # left by joining files
            text = json.dumps({"file_id": file_id} | self._exact(rows[0], line), ensure_ascii=False)
            yield SURROGATE.sub("\ufffd", text).encode()

    def _exact(self, row: int, line: bytes) -> dict[str, Sequence[Any]]:
        try:
            event, recipe, content = self._judged(row, line)
        except UnreadableError as error:
            return {"row": [row], "cause": error.args}
        columns = {f"field_{n}": _inside([event], keys) for n, keys in enumerate(self._fields)}
        return {"row": [row], "recipe": [recipe], "content": [content], **columns}

    def _judged(self, row: int, line: bytes) -> tuple[dict[str, Any], str, str]:
        if is_too_large(line):
            raise TooLargeError(row)
        try:
            return judge_line(line, self._candidates)
        except RecursionError:
            raise TooLargeError(row) from None


def _inside(column: Sequence[Any], keys: Sequence[str]) -> Sequence[Any]:
    for key in keys:
        column = [v.get(key) if type(v) is dict else _item(v, key) for v in column]
    return column


def _item(value: Any, key: str) -> Any:
    is_there = type(value) is list and key.isdecimal() and int(key) < len(value)
    return value[int(key)] if is_there else None
