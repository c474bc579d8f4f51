import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NoReturn

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import note, say_json
from execlave_reports.cli.summary import say_next, say_summary
from execlave_reports.errors import ReportsError
from execlave_reports.report.verdict import exit_causes, report_exit


@click.command("report")
@options.sources
@click.option(
    "--out", type=options.PATH, metavar="DIR", required=True, help="A new folder for the report."
)
@options.signing
@options.scope
@options.reading
@options.checkpoint
@click.option(
    "--supersedes",
    type=options.PATH,
    metavar="REPORT",
    help="The signed report that this corrects. Needs --reason.",
)
@options.reason
@options.writing
@options.as_json
def command(
    sources: tuple[str, ...],
    out: Path,
    key: Path | None,
    signer: str | None,
    timestamp: str | None,
    draft: bool,
    formats: str,
    supersedes: Path | None,
    reason: str | None,
    certificate: Path | None,
    allow_empty: bool,
    restart_chains: str | None,
    as_json: bool,
    **selection: Any,
) -> None:
    """Write a signed report from exports.

    The report is written even if a check fails. Then the exit code is 1 for a broken audit chain
    or a missed threshold, and 3 for one that could not be fully checked.

    \b
    A draft, to look at first:
      execlave-reports report exports/ --period 2026-09 --draft --out draft

    \b
    A month that follows on from the last:
      execlave-reports report exports/ --period 2026-09 --key officer.pem \\
        --previous reports/2026-08 --trust officer.pem.pub --out reports/2026-09

    \b
    A correction:
      execlave-reports report exports/ --period 2026-09 --key officer.pem \\
        --previous reports/2026-08 --trust officer.pem.pub \\
        --supersedes reports/2026-09 --reason "Late export" \\
        --out reports/2026-09-restated
    """
    from execlave_reports.api import load
    from execlave_reports.cli.passphrase import ask_passphrase
    from execlave_reports.render.preloading import preloading
    from execlave_reports.report.request import prepare

    request = prepare(
        out,
        signing_key(key, draft),
        formats,
        ask_passphrase,
        signer=signer,
        timestamp=timestamp,
        certificate=certificate,
        supersedes=supersedes,
        reason=reason,
        trust=selection["trust"],
        allow_empty=allow_empty,
        restart_chains=restart_chains,
    )
    with preloading(request.formats):
        data = load(*sources, **selection)
        body = data.compose(request).write()
    if as_json:
        say_json(body)
    else:
        say_summary(body, out)
        say_next(body, out, key)
    end_with_verdict(body)


def signing_key(key: Path | None, draft: bool) -> Path | None:
    if key is None and not draft:
        raise ReportsError("Give --key to sign the report (`keygen` makes one), or add --draft.")
    return None if draft else key


def end_with_verdict(body: Mapping[str, Any]) -> NoReturn:
    if code := int(report_exit(body)):
        causes = " and ".join(exit_causes(body))
        note(f"\nThe report was written. The exit code is {code} because {causes}.")
    sys.exit(code)
