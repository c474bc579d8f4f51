import hashlib
from pathlib import Path

import click

from execlave_reports.atomic import staged
from execlave_reports.cli import options
from execlave_reports.cli.output import say, say_json
from execlave_reports.errors import ReportsError


@click.command("verifier")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    default="verify.html",
    show_default=True,
    help="The page to write.",
)
@options.as_json
def command(out: Path, as_json: bool) -> None:
    """Write a page that verifies reports in a browser.

    It is one file, needs no install and makes no request. The auditor opens it, and gives it a
    report, a folder of reports or a pack, and the keys to trust.

    \b
    Example:
      execlave-reports verifier --out verify.html
    """
    from execlave_reports.render.verifier import verifier_html
    from execlave_reports.signing.statement import ENVELOPE

    if out.suffix.lower() not in (".html", ".htm"):
        raise ReportsError(f"--out {out} must end in .html, or a browser will not open it.")
    if any((folder / ENVELOPE).exists() for folder in out.resolve().parents):
        raise ReportsError(
            f"--out {out} is in a signed report, which would then fail. Move it out."
        )
    page = verifier_html().encode()
    with staged(out) as built:
        built.write_bytes(page)
    path, digest = click.format_filename(out), hashlib.sha256(page).hexdigest()
    if as_json:
        say_json({"verifier": path, "sha256": digest})
        return
    say(f"Verifier: {path} (give it to your auditor, separately from any report)")
    say(f"SHA-256:  {digest}")
