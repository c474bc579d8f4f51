"""The files that a warehouse holds, and which of them a user means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from execlave_reports.engine.database import Connection
from execlave_reports.errors import ReportsError

DIGEST = re.compile(r"[0-9a-f]{8,64}")


@dataclass(frozen=True)
class Holding:
    """A file, or a sheet or list in one, whether it was read or passed over."""

    file: str
    sha256: str
    listed_as: str
    file_id: int | None  # none if it was passed over


def holdings(connection: Connection) -> list[Holding]:
    rows = connection.execute(
        r"select regexp_replace(name, ' \[[^\[]*\]$', ''), sha256, name, file_id from stored.files "
        "union all select name, coalesce(sha256, ''), name, null from stored.passed_over "
        "order by all"
    )
    return [Holding(*row) for row in rows.fetchall()]


def meant_by(name: str, held: Sequence[Holding], warehouse: Path) -> list[Holding]:
    """Every part of the one file that has this name or digest."""
    found = [each for each in held if _is_called(each, name)]
    if not found:
        near = get_close_matches(name, {each.file for each in held}, n=1)
        raise ReportsError(
            f"{warehouse} holds no file {name!r}, so nothing was removed. "
            f"{f'Did you mean {near[0]!r}? ' if near else ''}"
            "The queries `inputs` and `passed_over` list the names and digests."
        )
    if len(digests := {each.sha256: each.file for each in found}) > 1:
        raise ReportsError(
            f"{name!r} could be {len(digests)} files in {warehouse}, so nothing was removed. "
            "Give the digest of the one that you mean:"
            + "".join(f"\n  {digest}  {file}" for digest, file in digests.items())
        )
    files = {(each.file, each.sha256) for each in found}
    parts = [each for each in held if (each.file, each.sha256) in files]
    if any(each.file_id is not None and each not in found for each in parts):
        raise ReportsError(
            f"{name!r} is one part of a file, and a file is removed whole. Give {found[0].file!r}."
        )
    return parts


def _is_called(held: Holding, name: str) -> bool:
    labelled = f"{held.listed_as} #{held.sha256[:8]}"  # as listings tell namesakes apart
    is_digest = DIGEST.fullmatch(name.lower()) and held.sha256.startswith(name.lower())
    return bool(is_digest) or name in (held.file, held.listed_as, labelled)
