"""What a command does when the process is its own: signals, pipes and temporary files."""

import atexit
import gc
import io
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

from execlave_reports.atomic import scratch

GRACE_SECONDS = 2


class _Pipe(io.FileIO):
    """When the reader has gone the command goes on, so that its exit code is still its verdict."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


@contextmanager
def own_process() -> Iterator[None]:
    atexit.register(gc.freeze)  # nothing needs collecting at the end
    sys.stdout, sys.stderr = _outlasting_reader(sys.stdout), _outlasting_reader(sys.stderr)
    scratch.on_ending(signal.default_int_handler)
    with suppress(OSError):  # a command that needs no temporary folder works without one
        tempfile.tempdir = str(scratch.make())  # libraries' files go there too
    _watch_signals()
    try:
        yield
    finally:
        for number in (signal.SIGINT, *scratch.ENDINGS):  # only the clearing up is left
            signal.signal(number, signal.SIG_IGN)


def _watch_signals() -> None:
    """Python acts on a signal only between two of its own steps, and a query can be one step."""
    if sys.platform == "win32":
        return
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    signal.set_wakeup_fd(writer)

    def end_if_unheeded() -> None:
        while True:
            [number] = os.read(reader, 1)
            if signal.getsignal(number) is signal.default_int_handler:  # `read-back` has its own
                time.sleep(GRACE_SECONDS)
                scratch.clear()
                os._exit(128 + number)

    threading.Thread(target=end_if_unheeded, daemon=True).start()


def _outlasting_reader(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True)
