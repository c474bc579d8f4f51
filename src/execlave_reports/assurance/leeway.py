"""The ways in which an honest report may differ from its recomputation: one rule for each.

What a report says of its own making is the signer's word. So a rule that rests on its version can
turn a failure into "not checked", and never into a pass.
"""

from dataclasses import dataclass
from functools import cached_property

from execlave_reports.assurance.changes import Release, history
from execlave_reports.assurance.consequences import follows_findings
from execlave_reports.assurance.input_check import FILE_FINDINGS, files
from execlave_reports.assurance.reach import LATER_FINDINGS, cases, differs_after, differs_before
from execlave_reports.report.body import Body
from execlave_reports.report.differences import ABSENT, Difference, Row, first_missing

CHAIN_PLACES = (
    ("auditChains",),
    ("listings", "chains"),
    ("listings", "chain_breaks"),
)
# These follow from the period's own traces and resolutions, whatever came before or after.
OWN_KEYS = (
    *("period", "asOf", "scope", "eventsFrom", "inputs", "passedOver"),
    *("confirmationCoverage", "dailyCoverage", "timeToConfirmation", "confirmationTimes"),
)
PACKING_PLACES = (
    ("listings", "findings"),
    ("listings", "rejected_rows"),
    ("auditChains", "rowsOutOfOrder"),
)


@dataclass(frozen=True)
class Allowance:
    """What is known about exports that stand in for signed files which the auditor lacks."""

    stand_in: bool = False  # there are such exports
    corrected_by: str | None = None  # its restatement, or a report that states its late records
    later_events: bool = False  # their audit log starts with the signed events, and goes on


@dataclass(frozen=True)
class Leeway:
    signed: Body
    fresh: Body
    allowed: Allowance = Allowance()

    @property
    def other_files(self) -> bool:
        return files(self.signed, "name", "sha256") != files(self.fresh, "name", "sha256")

    @property
    def other_queries(self) -> bool:
        return len({body["generator"]["queriesSha256"] for body in (self.signed, self.fresh)}) > 1

    @property
    def lacks_previous(self) -> bool:
        """Or one of the months before that, on which it rests too."""
        stated, own = self.signed.get("previous"), self.fresh["previous"]
        return stated is not None and (
            own is None or len(own["baselines"]) < len(stated.get("baselines", ()))
        )

    @property
    def same_chain_verdict(self) -> bool:
        chains = [body.get("auditChains") or {} for body in (self.signed, self.fresh)]
        return all(
            chains[0].get(key) == chains[1].get(key)
            for key in ("verdict", "brokenChains", "incomplete")
        )

    @cached_property
    def other_past(self) -> bool:
        return self.allowed.stand_in and differs_before(self.signed, self.fresh)

    @cached_property
    def other_end(self) -> bool:
        return self.allowed.stand_in and differs_after(self.signed, self.fresh)

    def is_later_record(self, found: Difference) -> bool:
        """It tells how far the exports run on after the period."""
        match found.path:
            case ("recordSpans", Row(), "lastAt") if self.other_end:
                return max(str(found.first), str(found.second)) >= str(self.signed["period"]["end"])
        return False

    def is_later_event(self, *path: str | Row) -> bool:
        """It counts the audit events, and the log has only grown since."""
        is_chains = any(path[: len(place)] == place for place in CHAIN_PLACES)
        return is_chains and self.allowed.later_events and self.same_chain_verdict

    def cannot_judge(self, found: Difference) -> str | None:
        """Why this may differ in an honest report, though nothing shows that it is right."""
        if self.allowed.corrected_by:
            return f"Its signed files are not all here, and {self.allowed.corrected_by} corrects it"
        if found.path and found.path[0] in OWN_KEYS:
            return None
        if self.lacks_previous:
            return "The earlier reports that it rests on are not all here"
        if self.other_past:
            return "These exports hold other records from before the period than the signed ones"
        if self.other_end and (
            found.is_under("recordSpans") or follows_findings(found, LATER_FINDINGS, self.signed)
        ):
            return "These exports end at another time than the signed ones"
        if self.allowed.stand_in and follows_findings(found, self._file_findings, self.signed):
            return "Some findings are about the files, and these are not the signed ones"
        if self.allowed.later_events and not self.same_chain_verdict:
            return "The audit log has later events, which change its verdict"
        return None

    @property
    def _file_findings(self) -> list[str]:
        return list(cases(self.signed, *FILE_FINDINGS) | cases(self.fresh, *FILE_FINDINGS))

    def is_packing(self, found: Difference) -> bool:
        """It tells how the records were packed into files, and these are other files."""
        return (
            any(found.is_under(*place) for place in PACKING_PLACES)
            or any(found.path[:2] == ("findings", Row(code)) for code in FILE_FINDINGS)
        ) and self.other_files

    def is_position(self, found: Difference) -> bool:
        """It tells where a record stands in a file, and these are other files."""
        match found.path:
            case (*_, Row(), "file" | "row"):
                return self.other_files
        return False

    def is_newer(self, found: Difference) -> bool:
        """Other queries wrote the report, and they may not have had this key or finding."""
        if found.first != ABSENT or not self.other_queries:
            return False
        missing = first_missing(self.signed, found.path)
        release = history().releases.get(self.signed["generator"]["version"])
        return missing is not None and (release is None or not _had(release, missing))


def _had(release: Release, missing: tuple[str | Row, ...]) -> bool:
    match missing:
        case (str(key),):
            return key in release.keys
        case ("listings", str(name)):
            return name in release.listings
        case ("findings", Row(label=code)):
            return code in release.findings
    return isinstance(missing[-1], Row)  # a list that it had, it wrote whole
