"""A previous report, verified, as the checkpoint that today's chains must extend."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from execlave_reports.errors import Exit, ReportsError

PINNED = {"pins": "listings/chains.csv", "stated_breaks": "listings/chain_breaks.csv"}


@dataclass(frozen=True)
class Checkpoint:
    sha256: str
    body: dict[str, Any]
    listings: dict[str, bytes]


def read_checkpoint(folder: Path, trust: Path | None, option: str = "--previous") -> Checkpoint:
    from execlave_reports.signing import verify_folder
    from execlave_reports.signing.statement import REPORT

    result = verify_folder(folder, trust)
    if result.exit is not Exit.OK or result.report is None:
        raise ReportsError(
            f"{option} {folder} is not verified, so nothing can rest on it. "
            f"{' '.join(result.problems)} Give --trust the public key that signed it, "
            "from outside that folder."
        )
    listings = {}
    for table, name in PINNED.items():
        if name in result.digests:
            listings[table] = (folder / name).read_bytes()
            if hashlib.sha256(listings[table]).hexdigest() != result.digests[name]:
                raise ReportsError(f"{folder / name} changed while it was read. Try again.")
    return Checkpoint(result.digests[REPORT], result.report, listings)
