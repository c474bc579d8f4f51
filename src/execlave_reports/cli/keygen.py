from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json
from execlave_reports.cli.passphrase import ask_new_passphrase


@click.command("keygen")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--no-passphrase", is_flag=True, help="Do not encrypt the private key.")
@options.as_json
def command(path: Path, no_passphrase: bool, as_json: bool) -> None:
    """Make a key for signing reports.

    Writes the private key to PATH and the public key to PATH.pub, and never overwrites either.
    The private key is encrypted with a passphrase from EXECLAVE_REPORTS_PASSPHRASE or a prompt.

    \b
    Example:
      execlave-reports keygen officer.pem
    """
    from execlave_reports.signing.keys import generate_key, public_path, require_unused

    require_unused(path)  # before anyone types a passphrase twice
    fingerprint = generate_key(path, None if no_passphrase else ask_new_passphrase())
    private, public = click.format_filename(path), click.format_filename(public_path(path))
    if as_json:
        say_json(
            {
                "privateKey": private,
                "publicKey": public,
                "fingerprint": fingerprint,
                "encrypted": not no_passphrase,
            }
        )
        return
    say(f"Private key: {private} ({'not ' if no_passphrase else ''}encrypted; keep it secret)")
    say(f"Public key:  {public} (give it to your auditor, separately from any report)")
    say(f"Fingerprint: {fingerprint}")
