"""What verifying a report found: about its signature and, given the exports, its figures."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from execlave_reports.errors import Exit
from execlave_reports.signing import Verification

if TYPE_CHECKING:
    from execlave_reports.assurance.recompute import Recomputation


@dataclass(frozen=True)
class Verified:
    signature: Verification
    recomputation: "Recomputation | None" = None

    @property
    def exit(self) -> Exit:
        found = {self.signature.exit, self.recomputation.exit if self.recomputation else Exit.OK}
        return next(worst for worst in (Exit.FAILED, Exit.UNVERIFIED, Exit.OK) if worst in found)

    @property
    def ok(self) -> bool:
        return self.exit is Exit.OK

    def __bool__(self) -> bool:
        """So that `if verify_report(...)` cannot pass a report that failed."""
        return self.ok
