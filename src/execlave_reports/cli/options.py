"""Options that mean the same on every command."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from execlave_reports.cli.output import note, one_line

if TYPE_CHECKING:
    from execlave_reports.dataset import Dataset
    from execlave_reports.ingest.ledger import Entry

Command = TypeVar("Command", bound=Callable[..., None])
PATH = click.Path(path_type=Path)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
reading = together(
    click.option(
        "--settings",
        type=PATH,
        help="A TOML file of thresholds, column names and more. `demo` points to an example.",
    ),
    click.option(
        "--accept-rejects",
        is_flag=True,
        help="Leave out bad rows and conflicts, and count them, instead of stopping.",
    ),
)
agent = click.option("--agent", metavar="ID", help="Only this agent.")
environment = click.option("--environment", metavar="NAME", help="Only this environment.")
organization = click.option(
    "--organization", metavar="ID", help="The organization, if there are several."
)
as_of = together(
    click.option(
        "--as-of",
        metavar="TIME",
        help="Count only what was known then, such as 2026-10-01T06:00:00Z.  [default: now]",
    ),
    organization,
)
scope = together(
    click.option(
        "--period",
        metavar="PERIOD",
        help="2026-09, 2026-Q3, 2026, 2026-04..2026-09 or 2026-09-01..2026-09-15.  "
        "[default: last month]",
    ),
    click.option(
        "--timezone",
        metavar="NAME",
        default="UTC",
        show_default=True,
        help="Where days begin, such as Europe/Berlin.",
    ),
    as_of,
    agent,
    environment,
)
trust = click.option(
    "--trust",
    type=PATH,
    help="A public key, or a folder of them, that you got apart from the report.",
)
previous = click.option(
    "--previous",
    type=PATH,
    metavar="REPORT",
    help="The last signed report, whose audit chains these must extend. Needs --trust.",
)
events_from = click.option(
    "--events-from", metavar="DATE", help="Chains last active before this date may be absent."
)
checkpoint = together(previous, trust, events_from)
who_and_when = together(
    click.option("--signer", metavar="NAME", help='Your "Name, role", which is signed too.'),
    click.option(
        "--timestamp", metavar="URL", help="Have this RFC 3161 authority vouch for the time."
    ),
)
signing = together(
    click.option("--key", type=PATH, help="Your private key, from `keygen`."),
    who_and_when,
    click.option("--draft", is_flag=True, help="Write an unsigned, watermarked draft."),
)
reason = click.option("--reason", help="Why it is restated. Signed with the changed figures.")
writing = together(
    click.option(
        "--format",
        "formats",
        metavar="LIST",
        default="json,html,pdf",
        show_default=True,
        help="Any of json, html and pdf, with commas. The JSON and listings are always written.",
    ),
    click.option(
        "--certificate",
        type=PATH,
        help="Also sign inside the PDF, with this PEM certificate for --key.",
    ),
    click.option("--allow-empty", is_flag=True, help="Report on a period that has no record."),
    click.option(
        "--restart-chains",
        metavar="REASON",
        help="Drop the pins of chains whose break no export can mend. The reason is signed.",
    ),
)


def load_dataset(given: tuple[str, ...], **options: Any) -> "Dataset":
    from execlave_reports.api import load

    data = load(*given, **options)
    note_passed_over(data.loaded.passed_over)
    return data


def note_scope(data: "Dataset", period: str | None) -> None:
    scope = data.session.scope
    default = "" if period else " (last month, as no --period was given)"
    note(f"Period {scope.period.label}{default}, as of {scope.as_of:%Y-%m-%d %H:%M:%S} UTC")


def note_passed_over(entries: "Sequence[Entry]") -> None:
    for entry in entries:
        note(one_line(f"Passed over ({entry.reason}): {entry.shown}"))
