import sys
from collections.abc import Mapping
from typing import Any

import click

from execlave_reports import __version__
from execlave_reports.chains import wording
from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json, say_table, say_wrapped
from execlave_reports.cli.passed_over import say_passed_over
from execlave_reports.report.verdict import chain_exit

SHOWN = 20


@click.command("verify-chain")
@options.sources
@options.checkpoint
@click.option(
    "--recipe",
    metavar="NAME",
    help="Hold every event to this recipe, such as jcs or one in --settings.",
)
@options.reading
@options.as_json
def command(sources: tuple[str, ...], as_json: bool, **choices: Any) -> None:
    """Check audit chains, and say where and why one broke.

    Exits 0 if every chain is intact, 1 if one is broken, and 3 if something could not be checked.

    \b
    Examples:
      execlave-reports verify-chain .proofledger/events.jsonl
      execlave-reports verify-chain exports/ --previous reports/2026-08 \\
        --trust officer.pem.pub
    """
    from execlave_reports.api import verify_chains

    result = verify_chains(*sources, **choices)
    if as_json:
        say_json(result)
    else:
        say_result(result, has_previous=choices["previous"] is not None)
    sys.exit(int(chain_exit(result)))


def say_result(result: Mapping[str, Any], has_previous: bool) -> None:
    say(wording.headline(result))
    say_faults(result)
    say_passed_over(result["passedOver"], "--json")
    say()
    say_table(("", ""), _workpaper(result, has_previous))
    say()
    say_wrapped(wording.LIMIT)
    if not has_previous:
        say_wrapped(wording.BARE_CHAIN)


def say_faults(result: Mapping[str, Any]) -> None:
    """Why the verdict is not "intact"."""
    _say_breaks(result["breaks"])
    for gap in result["incomplete"]:
        chains = f" Chains: {gap['chains']:,}." if gap["chains"] else ""
        say(f"  Not checked ({gap['reason']}): {wording.GAPS[gap['reason']]}.{chains}")


def _say_breaks(breaks: list[dict[str, Any]]) -> None:
    for found in breaks[:SHOWN]:
        where = f"Chain {found['chain']}"
        if found["position"] is not None:
            where += f", event {found['position']} ({found['eventId']}), "
            where += f"{found['file']} row {found['row']}"
        elif found["eventId"] is not None:
            where += f", event {found['eventId']}, not yet seen mended"
        known = " Already stated by the previous report." if found["known"] else ""
        cause = f"{found['reason']}: {wording.BREAKS[found['reason']]}"
        say_wrapped(f"{where}: {cause}.{known}", "  ", "  ")
    if len(breaks) > SHOWN:
        say(f"  These are the first {SHOWN} of {len(breaks):,} breaks. --json lists them all.")
    if any(found["reason"] == "content_changed" for found in breaks):
        say_wrapped(wording.RESAVED, "  ")


def _workpaper(result: Mapping[str, Any], has_previous: bool) -> list[tuple[str, str]]:
    lines = [
        ("Events", f"{result['events']:,}"),
        ("Chains", f"{result['chains']:,} ({result['brokenChains']:,} broken)"),
    ]
    for recipe in result["recipes"]:
        exposed = ", ".join(recipe["unprotected"] or ())
        lines.append(
            (
                "Recipe",
                f"{recipe['name']}, for {recipe['events']:,} events"
                + (f"; it does not protect {exposed}" if exposed else ""),
            )
        )
    if result["unclosedRuns"]:
        lines.append(("Open runs", f"{result['unclosedRuns']:,} with no closing event"))
    if result["rowsOutOfOrder"]:
        lines.append(("Order", f"{result['rowsOutOfOrder']:,} rows out of link order (no break)"))
    if has_previous:
        pins = f"{result['pinsChecked']:,} from the previous report"
        lines.append(("Pins", f"{pins}, {result['pinsDropped']:,} of them retired runs"))
    lines += [("File", f"{f['name']}  SHA-256 {f['sha256']}") for f in result["inputs"][:SHOWN]]
    if len(result["inputs"]) > SHOWN:
        lines.append(("Files", f"{len(result['inputs']):,} in all. --json lists them."))
    return [*lines, ("Checked by", f"execlave-reports {__version__}")]
