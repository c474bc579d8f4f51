"""Prints what recomputing a report found."""

from typing import TYPE_CHECKING

from execlave_reports.cli.output import one_line, say
from execlave_reports.errors import Exit

if TYPE_CHECKING:
    from execlave_reports.assurance.recompute import Recomputation

SHOWN = 50
VERDICTS = {
    Exit.OK: "Recomputed: the exports give every signed figure and listing.",
    Exit.FAILED: "FAILED: the exports do not give what this report says.",
    Exit.UNVERIFIED: "NOT FULLY RECOMPUTED: what could be checked agrees.",
}
WAREHOUSE_VERDICTS = {
    Exit.FAILED: "FAILED: the warehouse does not give what this report says.",
    Exit.UNVERIFIED: "NOT FULLY RECOMPUTED: what could be checked agrees with the warehouse.",
}


def say_recomputation(result: "Recomputation") -> None:
    say((WAREHOUSE_VERDICTS if result.from_warehouse else VERDICTS)[result.exit])
    for found in result.differences[:SHOWN]:
        say(one_line(f"  - {found.key}: signed {found.first}, recomputed {found.second}"))
    if len(result.differences) > SHOWN:
        say(f"  These are the first {SHOWN} of {len(result.differences):,}. --json lists them all.")
    for state, names in result.inputs.items():
        if names:
            more = f" and {len(names) - SHOWN:,} more" if len(names) > SHOWN else ""
            say(one_line(f"  {state.capitalize()} inputs: {', '.join(names[:SHOWN])}{more}"))
    for line in (*result.unchecked, *result.notes):
        say(one_line(f"  {line}"))


def recomputation_summary(result: "Recomputation | None") -> dict[str, object]:
    if result is None:
        return {}
    return {
        "differences": [
            {"key": found.key, "signed": found.first, "recomputed": found.second}
            for found in result.differences
        ],
        "inputs": result.inputs,
        "unchecked": result.unchecked,
        "notes": result.notes,
    }
