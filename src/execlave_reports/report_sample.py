"""Draws a sample from the population that a report signed, and from no other."""

from dataclasses import dataclass
from pathlib import Path

from execlave_reports.assurance.earlier import read_more_strictly
from execlave_reports.assurance.exports import Exports, read_as_signed
from execlave_reports.assurance.omissions import check_omissions
from execlave_reports.assurance.sampling import Sample, draw, measure, population_named
from execlave_reports.assurance.sampling_signed import UNLISTED, signed_differences
from execlave_reports.assurance.shape import check_shape, signed_choices
from execlave_reports.assurance.signed_files import signed_files
from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.dataset import Dataset
from execlave_reports.errors import Exit
from execlave_reports.report.destination import check_target


@dataclass(frozen=True)
class ReportSample:
    """With `problems`, the population is not the signed one, and nothing was drawn."""

    sample: Sample | None
    problems: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def exit(self) -> Exit:
        return Exit.FAILED if self.problems else Exit.UNVERIFIED if self.unchecked else Exit.OK

    @property
    def ok(self) -> bool:
        return self.exit is Exit.OK

    def __bool__(self) -> bool:
        return self.ok


def draw_as_signed(
    exports: Exports, report: Checkpoint, population: str, size: int, seed: str, out: Path | None
) -> ReportSample:
    signed, holdings, beside = report.body, exports.holdings, exports.beside
    name, choices = population_named(population), signed_choices(signed, report.folder)
    check_shape(signed, report.folder)
    own, is_earlier = signed_files(holdings, signed), read_more_strictly(signed) is not None
    loaded, used = read_as_signed(exports, own, choices, is_earlier)
    if out is not None:
        check_target(out, [*loaded.paths, *(file.path for file in holdings.found.all_files)])
    # What is carried over is of earlier periods, so the previous report need not be there.
    previous = beside.previous(signed, None) or report
    session = Dataset(loaded, choices.scope, previous).session
    found, digest = measure(session, name)

    kinds = (
        (*UNLISTED[name][0], "agents" if choices.scope.agent else "") if name in UNLISTED else ()
    )
    is_fixed = not (kinds and loaded.warehouse) and own.lost_kinds.isdisjoint(kinds)
    problems, notes = signed_differences(session, report, name, found, is_fixed), []
    others = {holdings[file]: file.name for file in own.others if file not in used}
    if others and not problems:
        whole = Dataset(exports.whole(choices, own), choices.scope, previous).session
        if (held := measure(whole, name)) != (found, digest):
            notes.append(
                f"The signed files give {found:,} records. All of the exports give another "
                f"population, of {held[0]:,}."
            )
            if check_omissions(session, whole, others, beside.late_days(signed)).unchecked:
                problems.append(f"{notes.pop()} `verify --source` names the files.")
    if newer := beside.restatement(report.sha256):
        notes.append(f"{newer} restates this report.")
    if problems:
        if is_earlier:
            notes.append(f"Version {report.version} wrote it, and some rules have changed since.")
        return ReportSample(None, tuple(problems), notes=tuple(notes))

    doubt = (
        f"These are not the signed files, and the report does not list its {name}. What it does "
        "state agrees, but a record could have been swapped. Ask for the signed files."
    )
    about = {
        "Report SHA-256": report.sha256,
        "Signed population": "The same." if is_fixed else f"Not confirmed. {doubt}",
    }
    sample = draw(session, name, size, seed, out, about)
    return ReportSample(sample, unchecked=() if is_fixed else (doubt,), notes=tuple(notes))
