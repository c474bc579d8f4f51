from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json
from execlave_reports.cli.passphrase import ask_new_passphrase, ask_passphrase


@click.command("init")
@click.argument("folder", metavar="DIR", type=options.PATH)
@click.option("--name", help="Your organization's name, which heads every report.")
@click.option(
    "--key",
    type=options.PATH,
    required=True,
    help="Your private key, outside DIR. It is made if there is none.",
)
@click.option("--no-passphrase", is_flag=True, help="Do not encrypt a new private key.")
@options.as_json
def command(folder: Path, name: str | None, key: Path, no_passphrase: bool, as_json: bool) -> None:
    """Set up a folder in which to close each month.

    Makes settings.toml, exports/, reports/ and trusted/, which gets your public key. It overwrites
    nothing, so run it again to add a new key.

    \b
    Example:
      execlave-reports init compliance --name "Larkspur Outfitters" --key officer.pem
    """
    from execlave_reports.cli.summary import quoted
    from execlave_reports.series.books import Books, set_up

    books = Books(folder)
    ask_new = (lambda: None) if no_passphrase else ask_new_passphrase
    done = set_up(books, name, key, ask_passphrase, ask_new)
    shown = click.format_filename
    if as_json:
        say_json(
            {
                "folder": shown(folder),
                "privateKey": shown(key),
                "publicKey": shown(done.public_key),
                "fingerprint": done.fingerprint,
                "made": list(map(shown, done.made)),
                "kept": list(map(shown, done.kept)),
            }
        )
        return
    about = {
        key: "your private key: keep it secret",
        books.settings: "your name and thresholds: read it first",
        books.exports: "put each month's exports here, and leave the older ones",
        books.reports: "the signed months",
        books.trusted: "the public keys: give them to your auditor, apart from the reports",
        done.public_key: f"fingerprint {done.fingerprint}",
    }
    for path, meaning in about.items():
        say(f"{'Made' if path in done.made else 'Kept'} {shown(path)} ({meaning})")
    first = "" if any(books.reports.iterdir()) else " --period YYYY-MM"
    say("\nWhen a month has ended and its exports are there:")
    say(f"  execlave-reports close {quoted(folder)} --key {quoted(key)}{first}")
