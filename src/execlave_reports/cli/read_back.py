import os
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, one_line, say, say_json, say_table
from execlave_reports.errors import Exit, ReportsError

if TYPE_CHECKING:
    from execlave_reports.read_back.answers import Answer

SECRET = "EXECLAVE_READ_BACK_SECRET"
LISTED = ("trace_id", "traced_at", "acknowledgement_id", "effect_ref", "attempt_count", "is_aged")


@click.command("read-back")
@options.sources
@click.option("--agent", metavar="ID", required=True, help="The agent whose actions to ask about.")
@click.option("--url", required=True, help="Its read-back endpoint: https, or on this machine.")
@click.option("--out", type=options.PATH, metavar="DIR", help="Where answers are kept. Also read.")
@click.option("--include-aged", is_flag=True, help="Also ask about actions past their window.")
@click.option("--test", is_flag=True, help="Send one test request, and record nothing.")
@click.option("--dry-run", is_flag=True, help="List what would be asked, and send nothing.")
@click.option("--validator-id", metavar="ID", help="For the X-Execlave-Validator-Id header.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.01, 600),
    default=10,
    help="Seconds for each answer.",
    show_default=True,
)
@click.option(
    "--concurrency",
    type=click.IntRange(1, 64),
    default=4,
    help="Requests at a time.",
    show_default=True,
)
@options.organization
@options.environment
@options.reading
@options.as_json
def command(
    sources: tuple[str, ...],
    url: str,
    out: Path | None,
    include_aged: bool,
    test: bool,
    dry_run: bool,
    validator_id: str | None,
    timeout: float,
    concurrency: int,
    as_json: bool,
    **selection: Any,
) -> None:
    """Ask your read-back endpoint about an agent's unconfirmed actions that are due.

    Requests are signed with the secret in EXECLAVE_READ_BACK_SECRET. Answers are written as
    exports, for `report` to read with the others.

    \b
    Example:
      execlave-reports read-back exports/ --agent refund-agent \\
        --url https://billing.example.com/read-back --out exports/read-back
    """
    from execlave_reports.read_back import run
    from execlave_reports.read_back.endpoint import Endpoint
    from execlave_reports.read_back.journal import Journal, earlier_files

    secret = os.environ.get(SECRET, "")
    if not (secret or dry_run):
        raise ReportsError(f"Set {SECRET} to the secret of the agent's validator.")
    if out is None and not (test or dry_run):
        raise ReportsError("Give --out a folder for the answers.")
    endpoint = Endpoint(url, secret, validator_id, timeout)
    earlier = tuple(map(str, earlier_files(out))) if out else ()
    actions = run.askable(options.load_dataset(sources + earlier, **selection).session)
    due = run.due(actions, include_aged)
    if dry_run:
        _say_due(due, len(actions) - len(due), as_json)
    elif test or out is None:
        sys.exit(
            _say_test(endpoint.ask(run.test_action(actions, selection["agent"]), True), as_json)
        )
    else:
        journal = Journal(out)
        answers = run.ask_all(due, endpoint, journal, concurrency)
        written = [str(path) for path in journal.paths.values() if path.exists()]
        _say_answers(answers, written, len(actions) - len(due), as_json)
        sys.exit(_verdict(answers, len(due)))


def _verdict(answers: Counter[tuple[str, str | None]], due: int) -> int:
    """A scheduled job must notice a wrong secret or a dead endpoint."""
    if unasked := due - answers.total():
        note(f"Interrupted. Every answer so far is recorded. Still to ask: {unasked:,}.")
    elif {status for status, _ in answers} == {"failed"}:
        note(f"Every request failed. Check --url and {SECRET}, then try --test.")
    else:
        return int(Exit.OK)
    return int(Exit.FAILED)


def _say_due(due: list[dict[str, Any]], not_due: int, as_json: bool) -> None:
    from execlave_reports.jsontext import camel_keys

    keys = (*LISTED, "span_id") if any(action["span_id"] for action in due) else LISTED
    if as_json:
        say_json({"due": camel_keys([{key: action[key] for key in keys} for action in due])})
        return
    if due:
        say_table(keys, [[action[key] for key in keys] for action in due])
    say(f"Due: {len(due):,}. Nothing was sent.")
    if not_due:
        say(f"Not due yet, or past their window (see --include-aged): {not_due:,}.")


def _say_test(answer: "Answer", as_json: bool) -> int:
    if as_json:
        say_json({"answer": answer.status, "detail": answer.detail})
    else:
        detail = f" ({answer.detail})" if answer.detail else ""
        say(one_line(f"Test request: {answer.status}{detail}. Nothing was recorded."))
    return int(Exit.FAILED if answer.status == "failed" else Exit.OK)


def _say_answers(
    answers: Counter[tuple[str, str | None]], written: list[str], not_due: int, as_json: bool
) -> None:
    rows = sorted((status, count, reason or "") for (status, reason), count in answers.items())
    if as_json:
        counts = [{"answer": s, "count": n, "reason": reason or None} for s, n, reason in rows]
        say_json({"asked": answers.total(), "notDue": not_due, "answers": counts, "files": written})
        return
    say(f"Asked: {answers.total():,}. Not due yet, or past their window: {not_due:,}.")
    if rows:
        say_table(("", "", ""), rows, "  ")
    for path in written:
        say(one_line(f"Wrote {path}"))
