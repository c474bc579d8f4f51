"""One zip file for the auditor. Only what a report's signature covers goes into it."""

import hashlib
import os
import stat
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from execlave_reports.assurance.unpack import READ_ME, REPORTS, VERIFIER, Refused, checked_files
from execlave_reports.atomic import staged
from execlave_reports.errors import ReportsError
from execlave_reports.render.verifier import verifier_html
from execlave_reports.report.shelf import Shelved, read_shelf
from execlave_reports.series.pack_read_me import read_me
from execlave_reports.signing import verify_folder
from execlave_reports.signing.folder import LITTER
from execlave_reports.signing.statement import ENVELOPE, REPORT
from execlave_reports.signing.verifier import DRAFT


@dataclass(frozen=True)
class Packed:
    reports: tuple[str, ...]
    left_out: tuple[str, ...]
    problems: tuple[str, ...]  # if there is one, nothing was written


def write_pack(folder: Path, out: Path) -> Packed:
    """Packs a folder of reports, or one report."""
    if not folder.is_dir():
        raise ReportsError(f"{folder} is not a folder. Give the folder that holds the reports.")
    if any((folder / name).exists() for name in (REPORT, ENVELOPE)):
        found, beside = [Shelved(folder.resolve(), verify_folder(folder, None))], []
    else:
        found, beside = read_shelf(folder, None), sorted(folder.iterdir())
    signed = [each for each in found if each.verification.problems != (DRAFT,)]
    if not signed:
        raise ReportsError(
            f"{folder} holds no signed report. Give the folder that holds one for each month."
        )
    _check_target(out, found)
    names = tuple(each.folder.name for each in signed)
    left_out = tuple(p.name for p in beside if p.name not in names and not LITTER.fullmatch(p.name))
    problems = tuple(
        f"{each.folder.name}: {problem}"
        for each in signed
        if each.verification.report is None
        for problem in each.verification.problems
    )
    if problems:
        return Packed((), left_out, problems)
    with staged(out) as built:
        with ZipFile(built, "x") as archive:
            archive.writestr(_entry(READ_ME), read_me(names))
            archive.writestr(_entry(VERIFIER), verifier_html())
            for each in signed:
                _add_report(archive, each)
        try:
            with ZipFile(built) as archive:
                checked_files(archive, built.stat().st_size)
        except Refused as why:
            raise ReportsError(
                f"`verify` would refuse this pack, as it {why}. "
                "Rename what is named here, or pack fewer reports."
            ) from None
    return Packed(names, left_out, ())


def _check_target(out: Path, reports: list[Shelved]) -> None:
    if out.suffix.lower() != ".zip":
        raise ReportsError("Give --out a name that ends in .zip, such as 2026.zip.")
    if os.path.lexists(out):
        raise ReportsError(f"{out} already exists. Remove it, or choose another name.")
    if any(out.resolve().is_relative_to(each.folder.resolve()) for each in reports):
        raise ReportsError(f"{out} would lie inside a report, and break it. Choose another place.")


def _add_report(archive: ZipFile, report: Shelved) -> None:
    digests = report.verification.digests
    for name in sorted({*digests, ENVELOPE}):
        content = (report.folder / name).read_bytes()
        if name != ENVELOPE and hashlib.sha256(content).hexdigest() != digests[name]:
            raise ReportsError(f"{report.folder} changed while it was packed. Try again.")
        archive.writestr(_entry(f"{REPORTS}/{report.folder.name}/{name}"), content)


def _entry(name: str) -> ZipInfo:
    """With no date or owner, so that the same reports give the same pack."""
    if not name.isprintable():
        raise ReportsError(f"{name!r} cannot be a name in a zip file. Rename the folder.")
    entry = ZipInfo(name)
    entry.compress_type, entry.create_system = ZIP_DEFLATED, 3
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    return entry
