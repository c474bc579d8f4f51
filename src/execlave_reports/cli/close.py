import sys
from collections.abc import Mapping
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, say, say_json, say_wrapped
from execlave_reports.cli.report import end_with_verdict, signing_key
from execlave_reports.cli.summary import best_page, quoted, say_conclusion, say_next, say_summary
from execlave_reports.errors import Exit, ReportsError

if TYPE_CHECKING:
    from execlave_reports.report.folder import Composed

SHOWN = 10


@click.command("close")
@click.argument("folder", metavar="DIR", type=options.PATH)
@options.signing
@click.option("--yes", is_flag=True, help="Sign without asking, as a scheduled job must.")
@click.option("--period", metavar="MONTH", help="The first month to close, such as 2026-09.")
@click.option("--restate", metavar="MONTH", help="Correct this closed month. Needs --reason.")
@options.reason
@click.option(
    "--timezone",
    metavar="NAME",
    help="Where days begin, such as Europe/Berlin.  [default: as the last report, or UTC]",
)
@options.as_of
@options.agent
@options.environment
@options.reading
@options.trust
@options.events_from
@options.writing
@options.as_json
def command(
    folder: Path,
    key: Path | None,
    signer: str | None,
    timestamp: str | None,
    draft: bool,
    yes: bool,
    restate: str | None,
    reason: str | None,
    formats: str,
    certificate: Path | None,
    allow_empty: bool,
    restart_chains: str | None,
    as_json: bool,
    **selection: Any,
) -> None:
    """Sign the next month, in a folder from `init`.

    Reads the folder's settings, exports and last report, shows the conclusion and asks before it
    signs. The time zone, scope and --events-from stay as they were in the last report. The exit
    codes are those of `report`.

    \b
    The first month, and each one after it:
      execlave-reports close compliance --key officer.pem --period 2026-08
      execlave-reports close compliance --key officer.pem

    \b
    A correction, which keeps the old report and its as-of:
      execlave-reports close compliance --key officer.pem \\
        --restate 2026-08 --reason "Late export"
    """
    from execlave_reports.api import load
    from execlave_reports.cli.passphrase import ask_passphrase
    from execlave_reports.render.preloading import preloading
    from execlave_reports.report.request import prepare
    from execlave_reports.series.books import Books
    from execlave_reports.series.closing import check_chains_present, plan

    if restate is not None and not (reason and reason.strip()):
        raise ReportsError("--restate needs --reason, which is signed with the new report.")
    if restate is None and reason is not None:
        raise ReportsError("--reason goes with --restate, which names the month to correct.")
    books, key = Books(folder), signing_key(key, draft)
    closing = plan(books, selection, restate, draft)
    out, trust = closing.out, closing.selection["trust"]
    request = prepare(
        out,
        key,
        formats,
        ask_passphrase,
        signer=signer,
        timestamp=timestamp,
        certificate=certificate,
        supersedes=closing.supersedes,
        reason=reason,
        trust=trust,
        allow_empty=allow_empty,
        restart_chains=restart_chains,
    )
    closing.check_key(request.key)
    with preloading(request.formats):
        composed = load(books.exports, **closing.selection).compose(request)
        check_chains_present(composed)
        if not (yes or draft):
            _ask(composed.body, _changed_days(composed), out)
        body = closing.write(composed)
    if as_json:
        say_json(body)
    else:
        say_summary(body, out)
        if draft:
            say_next(body, out, key)
        else:
            say(f"\nOpen {best_page(out)}\nTo check every month:")
            say(f"  execlave-reports verify {quoted(books.reports)} --trust {quoted(trust)}")
    end_with_verdict(body)


def _changed_days(composed: "Composed") -> list[str]:
    if not any(each["code"] == "history_changed" for each in composed.body["findings"]):
        return []
    return sorted(row["detail"] for row in composed.session.rows("history_changed"))


def _ask(body: Mapping[str, Any], changed: list[str], out: Path) -> None:
    with redirect_stdout(sys.stderr):  # with the question, wherever the result goes
        say_conclusion(body)
        for detail in changed[:SHOWN]:
            say_wrapped(f"Changed since it was signed: {detail}", "  ", "  ")
        if changed[SHOWN:]:
            say(f"  These are {SHOWN} of {len(changed):,} changed days. A --draft lists them all.")
    if sys.stdin is None or not sys.stdin.isatty():
        raise ReportsError("Nothing was signed, as there is no terminal to ask. Add --yes to sign.")
    if not click.confirm(f"\nSign this into {click.format_filename(out)}?", err=True):
        note("Nothing was signed. To read the whole report first, add --draft.")
        sys.exit(Exit.BAD_INPUT)
