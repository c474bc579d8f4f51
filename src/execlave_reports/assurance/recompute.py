"""Performs a signed report again from the exports, and names every difference."""

import tempfile
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from execlave_reports.assurance.input_check import (
    FILE_FINDINGS,
    FILE_KEYS,
    check_other_files,
    compare_inputs,
    files,
)
from execlave_reports.assurance.listing_check import Leeway, check_listing
from execlave_reports.assurance.page_check import check_pages
from execlave_reports.assurance.shape import Shape
from execlave_reports.engine.session import Session
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.render.own_files import LOGO_NAMES
from execlave_reports.report.body import Body, figures, parameters
from execlave_reports.report.differences import ABSENT, STATED, Findings, as_read, differences
from execlave_reports.report.folder import write_listings
from execlave_reports.report.restatement import check_restatement

CHAIN_KEYS = ("previous", "auditChains", "listings.chain")
OWN_FILES = {"report.json", "report.html", "report.pdf", "signer.pub"}


@dataclass(frozen=True)
class Recomputation(Findings):
    inputs: dict[str, list[str]] = field(default_factory=dict)  # the missing, changed and new

    @property
    def exit(self) -> Exit:
        return Exit.FAILED if self.differences else Exit.UNVERIFIED if self.unchecked else Exit.OK


def recompute(
    session: Session, signed: Body, folder: Path, names: Collection[str], previous: Body | None
) -> Recomputation:
    """`names` are the signed files. `previous` is what a report would state of the one given."""
    try:
        msgspec.convert(signed, Shape)
    except msgspec.ValidationError as error:
        raise ReportsError(f"{folder} cannot be recomputed. In report.json: {error}") from None
    if previous is not None and signed.get("previous") is None:
        raise ReportsError(f"{folder} was made without --previous. Recompute it without.")
    listings = Path(tempfile.mkdtemp(dir=session.database.scratch), "listings")
    fresh = parameters(session) | figures(session) | {"listings": write_listings(session, listings)}
    fresh = as_read(fresh | {"previous": previous})
    leeway = _leeway(signed, fresh)
    lacks_previous = signed.get("previous") is not None and previous is None
    skipped = CHAIN_KEYS if lacks_previous else ()

    result = Recomputation(inputs=compare_inputs(signed["inputs"], fresh["inputs"]))
    result.add(_check_figures(signed, fresh, leeway, skipped))
    result.add(check_restatement(signed))
    shared = sorted(fresh["listings"].keys() & signed["listings"].keys())
    for name in (name for name in shared if not f"listings.{name}".startswith(skipped)):
        paths = folder / "listings" / f"{name}.csv", listings / f"{name}.csv"
        result.add(check_listing(session, *paths, leeway))
    if not result.differences:
        result.add(check_pages(session, signed, folder, _doubt(signed, fresh, leeway)))

    known = OWN_FILES | {f"listings/{name}.csv" for name in shared}
    if others := sorted(set(names) - known - (LOGO_NAMES if session.settings.page.logo else set())):
        result.unchecked.append(f"Signed, but not recomputed: {', '.join(others)}.")
    if lacks_previous:
        result.unchecked.append("The audit chains rest on a previous report. Give --previous.")
    old, new = (body["generator"]["version"] for body in (signed, fresh))
    if old != new:
        result.notes.append(f"It was written by version {old}, and recomputed by {new}.")
    if leeway.other_files and not result.differences:
        result.notes.append("These are not the signed files, but they give the same figures.")
    return result


def _leeway(signed: Body, fresh: Body) -> Leeway:
    other_files = files(signed, "name", "sha256") != files(fresh, "name", "sha256")
    other_queries = signed["generator"]["queriesSha256"] != fresh["generator"]["queriesSha256"]
    new_codes = _codes(fresh) - _codes(signed) if other_queries else set()
    return Leeway(other_files, other_queries, new_codes | set(FILE_FINDINGS if other_files else ()))


def _check_figures(signed: Body, fresh: Body, leeway: Leeway, skipped: tuple[str, ...]) -> Findings:
    ignored = set(STATED) - ({"previous"} if leeway.other_files else {"previous", "inputs"})
    result, packing, unstated = Findings(), [], []
    for found in differences(signed, fresh, ignored):
        if found.key.startswith(skipped):
            continue
        if found.key == "listings.findings" and set(leeway.codes) - set(FILE_FINDINGS):
            continue  # it counts findings of a kind that is named as unstated
        if leeway.other_files and found.key.startswith(FILE_KEYS):
            packing.append(found)
        elif leeway.other_queries and found.first == ABSENT:
            unstated.append(found.key)
        elif not (leeway.other_files and found.key.endswith(("].file", "].row"))):
            result.differences.append(found)
    if unstated:  # A later version adds figures, but a signer could also have left them out.
        more = f" and {len(unstated) - 20:,} more" if unstated[20:] else ""
        result.unchecked.append(
            f"The report does not state {', '.join(unstated[:20])}{more}. "
            "Recompute it with the version that wrote it."
        )
    if leeway.other_files:
        result.add(check_other_files(signed, fresh, packing))
    return result


def _doubt(signed: Body, fresh: Body, leeway: Leeway) -> str | None:
    """Why honest pages may come out otherwise here."""
    if signed["generator"].get("ownTemplatesSha256"):
        return "it came from the signer's own templates"
    if signed["generator"] != fresh["generator"]:
        return "it came from another version of this tool"
    if signed.get("previous") != fresh["previous"]:
        return "the previous report was not given"
    if leeway.other_files and (
        (_codes(signed) | _codes(fresh)) & set(FILE_FINDINGS)
        or any(body["listings"].get("chain_breaks") for body in (signed, fresh))
    ):
        return "it names the files that it came from"
    return None


def _codes(body: Body) -> set[str]:
    return {finding["code"] for finding in body["findings"]}
