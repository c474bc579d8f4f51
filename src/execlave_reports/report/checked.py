"""What a check of a report came to."""

from dataclasses import dataclass, field

from execlave_reports.report.differences import Difference


@dataclass(frozen=True)
class Checked:
    """In a difference, the signed value is first and the recomputed second."""

    differences: list[Difference] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Checked") -> None:
        self.differences.extend(other.differences)
        self.unchecked.extend(other.unchecked)
        self.notes.extend(other.notes)
