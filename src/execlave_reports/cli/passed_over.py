"""Names the files, sheets and lists that were not read."""

from collections.abc import Mapping, Sequence
from typing import Any

from execlave_reports.cli.output import say, say_wrapped

SHOWN = 10


def say_passed_over(passed: Sequence[Mapping[str, Any]], full_list: str) -> None:
    """Those with rows come first. `full_list` says where the rest can be seen."""
    for file in sorted(passed, key=lambda file: not file["holdsRows"])[:SHOWN]:
        part = "" if file["part"] is None else f" ({file['part']})"
        rows = ", with rows" if file["holdsRows"] else ""
        say_wrapped(f"Passed over{rows}: {file['name']}{part}: {file['reason']}", "  ", "  ")
    if len(passed) > SHOWN:
        say(f"  These are {SHOWN} of {len(passed):,} passed over. {full_list} lists them all.")
