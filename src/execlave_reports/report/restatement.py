"""What a report signs about the one that it replaces. The old one is only read."""

from pathlib import Path
from typing import Any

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
from execlave_reports.signing.statement import REPORT


class Restatement:
    def __init__(self, old: Path, reason: str | None, trust: Path | None) -> None:
        if not (reason and reason.strip()):
            raise ReportsError("--supersedes needs --reason, which is signed with the new report.")
        result = verify_folder(old, trust)
        if result.exit is Exit.FAILED or result.report is None:
            raise ReportsError(f"--supersedes {old} fails its check. {' '.join(result.problems)}")
        self._old = result.report
        self._sha256 = result.digests[REPORT]
        self._reason = reason.strip()

    def section(self, body: dict[str, Any]) -> dict[str, Any]:
        old_label, label = self._old["period"]["label"], body["period"]["label"]
        if self._old["period"]["start"] >= body["period"]["end"] or (
            body["period"]["start"] >= self._old["period"]["end"]
        ):
            raise ReportsError(
                f"The superseded report is of {old_label}, and this one of {label}. "
                f"Add --period {old_label}, or use --previous for the report before."
            )
        return {
            "sha256": self._sha256,
            "period": self._old["period"],
            "asOf": self._old["asOf"],
            "reason": self._reason,
            "changes": [
                {"key": change.key, "old": change.first, "new": change.second}
                for change in changed_figures(self._old, as_read(body))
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
