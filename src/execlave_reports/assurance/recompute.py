"""Performs a signed report again from the exports, and names every difference."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from execlave_reports.assurance.earlier import explained, listed
from execlave_reports.assurance.input_check import (
    FILE_FINDINGS,
    check_other_files,
    check_passed_over,
    compare_inputs,
)
from execlave_reports.assurance.leeway import Allowance, Leeway
from execlave_reports.assurance.listing_check import check_listing
from execlave_reports.assurance.page_check import check_pages
from execlave_reports.assurance.unrun_checks import without_unrun_checks
from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.engine.session import Session
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.render.own_files import LOGO_NAMES
from execlave_reports.report.body import Body, figures, parameters
from execlave_reports.report.checked import Checked
from execlave_reports.report.differences import STATED, Difference, as_read, differences
from execlave_reports.report.folder import write_listings
from execlave_reports.report.restatement import check_restatement

OWN_FILES = {"report.json", "report.html", "report.pdf", "signer.pub"}


@dataclass(frozen=True)
class Recomputation(Checked):
    inputs: dict[str, list[str]] = field(default_factory=dict)  # the missing, changed and new
    from_warehouse: bool = False

    def resting_on(self, warehouse: Path) -> "Recomputation":
        """Anyone can edit a warehouse, digests included, so it never earns a full pass."""
        caveat = (
            f"The report was compared with the rows in the warehouse {warehouse}, which anyone "
            "can edit. Nothing shows that they are those of the signed files. For a full check, "
            "give --source the exported files alone."
        )
        return replace(self, unchecked=[caveat, *self.unchecked], from_warehouse=True)

    @property
    def exit(self) -> Exit:
        return Exit.FAILED if self.differences else Exit.UNVERIFIED if self.unchecked else Exit.OK


def recompute(
    session: Session, report: Checkpoint, previous: Body | None, allowed: Allowance
) -> Recomputation:
    """`previous` is what a report would state of the previous one that was found."""
    signed, folder, names = report.body, report.folder, report.digests
    if previous is not None and signed.get("previous") is None:
        raise ReportsError(f"{folder} was made without --previous. Recompute it without.")
    listings = Path(tempfile.mkdtemp(dir=session.database.scratch), "listings")
    fresh = parameters(session) | figures(session) | {"listings": write_listings(session, listings)}
    fresh = as_read(fresh | {"previous": previous})
    leeway = Leeway(signed, fresh, allowed)

    compared = _check_figures(leeway)
    compared.add(check_passed_over(signed, fresh))
    shared = sorted(fresh["listings"].keys() & signed["listings"].keys())
    for name in (name for name in shared if not leeway.is_later_event("listings", name)):
        paths = folder / "listings" / f"{name}.csv", listings / f"{name}.csv"
        compared.add(check_listing(session, *paths, leeway))

    result = Recomputation(inputs=compare_inputs(signed["inputs"], fresh["inputs"]))
    unrun = without_unrun_checks(session.settings, signed, compared.differences)
    result.add(Checked([], unrun.unchecked))
    result.add(_judged(leeway, explained(session, leeway, folder, unrun.differences)))
    result.add(Checked([], compared.unchecked, compared.notes))
    result.add(check_restatement(signed))
    if not result.differences:
        doubt = _doubt(leeway) or ("its figures differ here" if compared.differences else None)
        result.add(check_pages(session, signed, folder, doubt))

    known = OWN_FILES | {f"listings/{name}.csv" for name in shared}
    if others := sorted(set(names) - known - (LOGO_NAMES if session.settings.page.logo else set())):
        result.unchecked.append(f"Signed, but not recomputed: {', '.join(others)}.")
    if leeway.lacks_previous:
        result.unchecked.append(
            "It rests on earlier reports that are not beside it, so only its period's own figures "
            "were checked. Give --previous, with the months before that beside it."
        )
    if allowed.later_events:
        result.notes.append("The audit log starts with the signed events, and has later ones.")
    old, new = (body["generator"]["version"] for body in (signed, fresh))
    if old != new:
        result.notes.append(f"It was written by version {old}, and recomputed by {new}.")
    if leeway.other_files and not compared.differences:
        result.notes.append("These are not the signed files, but they give the same figures.")
    return result


def _judged(leeway: Leeway, checked: Checked) -> Checked:
    result, excused = Checked([], checked.unchecked, checked.notes), dict[str, list[Difference]]()
    for found in checked.differences:
        why = leeway.cannot_judge(found)
        (excused.setdefault(why, []) if why else result.differences).append(found)
    for why, group in excused.items():
        result.unchecked.append(f"{why}. So these differ, and were not checked: {listed(group)}.")
    return result


def _check_figures(leeway: Leeway) -> Checked:
    compared = ("previous",) if leeway.other_files else ("previous", "inputs")
    ignored = [key for key in STATED if key not in compared]
    result, packing = Checked(), []
    for found in differences(leeway.signed, leeway.fresh, ignored):
        if leeway.is_packing(found):
            packing.append(found)
        elif leeway.is_later_record(found):
            result.notes.append(f"{found.key} is {found.second} here, and {found.first} as signed.")
        elif not (leeway.is_later_event(*found.path) or leeway.is_position(found)):
            result.differences.append(found)
    if leeway.other_files:
        result.add(check_other_files(leeway.signed, leeway.fresh, packing))
    return result


def _doubt(leeway: Leeway) -> str | None:
    """Why honest pages may come out otherwise here."""
    signed, fresh = leeway.signed, leeway.fresh
    if signed["generator"].get("ownTemplatesSha256"):
        return "it came from the signer's own templates"
    if signed["generator"] != fresh["generator"]:
        return "it came from another version of this tool"
    if signed.get("previous") != fresh["previous"]:
        return "the previous report was not given"
    if leeway.allowed.later_events:
        return "the audit log has grown"
    if leeway.other_end:
        return "these exports end at another time"
    if leeway.other_files and any(map(_names_files, (signed, fresh))):
        return "it names the files that it came from"
    return None


def _names_files(body: Body) -> bool:
    has_breaks = bool(body["listings"].get("chain_breaks"))
    return has_breaks or any(finding["code"] in FILE_FINDINGS for finding in body["findings"])
