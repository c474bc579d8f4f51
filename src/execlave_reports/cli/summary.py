"""What a person needs to see once a report is written."""

import os
import shlex
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from execlave_reports.cli.output import say
from execlave_reports.render.wording import figure_text, moment, period_name

HEADLINES = (
    ("Actions", "confirmationCoverage.total", "that ran in the period"),
    ("Coverage", "confirmationCoverage.coveragePct", "have a conclusive record"),
    ("Evidenced", "confirmationCoverage.evidencedPct", "are confirmed and evidenced"),
    ("Backlog", "confirmationCoverage.backlog", "unconfirmed, with no resolution"),
    ("Contradicted", "derivedOutcomes.contradicted", "with resolutions that disagree"),
)


def say_summary(body: Mapping[str, Any], out: Path) -> None:
    figure = partial(figure_text, body)
    say(f"{period_name(body['period']['label'])}, as of {moment(body['asOf'])} UTC")
    if body["confirmationCoverage"]["total"] is None:
        say("  No action in this period. If you expected some, check --period and --as-of.")
    else:
        for label, path, meaning in HEADLINES:
            say(f"  {label:<13}{figure(path):>9}  {meaning}")
        if not any(file["kind"] == "resolutions" and file["rows"] for file in body["inputs"]):
            say("  No resolutions were supplied, so later confirmations and conflicts are unseen.")
    names = sorted(path.name + ("/" if path.is_dir() else "") for path in out.iterdir())
    say(f"\nWrote {'an unsigned draft' if body['draft'] else 'a signed report'} to {out}")
    say(f"  {', '.join(names)}")


def say_next(body: Mapping[str, Any], out: Path) -> None:
    say(f"\nOpen {best_page(out)}")
    if body["draft"]:
        say("To sign it, run this again with --key in place of --draft (`keygen` makes a key).")
    else:
        say("Send the whole folder, and your public key by another route. To check it:")
        say(f"  execlave-reports verify {quoted(out)} --trust YOUR_KEY.pub")


def best_page(out: Path) -> Path:
    pages = (out / f"report.{suffix}" for suffix in ("pdf", "html", "json"))
    return next(page for page in pages if page.exists())


def quoted(path: Path) -> str:
    """A path that can be pasted into a shell."""
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
