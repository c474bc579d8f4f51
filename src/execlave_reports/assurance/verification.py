"""What verifying a report found: about its signature and, given the exports, its figures."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from execlave_reports.errors import Exit

if TYPE_CHECKING:
    from execlave_reports.assurance.recompute import Recomputation
    from execlave_reports.signing import Verification


STATUSES = {Exit.OK: "verified", Exit.FAILED: "failed", Exit.UNVERIFIED: "unverified"}


def worst(*found: Exit) -> Exit:
    return next((code for code in (Exit.FAILED, Exit.UNVERIFIED) if code in found), Exit.OK)


@dataclass(frozen=True)
class Verified:
    signature: "Verification"
    recomputation: "Recomputation | None" = None

    @property
    def exit(self) -> Exit:
        again = self.recomputation
        return worst(self.signature.exit, again.exit if again else Exit.OK)

    @property
    def ok(self) -> bool:
        return self.exit is Exit.OK

    def __bool__(self) -> bool:
        """So that `if verify_report(...)` cannot pass a report that failed."""
        return self.ok
