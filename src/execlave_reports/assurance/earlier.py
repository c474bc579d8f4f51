"""Reports that an earlier version wrote: what our own changes explain is not held against them."""

from functools import cache
from pathlib import Path

from execlave_reports.assurance.changes import Change, changes_since, show_signed
from execlave_reports.assurance.consequences import follows_findings
from execlave_reports.assurance.leeway import Leeway
from execlave_reports.engine.session import Session
from execlave_reports.report.body import Body, folder_digest
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import Difference, Row, key_of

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
    paths = (found.path for group in (newer, *moved.values()) for found in group)
    steps = (path[1] for path in paths if path[0] == "findings" and path[1:])
    codes = {step.label for step in steps if isinstance(step, Row)}
    left = [
        found
        for found in left
        if found.is_under("findings") or not follows_findings(found, codes, leeway.signed)
    ]
    unchecked = [
        f"A rule changed in version {change.release} ({change.name}). {change.sentence} "
        f"So these differ, and were not checked: {listed(group)}."
        for change, group in moved.items()
    ]
    if newer:  # A later version adds figures, but a signer could also have left them out.
        unchecked.append(f"The report does not state {listed(newer)}, which this version gives.")
    if unchecked:
        unchecked.append("To check those, recompute it with the version that wrote it.")
    return Checked(left, unchecked)


def read_more_strictly(signed: Body) -> str | None:
    """This version refuses some files that an earlier one took or passed over."""
    version, queries = (signed["generator"][key] for key in ("version", "queriesSha256"))
    if queries == folder_digest("queries") or not changes_since(version):
        return None
    return f"Files are read more strictly than in version {version}, which wrote this report."


def listed(differences: list[Difference]) -> str:
    keys = list(dict.fromkeys(key_of(found.path) or found.key for found in differences))
    return ", ".join(keys[:SHOWN]) + (f" and {len(keys) - SHOWN:,} more" if keys[SHOWN:] else "")
