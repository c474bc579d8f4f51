"""Performs a signed report again from the exports, and names every difference."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from execlave_reports import __version__
from execlave_reports.errors import Exit
from execlave_reports.report.body import Body, figures, parameters
from execlave_reports.report.differences import ABSENT, STATED, Difference, as_read, differences
from execlave_reports.report.folder import write_listings
from execlave_reports.report.listing_check import FILE_FINDINGS, listing_differences
from execlave_reports.report.page_check import PageCheck, check_pages
from execlave_reports.warehouse.session import Session

FILE_KEYS = (
    *(f"findings[{code}]" for code in FILE_FINDINGS),
    *("listings.findings", "listings.rejected_rows", "auditChains.rowsOutOfOrder"),
)
CHAIN_KEYS = ("previous", "auditChains", "listings.chain")


@dataclass(frozen=True)
class Recomputation:
    """In each difference, the first value is the signed one and the second the recomputed one."""

    differences: list[Difference]
    inputs: dict[str, list[str]]  # the names of those that are missing, changed and new
    unchecked: list[str]
    notes: list[str]

    @property
    def exit(self) -> Exit:
        return Exit.FAILED if self.differences else Exit.UNVERIFIED if self.unchecked else Exit.OK


def recompute(session: Session, signed: Body, folder: Path, previous: Body | None) -> Recomputation:
    """`previous` is what a report would state about the previous one that the session was given."""
    listings = Path(tempfile.mkdtemp(dir=session.database.scratch), "listings")
    fresh = parameters(session) | figures(session) | {"listings": write_listings(session, listings)}
    fresh = as_read(fresh | {"previous": previous})
    is_same_files = _files(signed) == _files(fresh)
    lacks_previous = signed.get("previous") is not None and previous is None
    skipped = (*(() if is_same_files else FILE_KEYS), *(CHAIN_KEYS if lacks_previous else ()))
    version = signed["generator"]["version"]

    ignored = set(STATED) - ({"previous", "inputs"} if is_same_files else {"previous"})
    found = [
        difference
        for difference in differences(signed, fresh, ignored)
        if not difference.key.startswith(skipped)
        and (is_same_files or not difference.key.endswith(("].file", "].row")))
        and (version == __version__ or not _is_new_figure(difference, signed))
    ]
    for name in sorted(fresh["listings"].keys() & signed["listings"].keys()):
        if name == "findings" or not f"listings.{name}".startswith(skipped):
            paths = folder / "listings" / f"{name}.csv", listings / f"{name}.csv"
            found += listing_differences(session, f"listings/{name}.csv", *paths, is_same_files)

    has_file_findings = any(
        finding["code"] in FILE_FINDINGS for body in (signed, fresh) for finding in body["findings"]
    )
    has_same_rows = not lacks_previous and (is_same_files or not has_file_findings)
    pages = PageCheck() if found else check_pages(session, signed, folder, has_same_rows)
    unchecked, notes = pages.unchecked, pages.notes
    if lacks_previous:
        unchecked.append("The audit chains rest on a previous report. Give it with --previous.")
    if version != __version__:
        notes.append(f"It was written by version {version}, and recomputed by {__version__}.")
    if not is_same_files and not found:
        notes.append("These are not the signed files, but they give the same figures.")
    inputs = _compare_inputs(signed["inputs"], fresh["inputs"])
    return Recomputation(found + pages.differences, inputs, unchecked, notes)


def _is_new_figure(difference: Difference, signed: Body) -> bool:
    """A later version may add whole sections and listings."""
    section = difference.key.replace("[", ".").partition(".")[0]
    return difference.first == ABSENT and (section not in signed or section == "listings")


def _files(body: Body) -> list[tuple[str, str]]:
    return sorted((file["name"], file["sha256"]) for file in body["inputs"])


def _compare_inputs(signed: list[Body], given: list[Body]) -> dict[str, list[str]]:
    """A file is known by its digest, under any name."""

    def only_in(files: list[Body], others: list[Body]) -> set[str]:
        digests = {file["sha256"] for file in others}
        return {file["name"] for file in files if file["sha256"] not in digests}

    gone, added = only_in(signed, given), only_in(given, signed)
    return {
        "missing": sorted(gone - added),
        "changed": sorted(gone & added),
        "new": sorted(added - gone),
    }
