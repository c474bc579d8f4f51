import io
import os
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from itertools import count
from pathlib import Path
from shlex import join
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from execlave_reports.chains.wording import headline
from execlave_reports.cli import close, init, verify
from execlave_reports.cli.output import note, say
from execlave_reports.cli.summary import best_page, quoted, say_summary
from execlave_reports.cli.verify_chain import say_faults
from execlave_reports.errors import ReportsError
from execlave_reports.resources import resource

if TYPE_CHECKING:
    from execlave_reports.series.books import Books

# Each month is closed at 06:00 on the first of the next.
JULY = ("--period", "2026-07", "--as-of", "2026-08-01T06:00:00Z")
AUGUST = ("--as-of", "2026-09-01T06:00:00Z")
SEPTEMBER = ("--as-of", "2026-10-01T06:00:00Z")


@click.command("demo")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="demo-report",
    show_default=True,
    help="The folder for September's report. If it is taken, a number is added.",
)
def command(out: Path) -> None:
    """Close and verify a quarter of the sample data.

    Runs `init`, `close` and `verify` in DIR-quarter, copies September's report to DIR, and checks
    a tampered audit log. The private key is thrown away, and its public key is left as DIR.pub.

    \b
    Example:
      execlave-reports demo
    """
    from msgspec.json import decode

    from execlave_reports.atomic import staged
    from execlave_reports.report.destination import check_request
    from execlave_reports.series.books import Books

    out = _unused(out)
    check_request(out, frozenset({"json"}))
    books, formats = Books(Path(f"{out}-quarter")), _formats()
    try:
        with TemporaryDirectory() as scratch:
            _close_quarter(books, Path(scratch, "demo.key"), formats)
        with staged(out) as copy:
            shutil.copytree(books.reports / "2026-09", copy)
    except BaseException:
        shutil.rmtree(books.root, ignore_errors=True)
        raise
    shutil.copy(books.trusted / "demo.key.pub", f"{out}.pub")
    say()
    say_summary(decode((out / "report.json").read_bytes()), out)
    code = _verify_quarter(books)
    _say_tampered()
    say(f"\nOpen {best_page(out)}")
    say("\nThen change any file in the folder, and see the check fail:")
    say(f"  execlave-reports verify {quoted(out)} --trust {quoted(Path(f'{out}.pub'))}")
    say(f"\nOr start on your own exports ({books.settings} shows every setting):")
    say('  execlave-reports init compliance --name "Your organization" --key officer.pem')
    sys.exit(code)


def _close_quarter(books: "Books", key: Path, formats: str) -> None:
    def quietly(step: click.Command, shown: tuple[str, ...], *more: str) -> None:
        say(f"  execlave-reports {step.name} {quoted(books.root)} --key KEY {join(shown)}")
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            _run(step, books.root, "--key", str(key), *shown, *more)

    say("An officer sets up a folder, once, and puts the settings and exports in it:")
    quietly(init.command, ("--name", "Larkspur Outfitters"), "--no-passphrase")
    shutil.copyfile(resource("sample_data/settings.toml"), books.settings)
    shutil.copytree(resource("sample_data/exports"), books.exports, dirs_exist_ok=True)
    say("\nThen one command closes each month. One that misses a threshold is signed as it is:")
    for month, written in ((JULY, "json"), (AUGUST, "json"), (SEPTEMBER, formats)):
        quietly(close.command, month, "--yes", "--format", written)


def _verify_quarter(books: "Books") -> int:
    reports, trust = quoted(books.reports), quoted(books.trusted)
    say("\nAn auditor checks the whole quarter, with nothing but the public key:")
    say(f"  execlave-reports verify {reports} --trust {trust} --through 2026-09\n")
    return _run(verify.command, books.reports, f"--trust={books.trusted}", "--through=2026-09")


def _run(step: click.Command, folder: Path, *options: str) -> int:
    """Its exit code. Bad input is raised."""
    try:
        step.main([*options, "--", str(folder)], standalone_mode=False)
    except SystemExit as ending:
        return int(ending.code or 0)
    return 0


def _say_tampered() -> None:
    """The break is what is being shown, so it does not change the exit code."""
    from execlave_reports.api import verify_chains

    tampered = resource("sample_data/tampered")
    result = verify_chains(tampered)
    say("\nThe sample also has a copy of one audit log in which one field was changed:")
    say(f"  execlave-reports verify-chain {quoted(tampered)}")
    say(f"  {headline(result)}")
    say_faults(result)


def _unused(wanted: Path) -> Path:
    """Nothing that an earlier run left is ever replaced."""
    if wanted.name in ("", ".."):  # the key must land beside the folder, not in it
        wanted = wanted.resolve()
    names = (wanted if n == 1 else Path(f"{wanted}-{n}") for n in count(1))
    out = next(name for name in names if _is_free(name))
    if out != wanted:
        note(f"{wanted}, its key or its quarter is already there, so this report goes to {out}.")
    return out


def _is_free(out: Path) -> bool:
    is_empty = not any(out.iterdir()) if out.is_dir() else not os.path.lexists(out)
    return is_empty and not any(os.path.lexists(f"{out}{end}") for end in (".pub", "-quarter"))


def _formats() -> str:
    from execlave_reports.render.pdf import require_pdf

    try:
        require_pdf()
    except ReportsError as missing:
        note(f"Skipping the PDF. {missing}\n")
        return "html"
    return "html,pdf"
