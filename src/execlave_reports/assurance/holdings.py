"""The auditor's exports, hashed once, among which a report's signed files are found by digest."""

import hashlib
import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath

import msgspec

from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.load import Loaded, Source, load_found
from execlave_reports.ingest.sources.digests import Digests
from execlave_reports.ingest.sources.discover import discover, partitions_of
from execlave_reports.ingest.table import File
from execlave_reports.settings import Settings

WITH_PART = re.compile(r"(?s)(.*?\.\w+|.*) \[.*\]")


def file_name(listed: str) -> str:
    """Of an input, which may be listed as `FILE [PART]`."""
    return match[1] if (match := WITH_PART.fullmatch(listed)) else listed


class Holdings:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.found = discover(sources)
        self._digests = Digests(self.found.all_files)
        self._origins: dict[Path, File] = {}  # of each stand-in
        self._scratch = Path(tempfile.mkdtemp(prefix="execlave-reports-"))
        self._remove = weakref.finalize(self, shutil.rmtree, self._scratch, ignore_errors=True)
        self._start_digests: dict[Path, str] = {}
        self._renamed: dict[tuple[str, str | None], File | None] = {}

    def close(self) -> None:
        self._digests.close()
        self._remove()

    def __getitem__(self, file: File) -> str | None:
        if file.path in self._start_digests:
            return self._start_digests[file.path]
        return self._digests[self.origin(file)] if file.is_hashed else None

    def check_unchanged(self) -> None:
        self._digests.check_unchanged()

    def origin(self, file: File) -> File:
        """The auditor's file, for one that is read under a signed name."""
        return self._origins.get(file.path) or self._by_path[file.path]

    def load(
        self, files: Iterable[File], entries: Iterable[Entry], settings: Settings, lenient: bool
    ) -> Loaded:
        places = {file: place for place, file in enumerate(self.found.files)}
        ordered = sorted(set(files), key=lambda file: (file.name, places[self.origin(file)]))
        found = replace(self.found, files=tuple(ordered), entries=tuple(entries))
        loaded = load_found(found, self, settings, lenient)
        # A warehouse may keep more dimensions than the report was asked for.
        signed = msgspec.structs.replace(loaded.settings, dimensions=settings.dimensions)
        return replace(loaded, settings=signed)

    def find(self, name: str, sha256: str | None) -> File | None:
        """The file with that digest, to be read under that name."""
        if (name, sha256) not in self._renamed:
            self._renamed[name, sha256] = self._find(name, sha256)
        return self._renamed[name, sha256]

    def _find(self, name: str, sha256: str | None) -> File | None:
        partitions = partitions_of(PurePosixPath(name).parts[:-1])
        copies = self._by_digest.get(sha256, ())
        if held := min(copies, key=lambda file: _distance(file, name), default=None):
            if held.name == name:
                return held
            path = self._stand_in(held, name)
            try:
                path.symlink_to(held.path.resolve())
            except OSError:  # Windows allows links only to some users
                shutil.copyfile(held.path, path)
        elif sha256 and (start := self._start_of_grown(name, sha256)):
            held, path = self._origins[start], start
        else:
            return None
        # Folders above the signer's source are in no signed name.
        return File(
            path, name, held.kind, False, tuple((dict(held.partitions) | partitions).items())
        )

    @cached_property
    def _by_path(self) -> dict[Path, File]:
        return {file.path: file for file in self.found.all_files}

    @cached_property
    def _by_digest(self) -> dict[str | None, list[File]]:
        copies: dict[str | None, list[File]] = {}
        for file in self.found.files:
            copies.setdefault(self._digests[file], []).append(file)
        return copies

    def _stand_in(self, held: File, name: str) -> Path:
        """A free path that ends like the name, as a suffix tells how a file is read."""
        ending = re.sub(r"[^\w.-]", "_", PurePosixPath(name).name, flags=re.ASCII)[-120:]
        path = Path(tempfile.mkdtemp(dir=self._scratch), ending if ending.strip(".") else "_")
        self._origins[path] = held
        return path

    def _start_of_grown(self, name: str, sha256: str) -> Path | None:
        """A log that was only added to still starts with the signed bytes."""
        for held in self.found.files:
            is_alike = held.path.name == PurePosixPath(name).name
            if is_alike and (size := _length_with_digest(held.path, sha256)):
                path = shutil.copyfile(held.path, self._stand_in(held, name))
                os.truncate(path, size)
                self._start_digests[path] = sha256
                return path
        return None


def _distance(file: File, name: str) -> tuple[bool, bool]:
    return file.name != name, not f"/{file.name}".endswith(f"/{name}")


def _length_with_digest(path: Path, sha256: str) -> int | None:
    """The signed file may have ended before its last line's end."""
    digest, size = hashlib.sha256(), 0
    with path.open("rb") as stream:
        for line in stream:
            text = line.rstrip(b"\r\n")
            for piece in (text, line[len(text) :]):
                digest.update(piece)
                size += len(piece)
                if digest.hexdigest() == sha256:
                    return size
    return None
