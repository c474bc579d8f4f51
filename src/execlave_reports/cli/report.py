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
@options.as_json
def command(
    sources: tuple[str, ...],
    out: Path,
    key: Path | None,
    draft: bool,
    formats: str,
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
    from execlave_reports.report.destination import check_request
    from execlave_reports.signing import load_private_key

    if key is None and not draft:
        raise ReportsError("Give --key to sign the report (`keygen` makes one), or add --draft.")
    wanted = {"json", *formats.lower().replace(",", " ").split()}
    check_request(out, wanted)
    signer = None if draft or key is None else load_private_key(key, ask_passphrase)
    body = options.load_dataset(sources, **selection).write_report(out, signer, wanted)
    if as_json:
        say_json(body)
    else:
        say_summary(body, out)
        say_next(body, out)
    sys.exit(int(report_exit(body)))
