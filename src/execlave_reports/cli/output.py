"""Printing. Results go to stdout and messages to stderr, and users' text stays text."""

import re
import sys
from typing import TextIO

import click

# Control and direction characters could repaint or reorder a terminal's lines.
UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def say(text: str = "") -> None:
    _write(text, sys.stdout)


def note(text: str) -> None:
    _write(text, sys.stderr)


def say_json(value: object) -> None:
    from execlave_reports.jsontext import encode_json

    click.echo(encode_json(value), nl=False)


def _write(text: str, stream: TextIO) -> None:
    visible = UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)
    encoding = stream.encoding or "utf-8"
    click.echo(visible.encode(encoding, "backslashreplace").decode(encoding), file=stream)
