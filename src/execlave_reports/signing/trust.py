"""The public keys that the verifier got from somewhere other than the report."""

import os
from pathlib import Path

from execlave_reports.errors import ReportsError
from execlave_reports.signing.keys import parse_public_keys, read_key_file, refuse_key_text
from execlave_reports.signing.signatures import KnownKey


def load_trusted_keys(trust: Path | None, report_folder: Path) -> list[KnownKey]:
    """The keys in a file or folder. Empty if there is no trust but the report's own."""
    if trust is None:
        return []
    refuse_key_text(trust)
    if _is_inside(trust, report_folder):
        return []
    # Subfolders are not searched: one may hold reports, each with its own signer.pub.
    paths = sorted(filter(Path.is_file, trust.iterdir())) if trust.is_dir() else [trust]
    found = [(path, key) for path in paths for key in parse_public_keys(read_key_file(path), path)]
    if not found:
        raise ReportsError(
            f"{trust} holds no PEM public key. "
            "Give the signer's .pub file (never the private key), or a folder of such files."
        )
    return [KnownKey(key, path.name) for path, key in found if not _is_inside(path, report_folder)]


def _is_inside(path: Path, folder: Path) -> bool:
    # Compared by identity, as links and letter case give one folder many names.
    real = Path(os.path.realpath(path))
    return any(place.is_dir() and place.samefile(folder) for place in (real, *real.parents))
