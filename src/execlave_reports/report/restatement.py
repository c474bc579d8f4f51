"""What a report signs about the one that it replaces. The old one is only read."""

from pathlib import Path
from typing import Any

from execlave_reports.chains.checkpoint import PinChanges, as_checkpoint
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import (
    ABSENT,
    Difference,
    as_read,
    changed_figures,
    differences,
)
from execlave_reports.signing import verify_folder


class Restatement:
    def __init__(self, old: Path, reason: str | None, trust: Path | None) -> None:
        if not (reason and reason.strip()):
            raise ReportsError("--supersedes needs --reason, which is signed with the new report.")
        result = verify_folder(old, trust)
        if result.exit is Exit.FAILED or result.report is None:
            raise ReportsError(f"--supersedes {old} fails its check. {' '.join(result.problems)}")
        self.old = as_checkpoint(old, result)
        self._reason = reason.strip()

    def section(self, body: dict[str, Any], pins: PinChanges) -> dict[str, Any]:
        old_label, label = self.old.body["period"]["label"], body["period"]["label"]
        if self.old.body["period"]["start"] >= body["period"]["end"] or (
            body["period"]["start"] >= self.old.body["period"]["end"]
        ):
            raise ReportsError(
                f"The superseded report is of {old_label}, and this one of {label}. "
                f"Add --period {old_label}, or use --previous for the report before."
            )
        return {
            "sha256": self.old.sha256,
            "period": self.old.body["period"],
            "asOf": self.old.body["asOf"],
            "reason": self._reason,
            "keptPins": list(pins.kept),
            "changes": [
                {"key": change.key, "old": change.first, "new": change.second}
                for change in changed_figures(self.old.body, as_read(body))
            ],
        }


def check_restatement(signed: dict[str, Any]) -> Checked:
    """Each new value that it lists must be the report's own. The old ones need the old report."""
    result, section = Checked(), signed.get("supersedes")
    if section is None:
        return result
    own = {found.key: found.first for found in differences(signed, {}, ())}
    for change in section["changes"]:
        if change["new"] != (value := own.get(change["key"], ABSENT)):
            key = f"supersedes.changes[{change['key']}].new"
            result.differences.append(Difference(key, change["new"], value))
    result.notes.append(
        f"It restates the report.json with SHA-256 {section['sha256']}. "
        "The old values are the signer's word: `diff` checks them."
    )
    return result
