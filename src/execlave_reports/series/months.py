"""The months that a folder of reports has closed. Nothing is built on one that is in doubt."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from execlave_reports.chains.checkpoint import Checkpoint, as_checkpoint
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.report.shelf import Shelved, read_shelf
from execlave_reports.scope import is_month
from execlave_reports.signing.verifier import DRAFT


@dataclass(frozen=True)
class Month:
    label: str
    report: Checkpoint  # its latest restatement
    edition: int  # 1 until it is restated


def closed_months(reports: Path, trust: Path) -> list[Month]:
    """Oldest first. A report is known by what it signs, whatever its folder is called."""
    shelf = read_shelf(reports, trust)
    signed = [_sound(each, trust) for each in shelf if each.verification.problems != (DRAFT,)]
    signed.sort(key=_label)
    months = [_month(label, list(editions)) for label, editions in groupby(signed, _label)]
    digests = {each.sha256 for each in signed}
    for month in months[1:]:  # the start may have been archived
        if (before := month.report.body.get("previous")) and before["sha256"] not in digests:
            raise ReportsError(
                f"{month.report.folder} continues a report of {before['period']['label']} that is "
                f"not in {reports}. Put it back."
            )
    return months


def _label(report: Checkpoint) -> str:
    return str(report.body["period"]["label"])


def _sound(shelved: Shelved, trust: Path) -> Checkpoint:
    folder, result = shelved.folder, shelved.verification
    if result.exit is not Exit.OK:
        remedy = "Restore it from a copy."
        if result.untrusted_signers and not result.signers:
            remedy = f"If its signer is yours, put that public key back in {trust}."
        raise ReportsError(
            f"{folder} is not verified, so no month can rest on it. "
            f"{' '.join(result.problems)} {remedy}"
        )
    report = as_checkpoint(folder, result)
    if not is_month(str((report.body.get("period") or {}).get("label"))):
        raise ReportsError(f"{folder} is not the report of one month. Move it to another folder.")
    return report


def _month(label: str, editions: list[Checkpoint]) -> Month:
    replaced = {(each.body.get("supersedes") or {}).get("sha256") for each in editions}
    latest, *rivals = (each for each in editions if each.sha256 not in replaced)
    if rivals:
        raise ReportsError(
            f"{latest.folder} and {rivals[0].folder} are both reports of {label}, and neither "
            "restates the other. Move away the one that does not belong, or put back a "
            "restatement that is missing."
        )
    return Month(label, latest, len(({each.sha256 for each in editions} | replaced) - {None}))
