"""The signed reports that lie side by side in one folder."""

from dataclasses import dataclass
from pathlib import Path

from execlave_reports.signing import Verification, verify_folder
from execlave_reports.signing.signatures import TokenCheck
from execlave_reports.signing.statement import ENVELOPE, REPORT


@dataclass(frozen=True)
class Shelved:
    folder: Path
    verification: Verification  # `report` is None if it failed

    @property
    def sha256(self) -> str | None:
        return self.verification.digests.get(REPORT)

    @property
    def supersedes(self) -> str | None:
        section = (self.verification.report or {}).get("supersedes")
        return section.get("sha256") if isinstance(section, dict) else None


def report_folders(shelf: Path) -> list[Path]:
    """Drafts too, and those that lack a file."""
    folders = (path for path in sorted(shelf.iterdir()) if not path.name.startswith("."))
    return [path for path in folders if any((path / name).exists() for name in (REPORT, ENVELOPE))]


def read_shelf(
    shelf: Path, trust: Path | None, signers: int = 1, tokens: TokenCheck | None = None
) -> list[Shelved]:
    return [
        Shelved(path, verify_folder(path, trust, signers, tokens)) for path in report_folders(shelf)
    ]


def naming(shelf: Path, text: str) -> list[Shelved]:
    """The intact, signed reports that name this digest or time, whoever signed them."""
    found = []
    for path in report_folders(shelf):
        if (path / REPORT).is_file() and text.encode() in (path / REPORT).read_bytes():
            found.append(Shelved(path, verify_folder(path, None)))
    return [each for each in found if each.verification.report is not None]
