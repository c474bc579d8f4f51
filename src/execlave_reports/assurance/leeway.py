"""The ways in which an honest report may differ from its recomputation: one rule for each.

What a report says of its own making is the signer's word. So a rule that rests on its version can
turn a failure into "not checked", and never into a pass.
"""

from dataclasses import dataclass

from execlave_reports.assurance.changes import Release, history
from execlave_reports.assurance.input_check import FILE_FINDINGS, files
from execlave_reports.report.body import Body
from execlave_reports.report.differences import ABSENT, Difference, Row, first_missing

CHAIN_PLACES = (
    ("previous",),
    ("auditChains",),
    ("listings", "chains"),
    ("listings", "chain_breaks"),
)
PACKING_PLACES = (
    ("listings", "findings"),
    ("listings", "rejected_rows"),
    ("auditChains", "rowsOutOfOrder"),
)


@dataclass(frozen=True)
class Leeway:
    signed: Body
    fresh: Body

    @property
    def other_files(self) -> bool:
        return files(self.signed, "name", "sha256") != files(self.fresh, "name", "sha256")

    @property
    def other_queries(self) -> bool:
        return len({body["generator"]["queriesSha256"] for body in (self.signed, self.fresh)}) > 1

    @property
    def lacks_previous(self) -> bool:
        return self.signed.get("previous") is not None and self.fresh["previous"] is None

    def rests_on_previous(self, *path: str | Row) -> bool:
        """The chains cannot be checked without the report that pinned them."""
        return self.lacks_previous and any(path[: len(place)] == place for place in CHAIN_PLACES)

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


def follows_findings(found: Difference) -> bool:
    """It counts findings, and so moves with those of any code."""
    return found.is_under("listings", "findings") or found.is_under("exceptions", "rowsCovered")


def _had(release: Release, missing: tuple[str | Row, ...]) -> bool:
    match missing:
        case (str(key),):
            return key in release.keys
        case ("listings", str(name)):
            return name in release.listings
        case ("findings", Row(label=code)):
            return code in release.findings
    return isinstance(missing[-1], Row)  # a list that it had, it wrote whole
