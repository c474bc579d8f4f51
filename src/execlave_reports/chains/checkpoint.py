"""An earlier report, verified, as the checkpoint that today's report continues."""

import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from execlave_reports.errors import Exit, ReportsError

if TYPE_CHECKING:
    from execlave_reports.signing import Verification

PINNED = {"pins": "chains", "stated_breaks": "chain_breaks"}  # each table's listing


@dataclass(frozen=True)
class Checkpoint:
    folder: Path
    body: dict[str, Any]
    digests: dict[str, str]
    listings: dict[str, bytes] = field(default_factory=dict)  # those of PINNED, by their table
    # The months before it, oldest first, each in its latest restatement. Only `close` gives them.
    baselines: tuple["Checkpoint", ...] = ()

    @property
    def sha256(self) -> str:
        return self.digests["report.json"]

    @property
    def version(self) -> str | None:
        generator = self.body.get("generator")
        return generator.get("version") if isinstance(generator, dict) else None

    def listing(self, name: str) -> bytes:
        """As it was signed. Empty if the report has no such listing."""
        name = f"listings/{name}.csv"
        if name not in self.digests:
            return b""
        content = (self.folder / name).read_bytes()
        if hashlib.sha256(content).hexdigest() != self.digests[name]:
            raise ReportsError(f"{self.folder / name} changed while it was read. Try again.")
        return content


@dataclass(frozen=True)
class PinChanges:
    """How a report's pins differ from those that the previous one left."""

    kept: tuple[dict[str, str], ...] = ()  # the broken pins of the report that it restates
    dropped: tuple[dict[str, str], ...] = ()  # each restarted `chain`, and its break's `reason`
    why_dropped: str | None = None


def read_checkpoint(folder: Path, trust: Path | None, option: str = "--previous") -> Checkpoint:
    from execlave_reports.signing import verify_folder

    result = verify_folder(folder, trust)
    if result.exit is not Exit.OK or result.report is None:
        raise ReportsError(
            f"{option} {folder} is not verified, so nothing can rest on it. "
            f"{' '.join(result.problems)} Give --trust the public key that signed it, "
            "from outside that folder."
        )
    return as_checkpoint(folder, result)


def as_checkpoint(folder: Path, verified: "Verification") -> Checkpoint:
    bare = Checkpoint(folder, verified.report or {}, verified.digests)
    pinned = {table: bare.listing(name) for table, name in PINNED.items()}
    return replace(bare, listings={table: rows for table, rows in pinned.items() if rows})
