"""Printing. Results go to stdout and messages to stderr, and users' text stays text."""

import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from numbers import Number
from typing import TextIO
from unicodedata import combining, east_asian_width

import click

# Control and direction characters could repaint or reorder a terminal's lines.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "") -> None:
    _write(text, sys.stdout)


def note(text: str) -> None:
    _write(text, sys.stderr)


def say_wrapped(text: str, indent: str = "", hanging: str = "") -> None:
    """One line of text, folded between words so that ids and paths stay whole."""
    say(
        textwrap.fill(
            one_line(text),
            _width(),
            initial_indent=indent,
            subsequent_indent=indent + hanging,
            break_long_words=False,
            break_on_hyphens=False,
        )
    )


def say_table(headers: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """Numbers are aligned to the right."""
    given = list(rows)
    columns = [_column(head, [row[n] for row in given]) for n, head in enumerate(headers)]
    lines = list(zip(*columns, strict=True))[0 if any(headers) else 2 :]
    say("\n".join(indent + "  ".join(line).rstrip() for line in lines))


def _column(header: str, values: list[object]) -> list[str]:
    """The header, its rule and the cells, all of one width."""
    cells = [_cell(value).strip() for value in (header, *values)]
    taken = [len(cell) if cell.isascii() else sum(map(_letter_width, cell)) for cell in cells]
    width = max(taken[0] + 2 if header else 0, *taken)
    pad = str.rjust if any(isinstance(value, Number) for value in values) else str.ljust
    padded = [pad(cell, len(cell) + width - own) for cell, own in zip(cells, taken, strict=True)]
    return [padded[0], "-" * width, *padded[1:]]


def _letter_width(letter: str) -> int:
    return 0 if combining(letter) else 2 if east_asian_width(letter) in "WF" else 1


def say_wide_table(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Columns that do not fit go in further tables, each of which repeats the first column."""
    widths = [
        max([len(_cell(header)) + 2, *(len(_cell(row[n])) for row in rows)]) + 2  # with padding
        for n, header in enumerate(headers)
    ]
    parts, room = [[0]], _width()
    for n in range(1, len(headers)):
        if len(parts[-1]) > 1 and sum(widths[kept] for kept in parts[-1]) + widths[n] > room:
            parts.append([0])
        parts[-1].append(n)
    for part in parts:
        if part is not parts[0]:
            say()
        say_table([headers[n] for n in part], [[row[n] for n in part] for row in rows])


def _width() -> int:
    """A pipe has no edge: its reader may want each record on one line."""
    return shutil.get_terminal_size((sys.maxsize, 0)).columns


def one_line(text: str) -> str:
    return _visible(text).replace("\n", "\\n")


def say_json(value: object) -> None:
    from execlave_reports.jsontext import encode_json

    click.echo(encode_json(value), nl=False)


def _cell(value: object) -> str:
    match value:
        case None:
            return "-"
        case datetime():
            return value.isoformat(timespec="seconds").replace("+00:00", "Z")
        case dict():
            return ", ".join(f"{_cell(key)}: {_cell(member)}" for key, member in value.items())
        case list():
            return "; ".join(map(_cell, value))
        case Decimal():
            return f"{value:f}"
    return one_line(str(value))


def _visible(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def _write(text: str, stream: TextIO) -> None:
    visible = _visible(text)
    encoding = stream.encoding or "utf-8"
    click.echo(visible.encode(encoding, "backslashreplace").decode(encoding), file=stream)
