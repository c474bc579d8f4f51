"""Reports that an earlier version wrote: what our own changes explain is not held against them."""

import hashlib
import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from execlave_reports.assurance.changes import Change, changes_since, show_signed
from execlave_reports.assurance.leeway import Leeway, follows_findings
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.report.body import Body, folder_digest
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import Difference, key_of

Source = str | os.PathLike[str]
Data = TypeVar("Data")
SHOWN = 20


def explained(
    session: Session, leeway: Leeway, folder: Path, differences: list[Difference]
) -> Checked:
    """Keeps the differences that no change explains, and names the changes that explain others."""
    version = leeway.signed["generator"]["version"]
    changes = changes_since(version) if leeway.other_queries else []
    show_signed(session, leeway.signed, folder)
    applies = cache(lambda change: change.applies(session))
    moved: dict[Change, list[Difference]] = {}
    newer, left = [], []
    for found in differences:
        if change := next((c for c in changes if c.may_move(found) and applies(c)), None):
            moved.setdefault(change, []).append(found)
        elif leeway.is_newer(found):
            newer.append(found)
        else:
            left.append(found)
    if any(found.is_under("findings") for group in (newer, *moved.values()) for found in group):
        left = [found for found in left if not follows_findings(found)]
    unchecked = [
        f"A rule changed in version {change.release} ({change.name}). {change.sentence} "
        f"So these differ, and were not checked: {_listed(group)}."
        for change, group in moved.items()
    ]
    if newer:  # A later version adds figures, but a signer could also have left them out.
        unchecked.append(f"The report does not state {_listed(newer)}, which this version gives.")
    if unchecked:
        unchecked.append("To check those, recompute it with the version that wrote it.")
    return Checked(left, unchecked)


def read_as_signed(
    read: Callable[[Sequence[Source]], Data], sources: Sequence[Source], signed: Body
) -> tuple[Data | None, list[str]]:
    """Reads the sources, and says what stays unchecked.

    This version refuses some files that an earlier one took or passed over. The report is then
    recomputed from its signed files alone, or not at all if one of those is refused.
    """
    try:
        return read(sources), []
    except ReportsError as error:
        own = _signed_files(sources, signed) if _is_earlier(signed) else []
        if not own:
            raise
        refusal = str(error)
    version = signed["generator"]["version"]
    change = f"Files are read more strictly than in version {version}, which wrote this report."
    try:
        return read(own), [f"{change} Only its signed files were read, as: {refusal}"]
    except ReportsError as error:
        return None, [f"{change} Nothing was recomputed: use that version. This one says: {error}"]


def _is_earlier(signed: Body) -> bool:
    generator = signed["generator"]
    is_other = generator["queriesSha256"] != folder_digest("queries")
    return is_other and bool(changes_since(generator["version"]))


def _signed_files(sources: Sequence[Source], signed: Body) -> list[Source]:
    """Every file that the report names, as its kind. None, unless the sources hold them all."""
    wanted = {file["sha256"] for file in signed["inputs"]}
    found: dict[str, Source] = {}
    for source in (os.fspath(given) for given in sources):
        kind, _, rest = source.partition("=")
        prefix, path = ("", Path(source)) if Path(source).exists() else (f"{kind}=", Path(rest))
        if prefix and not (rest and path.exists()):
            return []
        for file in filter(Path.is_file, (path, *sorted(path.rglob("*")))):
            with file.open("rb") as stream:
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
            found.setdefault(digest, f"{prefix}{file}")
    return [found[digest] for digest in sorted(wanted)] if wanted <= found.keys() else []


def _listed(differences: list[Difference]) -> str:
    keys = list(dict.fromkeys(key_of(found.path) for found in differences))
    return ", ".join(keys[:SHOWN]) + (f" and {len(keys) - SHOWN:,} more" if keys[SHOWN:] else "")
