"""The reports that lie beside one: those that it rests on, and those that came after it."""

import csv
import hashlib
import io
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from execlave_reports.assurance.shape import check_shape
from execlave_reports.chains.checkpoint import Checkpoint, as_checkpoint
from execlave_reports.errors import ReportsError
from execlave_reports.report.body import Body
from execlave_reports.signing import verify_folder
from execlave_reports.signing.statement import REPORT


class Beside:
    """Only what a trusted key signed counts. With no trust, nothing is a full pass anyway."""

    def __init__(self, shelves: list[Path], trust: Path | None) -> None:
        self._shelves, self._trust = dict.fromkeys(shelves), trust

    @cached_property
    def reports(self) -> dict[str, Checkpoint]:
        found: dict[str, Checkpoint] = {}
        for path in (path for shelf in self._shelves for path in sorted(shelf.glob(f"*/{REPORT}"))):
            with suppress(ReportsError, OSError):
                if path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() not in found:
                    result = verify_folder(path.parent, self._trust)
                    if result.report and (result.signers or self._trust is None):
                        check_shape(result.report, path.parent)
                        each = as_checkpoint(path.parent, result)
                        found[each.sha256] = each
        return found

    def previous(self, signed: Body, given: Checkpoint | None) -> Checkpoint | None:
        """With those of its baselines that are here."""
        link = signed.get("previous")
        if link is None:
            return given
        is_named = given is not None and given.sha256 == link["sha256"]
        found = given if is_named else self.reports.get(link["sha256"], given)
        digests = [each["sha256"] for each in link.get("baselines", ())]
        baselines = tuple(self.reports[digest] for digest in digests if digest in self.reports)
        return found and replace(found, baselines=baselines)

    def restatement(self, sha256: str) -> str | None:
        for each in self.reports.values():
            if (each.body.get("supersedes") or {}).get("sha256") == sha256:
                return each.folder.name
        return None

    def late_days(self, signed: Body) -> dict[str, str]:
        """Each day for which a later report states `late_records`, with that report's folder."""
        days = {}
        for each in self.reports.values():
            link = each.body.get("previous")
            is_later = link and link["period"]["end"] >= signed["period"]["end"]
            has_late = any(found["code"] == "late_records" for found in each.body["findings"])
            if is_later and has_late and each.body["scope"] == signed["scope"]:
                listing = each.listing("findings").decode("utf-8-sig", errors="replace")
                csv.field_size_limit(max(csv.field_size_limit(), len(listing)))
                for row in csv.DictReader(io.StringIO(listing, newline="")):
                    if row.get("code") == "late_records":
                        days[row.get("record_id") or ""] = each.folder.name
        return days
