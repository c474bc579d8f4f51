"""Hashes files on a thread, beside whatever else is being done."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.table import File


class Hashed(Protocol):
    def __getitem__(self, file: File) -> str | None: ...

    def check_unchanged(self) -> None: ...


class Digests:
    def __init__(self, files: Sequence[File]) -> None:
        self._hasher = ThreadPoolExecutor(1)
        self._stamps = {file: _stamp(file.path) for file in files if file.is_hashed}
        self._digests = {file: self._hasher.submit(_sha256, file.path) for file in self._stamps}

    def __getitem__(self, file: File) -> str | None:
        return self._digests[file].result() if file.is_hashed else None

    def check_unchanged(self) -> None:
        """After the last read. Only then is each digest that of the bytes that were read."""
        for file, stamp in self._stamps.items():
            if _stamp(file.path) != stamp:
                raise ReportsError(f"{file.path} changed while it was read. Run this on a copy.")

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)


def _sha256(path: Path) -> str:
    # Large reads, because each one has to wait for the interpreter's lock.
    digest, buffer = hashlib.sha256(), memoryview(bytearray(min(path.stat().st_size + 1, 8 * MB)))
    with path.open("rb", buffering=0) as stream:
        while size := stream.readinto(buffer):
            digest.update(buffer[:size])
    return digest.hexdigest()


def _stamp(path: Path) -> tuple[int, ...]:
    status = path.stat()
    # A program can set the time of the last write back, but not that of the last change.
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino
