import sys
from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json
from execlave_reports.cli.verify import say_verification, summary
from execlave_reports.errors import Exit, ReportsError


@click.command("countersign")
@click.argument("report_dir", type=options.PATH)
@click.option("--key", type=options.PATH, required=True, help="The approver's private key.")
@options.who_and_when
@options.trust
@options.as_json
def command(
    report_dir: Path,
    key: Path,
    signer: str | None,
    timestamp: str | None,
    trust: Path | None,
    as_json: bool,
) -> None:
    """Verify a report, then add your signature to it.

    Needs --trust, with the first signer's public key.

    \b
    Example:
      execlave-reports countersign reports/2026-09 --key approver.pem \\
        --signer "Name, role" --trust officer.pem.pub
    """
    from execlave_reports.cli.passphrase import ask_passphrase
    from execlave_reports.signing import Signing, fingerprint, load_private_key
    from execlave_reports.signing.countersign import countersign
    from execlave_reports.signing.extras import authority_at

    if trust is None:
        raise ReportsError(
            "Give --trust the first signer's public key, so that you can verify first."
        )
    authority = authority_at(timestamp)
    signing = Signing(signer, authority.stamp if authority else None)
    approver = load_private_key(key, ask_passphrase)
    result = countersign(report_dir, approver, trust, signing)
    added = fingerprint(approver) if result.exit is Exit.OK else None
    if as_json:
        say_json(summary(result) | {"countersignedBy": added})
    else:
        say_verification(result)
        say(f"\nCountersigned by {added}" if added else "\nNothing was signed.")
    sys.exit(int(result.exit))
