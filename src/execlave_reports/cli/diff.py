import sys
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from execlave_reports.assurance.reconcile import is_ours, reconcile
from execlave_reports.cli import options
from execlave_reports.cli.output import note, one_line, say, say_json, say_table
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.report.differences import changed_figures, read_side


@click.command("diff")
@click.argument("first", metavar="A", type=options.PATH)
@click.argument("second", metavar="B", type=options.PATH)
@options.as_json
def command(first: Path, second: Path, as_json: bool) -> None:
    """Show what changed between two reports, by figure and agent.

    A and B are report folders or JSON files. If one is the vendor's own confirmationCoverage JSON,
    reconcile ours against it, and exit 1 if a figure differs. No signature is checked: `verify`
    does that.

    \b
    Examples:
      execlave-reports diff reports/2026-08 reports/2026-09
      execlave-reports diff reports/2026-09 execlave-compliance-report.json
    """
    a, b = read_side(first), read_side(second)
    if is_ours(a) and is_ours(b):
        _say_changes(a, b, as_json)
    elif is_ours(a) or is_ours(b):
        sys.exit(int(_say_reconciliation(*((a, b) if is_ours(a) else (b, a)), as_json)))
    else:
        raise ReportsError("Neither side is a report of execlave-reports. Give at least one.")


def _say_changes(a: Mapping[str, Any], b: Mapping[str, Any], as_json: bool) -> None:
    changes = changed_figures(a, b)
    sides = {
        name: {key: body.get(key) for key in ("period", "asOf", "scope")}
        for name, body in (("a", a), ("b", b))
    }
    if as_json:
        say_json(
            sides | {"changes": [{"key": c.key, "a": c.first, "b": c.second} for c in changes]}
        )
        return
    for name, side in sides.items():
        say(
            one_line(f"{name.upper()}: {(side['period'] or {}).get('label')}, as of {side['asOf']}")
        )
    for key in ("scope", "settings"):
        if a.get(key) != b.get(key):
            note(f"The two reports differ in their {key}.")
    if not changes:
        say("No figure differs.")
        return
    say()
    overall_first = sorted(
        changes, key=lambda c: ("[" in c.key, "confirmationCov" not in c.key[:15])
    )
    # The key is last because one long key would push every value off the screen.
    say_table(("A", "B", "Figure"), [(c.first, c.second, c.key) for c in overall_first])


def _say_reconciliation(ours: Mapping[str, Any], vendors: Mapping[str, Any], as_json: bool) -> Exit:
    lines = reconcile(ours, vendors)
    agrees = all(line.agrees for line in lines)
    if as_json:
        say_json({"agrees": agrees, "figures": [asdict(line) for line in lines]})
    else:
        rows = [(n.key, n.ours, n.theirs, "agrees" if n.agrees else "DIFFERS") for n in lines]
        say_table(("Figure", "Ours", "Vendor's", "Result"), rows)
        say("\nReconciled." if agrees else "\nNot reconciled.")
        for line in lines:
            if line.lead:
                say(f"  {line.key}: {line.lead}")
    return Exit.OK if agrees else Exit.FAILED
