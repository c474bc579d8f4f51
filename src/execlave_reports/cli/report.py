import sys
from pathlib import Path
from typing import Any

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import say_json
from execlave_reports.cli.summary import say_next, say_summary
from execlave_reports.errors import ReportsError
from execlave_reports.report.verdict import report_exit


@click.command("report")
@options.sources
@click.option("--out", type=options.PATH, metavar="DIR", required=True, help="A new folder.")
@click.option("--key", type=options.PATH, help="Your private key, from `keygen`.")
@click.option("--draft", is_flag=True, help="Write an unsigned, watermarked draft.")
@click.option("--format", "formats", metavar="LIST", default="json,html,pdf", show_default=True)
@options.scope
@options.reading
@options.checkpoint
@click.option(
    "--supersedes", type=options.PATH, metavar="OLD", help="The report that this restates."
)
@click.option("--reason", help="Why it is restated. Signed with the changed figures.")
@click.option(
    "--certificate",
    type=options.PATH,
    help="Also sign inside the PDF, with this PEM certificate for --key.",
)
@options.as_json
def command(
    sources: tuple[str, ...],
    out: Path,
    key: Path | None,
    draft: bool,
    formats: str,
    supersedes: Path | None,
    reason: str | None,
    certificate: Path | None,
    as_json: bool,
    **selection: Any,
) -> None:
    """Write a signed report from exports.

    The report is written even if a check fails. Then the exit code is 1 for a broken audit chain
    or a missed threshold, and 3 for a chain that could not be fully checked.

    \b
    Example:
      execlave-reports report exports/ --period 2026-09 --key officer.pem --out 2026-09
    """
    from execlave_reports.cli.passphrase import ask_passphrase
    from execlave_reports.report.request import prepare

    if key is None and not draft:
        raise ReportsError("Give --key to sign the report (`keygen` makes one), or add --draft.")
    more = certificate, supersedes, reason, selection["trust"]
    request = prepare(out, None if draft else key, formats, ask_passphrase, *more)
    data = options.load_dataset(sources, **selection)

    from execlave_reports.report.folder import write_folder

    body = write_folder(data.session, request, data.previous)
    if as_json:
        say_json(body)
    else:
        say_summary(body, out)
        say_next(body, out)
    sys.exit(int(report_exit(body)))
