"""Signing and verifying a report folder on disk."""

import hashlib
import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.signing.algorithms import PrivateKey
from execlave_reports.signing.envelope import UNNAMED, Envelope, Signing
from execlave_reports.signing.keys import create_files, public_pem
from execlave_reports.signing.signatures import TokenCheck
from execlave_reports.signing.statement import (
    ENVELOPE,
    REPORT,
    SIGNER,
    build_statement,
    is_plain_name,
)
from execlave_reports.signing.trust import load_trusted_keys
from execlave_reports.signing.verifier import Snapshot, Verification, verify

# File managers leave these in any folder that someone opens.
LITTER = re.compile(r"\.DS_Store|Thumbs\.db|desktop\.ini|\._.*")


def sign_folder(
    folder: Path, key: PrivateKey, predicate: dict[str, object], signing: Signing = UNNAMED
) -> None:
    """Adds signer.pub and the envelope, which covers every other file."""
    found = read_folder(folder).digests
    if REPORT not in found:
        raise ReportsError(f"{folder} has no {REPORT}, so there is no report to sign.")
    if ENVELOPE in found or SIGNER in found:
        raise ReportsError(f"{folder} is already signed. Write the report to a new folder.")
    public = public_pem(key)
    digests = {SIGNER: hashlib.sha256(public).hexdigest()}
    for name, digest in found.items():
        if digest is None or not is_plain_name(name):
            raise ReportsError(
                f"Cannot sign {name!r} in {folder}: only ordinary files with plain names can be."
            )
        digests[name] = digest
    envelope = Envelope(build_statement(digests, predicate)).with_signature(key, signing)
    create_files((folder / SIGNER, public, 0o666), (folder / ENVELOPE, envelope.to_bytes(), 0o666))


def verify_folder(
    folder: Path, trust: Path | None, signers: int = 1, tokens: TokenCheck | None = None
) -> Verification:
    """Checks the folder. Raises ReportsError if it is no report, or `trust` holds no key."""
    if signers < 1:
        raise ReportsError("The number of signers to demand must be 1 or more.")
    if not any(os.path.lexists(folder / name) for name in (REPORT, ENVELOPE)):
        remedy = f"Give the folder that holds {REPORT} and {ENVELOPE}."
        if not folder.exists():
            remedy = "Nothing has that name."
        elif folder.suffix.lower() == ".zip":
            remedy = "Unzip it, and give one month's folder."
        raise ReportsError(f"{folder} is not a report folder. {remedy}")
    trusted = load_trusted_keys(trust, folder)
    return verify(read_folder(folder), trusted, signers, tokens)


def read_folder(folder: Path) -> Snapshot:
    digests: dict[str, str | None] = {}
    contents = {}
    for entry in _entries(folder):
        path = Path(entry.path)
        name = path.relative_to(folder).as_posix()
        if not entry.is_file(follow_symlinks=False):
            # Never opened: a link can lead out of the folder, and a pipe can block.
            digests[name] = None
        elif name in (REPORT, ENVELOPE, SIGNER):
            contents[name] = path.read_bytes()
            digests[name] = hashlib.sha256(contents[name]).hexdigest()
        elif not LITTER.fullmatch(entry.name):
            with path.open("rb") as file:
                digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return Snapshot(digests, contents, partial(_with_other_line_ends, folder))


def _with_other_line_ends(folder: Path, name: str) -> list[str]:
    unix, windows = hashlib.sha256(), hashlib.sha256()
    with (folder / name).open("rb") as file:
        while block := file.read(2**20):
            block += file.read(1) if block.endswith(b"\r") else b""
            block = block.replace(b"\r\n", b"\n")
            unix.update(block)
            windows.update(block.replace(b"\n", b"\r\n"))
    return [unix.hexdigest(), windows.hexdigest()]


def _entries(folder: Path) -> Iterator[os.DirEntry[str]]:
    # Not os.walk or rglob: they pass over a subfolder that they cannot read.
    pending = [str(folder)]
    while pending:
        with os.scandir(pending.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
                else:
                    yield entry
