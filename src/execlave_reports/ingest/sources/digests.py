"""Hashes files on a thread, beside whatever else is being done."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.limits import MB
from execlave_reports.ingest.sources.discover import SourceFile


class Digests:
    def __init__(self, files: Sequence[SourceFile]) -> None:
        self._hasher = ThreadPoolExecutor(1)
        self._stamps = {file: _stamp(file.path) for file in files}
        self._digests = {file: self._hasher.submit(_sha256, file.path) for file in files}

    def __getitem__(self, file: SourceFile) -> str:
        digest = self._digests[file].result()
        if _stamp(file.path) != self._stamps[file]:
            raise ReportsError(f"{file.path} changed while it was read. Run this on a copy.")
        return digest

    def close(self) -> None:
        self._hasher.shutdown(cancel_futures=True)


def _sha256(path: Path) -> str:
    # Large reads, because each one has to wait for the interpreter's lock.
    digest, buffer = hashlib.sha256(), memoryview(bytearray(min(path.stat().st_size + 1, 8 * MB)))
    with path.open("rb", buffering=0) as stream:
        while size := stream.readinto(buffer):
            digest.update(buffer[:size])
    return digest.hexdigest()


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns
