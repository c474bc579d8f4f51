"""What a command does when the process is its own: signals, pipes and temporary files."""

import gc
import io
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any, NoReturn, TextIO

from execlave_reports.atomic import scratch

GRACE_SECONDS = 2
_received: list[int] = []  # signals


class _Pipe(io.FileIO):
    """When the reader has gone the command goes on, so that its exit code is still its verdict."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except BrokenPipeError:
            return len(data)


def run_as_process(command: Callable[[], object]) -> NoReturn:
    """Ends with the command's exit code, or with 128 and the number of a signal that stopped it."""
    gc.set_threshold(200_000)  # imports make many objects, and hardly any garbage
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # nothing here multiplies matrices
    sys.stdout, sys.stderr = _outlasting_reader(sys.stdout), _outlasting_reader(sys.stderr)
    ending = SystemExit(0)
    try:
        scratch.on_ending(_interrupt)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, _interrupt)
        with suppress(OSError):  # a command that needs no temporary folder works without one
            tempfile.tempdir = str(scratch.make())  # libraries' files go there too
        _watch_signals()
        command()
    except SystemExit as raised:
        ending = raised  # its traceback keeps the command's database from being taken apart
    except BaseException:
        if not _received:  # else it is a library's way of saying so
            raise
    finally:
        for number in (signal.SIGINT, *scratch.ENDINGS):  # only the clearing up is left
            signal.signal(number, signal.SIG_IGN)
    _end(128 + _received[0] if _received else int(ending.code or 0))


def _interrupt(number: int, _: FrameType | None) -> None:
    _received.append(number)
    raise KeyboardInterrupt


def _end(code: int) -> NoReturn:
    """The system takes memory back at once. Python and DuckDB would free it piece by piece."""
    if sys.platform == "win32":  # where a file must be closed before it is deleted
        sys.exit(code)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError):  # it is closed, or its failure has been told
            stream.flush()
    scratch.clear()
    os._exit(code)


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
            if signal.getsignal(number) is _interrupt:  # `read-back` has its own
                time.sleep(GRACE_SECONDS)
                scratch.clear()
                os._exit(128 + number)

    threading.Thread(target=end_if_unheeded, daemon=True).start()


def _outlasting_reader(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True)
