"""Checks the content of audit events, and writes their rows or their outlines."""

import codecs
import json
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any, BinaryIO

import msgspec

from execlave_reports.chains.checked import SURROGATE, Checked
from execlave_reports.chains.content import UnreadableError, judge_line
from execlave_reports.chains.fast import FastCheck, with_nulls
from execlave_reports.chains.limits import MB, NESTING, RECORD_BYTES, is_too_large
from execlave_reports.chains.outline import Outliner, Outlining, UnusualError
from execlave_reports.chains.recipes import Recipes

BLOCK_BYTES = MB // 2


class Piece(msgspec.Struct, frozen=True):
    """The lines of a file that start at these bytes."""

    file_id: int
    path: bytes
    start: int
    end: int
    only: frozenset[int] | None = None  # the rows to check, if not all

    @property
    def size(self) -> int:
        """Of the work, in bytes. Passing over a line is far quicker than checking it."""
        whole = self.end - self.start
        return min(whole, whole // 10 + 500 * len(self.only)) if self.only else whole


class Task(msgspec.Struct, frozen=True):
    """Whole files, or one piece of a large one. Each piece's rows are numbered from 1."""

    pieces: tuple[Piece, ...]
    candidates: Recipes
    fields: tuple[tuple[str, ...], ...]  # the keys that lead to each value to keep
    out: bytes  # gets a line of JSON for each block, with a list for each column
    outlining: Outlining | None = None  # then it gets outlines instead, and the chains' names


class Done(msgspec.Struct, frozen=True):
    lines: int = 0  # of the last piece
    events: int = 0
    longest: int = 0  # the longest line written
    hashing: int = 0  # outlines can be compared only where processes hash text alike
    too_large: tuple[int, int] | None = None  # a file and row
    is_unusual: bool = False  # some event has no outline


class TooLargeError(Exception):
    pass


def run(task: Task) -> Done:
    checker, events, longest, lines = Checker(task.candidates), 0, 0, 0
    outliner = task.outlining and Outliner(next(iter(task.candidates.values())), task.outlining)
    with open(task.out, "wb") as out:  # noqa: PTH123
        try:
            for piece in task.pieces:
                for block in checker.check(piece):
                    if outliner:
                        out.write(outliner.outline(piece.file_id, block))
                    else:
                        longest = max(longest, out.write(_as_json(piece, block, task) + b"\n"))
                    events += len(block.rows)
                    del block  # so that the next one gets the same memory, which is in the cache
                lines = checker.lines
            if outliner:
                out.write(msgspec.json.encode(list(outliner.chains)))
        except TooLargeError as error:
            return Done(too_large=(piece.file_id, error.args[0]))
        except UnusualError:
            return Done(is_unusual=True)
    return Done(lines, events, longest, hash("any text"))


def _as_json(piece: Piece, block: Checked, task: Task) -> bytes:
    own = {"file_id": piece.file_id, "row": list(block.rows)}
    if block.cause:
        return msgspec.json.encode(own | {"cause": [block.cause]})
    own |= {"recipe": block.recipes, "content": block.contents}
    columns = {
        f"field_{number}": block.inside(keys)
        for number, keys in enumerate(task.fields)
        if keys[0] in block.columns
    }
    if block.is_exact:
        return SURROGATE.sub("\ufffd", json.dumps(own | columns, ensure_ascii=False)).encode()
    try:
        return msgspec.json.encode(own | columns)
    except TypeError:  # some events lack a field
        return msgspec.json.encode(own | {k: with_nulls(v) for k, v in columns.items()})


def _blocks(stream: BinaryIO, piece: Piece) -> Iterator[bytes]:
    if piece.start:
        stream.seek(piece.start - 1)
        stream.readline(RECORD_BYTES + 1)
    while (left := piece.end - stream.tell()) > 0 and (
        block := stream.read(min(BLOCK_BYTES, left))
    ):
        yield block if block.endswith(b"\n") else block + stream.readline(RECORD_BYTES + 1)


class Checker:
    def __init__(self, candidates: Recipes) -> None:
        self._candidates = candidates
        self._fast = FastCheck(candidates)
        self.lines = 0  # of the piece, so far

    def check(self, piece: Piece) -> Iterator[Checked]:
        self.lines = 0
        with open(piece.path, "rb") as stream:  # noqa: PTH123
            for text in _blocks(stream, piece):
                lines, first = BytesIO(text).readlines(), self.lines + 1
                self.lines += len(lines)
                rows: Sequence[int] = range(first, self.lines + 1)
                if max(map(len, lines)) > 2 * NESTING:  # a shorter line cannot nest that deep
                    for row, line in zip(rows, lines, strict=True):
                        if is_too_large(line):
                            raise TooLargeError(row)
                if piece.only or any(map(bytes.isspace, lines)):
                    rows = sorted(piece.only.intersection(rows)) if piece.only else rows
                    rows = [row for row in rows if not lines[row - first].isspace()]
                    lines = [lines[row - first] for row in rows]
                    yield from self._halving(rows, lines, b"".join(lines))
                else:
                    yield from self._halving(rows, lines, text)

    def _halving(self, rows: Sequence[int], lines: list[bytes], text: bytes) -> Iterator[Checked]:
        """Halves a block that the fast check declines, until each odd line stands alone."""
        if not lines:
            return
        if block := self._fast.check(lines, text):
            recipes, contents = [next(iter(self._candidates))] * len(lines), block.contents
            if not all(contents):
                for at in [at for at, content in enumerate(contents) if content is None]:
                    _, recipes[at], contents[at] = self._judged(rows[at], lines[at])
            yield Checked(rows, recipes, contents, block.columns, block.text_keys)
        elif len(lines) > 1:
            half = len(lines) // 2
            for part in (slice(half), slice(half, None)):
                yield from self._halving(rows[part], lines[part], b"".join(lines[part]))
        elif line := text.strip().removeprefix(codecs.BOM_UTF8):  # left by joining files
            yield self._exact(rows[0], line)

    def _exact(self, row: int, line: bytes) -> Checked:
        try:
            event, recipe, content = self._judged(row, line)
        except UnreadableError as error:
            return Checked([row], [], [], {}, cause=error.args[0])
        columns = {key: [value] for key, value in event.items()}
        return Checked([row], [recipe], [content], columns, is_exact=True)

    def _judged(self, row: int, line: bytes) -> tuple[dict[str, Any], str, str]:
        if is_too_large(line):
            raise TooLargeError(row)
        try:
            return judge_line(line, self._candidates)
        except RecursionError:
            raise TooLargeError(row) from None
