"""Private folders that do not outlive the process.

Each is locked while its owner lives. The system drops the lock however the owner ends, so a later
run can tell what `kill -9` left behind from what is in use.
"""

import atexit
import os
import shutil
import signal
import socket
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import FrameType

# A lock on a network drive may not show on other machines, so each clears only its own folders.
PREFIX = f"execlave-reports-{zlib.crc32(os.fsencode(socket.gethostname())):08x}-"
LINK = "folder-elsewhere"
ENDINGS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGQUIT", "SIGTERM") if hasattr(signal, name)
]

_held: dict[Path, tuple[int, ExitStack]] = {}  # each folder's process and lock


def make(parent: Path | None = None) -> Path:
    """A new folder in the system's temporary one, or a hidden one in `parent`."""
    place, prefix = (parent, f".{PREFIX}") if parent else (Path(tempfile.gettempdir()), PREFIX)
    for left in place.glob(f"{prefix}*"):
        _clear_if_abandoned(left)
    on_ending(_clear_and_end)
    while True:
        path, lock = Path(tempfile.mkdtemp(prefix=prefix, dir=place.absolute())), ExitStack()
        _held[path] = os.getpid(), lock
        lock.enter_context(locked(path))
        if path.exists():  # else another run cleared it before it was locked
            return path
        remove(path)


def remove(path: Path) -> None:
    if path in _held and _held[path][0] == os.getpid():  # a forked child leaves its parent's
        shutil.rmtree(path, ignore_errors=True)
        _held.pop(path)[1].close()


@contextmanager
def folder(parent: Path | None = None) -> Iterator[Path]:
    with ExitStack() as stack:
        path = make(parent)
        stack.callback(remove, path)
        if parent:
            with suppress(OSError):  # the link lets a run that writes elsewhere find it
                (stack.enter_context(folder()) / LINK).symlink_to(path)
        yield path


@contextmanager
def locked(path: Path, wait: bool = True) -> Iterator[bool]:
    """Locks a folder, and puts nothing in it. False if it is taken, or the system has no locks."""
    with ExitStack() as stack:
        is_ours = False
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):
                handle = os.open(path, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, handle)
                fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                is_ours = True
        yield is_ours


def on_ending(handler: Callable[[int, FrameType | None], object]) -> None:
    """Handles the signals that would end the process at once. `nohup` and own handlers stay."""
    for number in ENDINGS:
        if signal.getsignal(number) == signal.SIG_DFL:
            with suppress(ValueError):  # only the main thread may
                signal.signal(number, handler)


def _clear_if_abandoned(path: Path) -> None:
    with suppress(OSError), locked(path, wait=False) as is_abandoned:
        if is_abandoned and not path.is_symlink() and path.stat().st_uid == os.getuid():
            for link in list(path.rglob(LINK)):
                if link.is_symlink() and link.readlink().name.startswith(f".{PREFIX}"):
                    _clear_if_abandoned(link.readlink())
            shutil.rmtree(path, ignore_errors=True)


@atexit.register
def clear() -> None:
    for path in list(_held):
        remove(path)


def _clear_and_end(number: int, _: FrameType | None) -> None:
    clear()
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
