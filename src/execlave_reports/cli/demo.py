import os
import sys
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from execlave_reports.chains.wording import headline
from execlave_reports.cli.output import note, say
from execlave_reports.cli.summary import best_page, quoted, say_summary
from execlave_reports.cli.verify import say_verification
from execlave_reports.cli.verify_chain import say_faults
from execlave_reports.errors import ReportsError
from execlave_reports.resources import resource

PERIOD, AS_OF = "2026-09", "2026-10-01T06:00:00Z"


@click.command("demo")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    default="demo-report",
    show_default=True,
    help="The report folder. If it is taken, a number is added.",
)
def command(out: Path) -> None:
    """Sign and verify a report on the sample data.

    It also checks a tampered audit log. The private key is thrown away, and its public key is
    left beside the folder, as DIR.pub.

    \b
    Example:
      execlave-reports demo
    """
    from execlave_reports.api import load
    from execlave_reports.signing import generate_key, load_private_key, verify_folder
    from execlave_reports.signing.keys import create_files, public_path, public_pem

    out, exports = _unused(out), resource("sample_data/exports")
    with TemporaryDirectory() as scratch:
        generate_key(Path(scratch, "demo.key"), None)
        key = load_private_key(Path(scratch, "demo.key"), lambda: "")
    settings = resource("sample_data/settings.toml")
    data = load(exports, period=PERIOD, as_of=AS_OF, settings=settings)
    body = data.write_report(out, key, _formats())
    trust = public_path(out)
    create_files((trust, public_pem(key), 0o644))
    say_summary(body, out)
    say()
    result = verify_folder(out, trust)
    say_verification(result)
    _say_tampered()
    say(f"\nOpen {best_page(out)}")
    say("\nThen change any file in the folder, and see the check fail:")
    say(f"  execlave-reports verify {quoted(out)} --trust {quoted(trust)}")
    say(f"\nOr report on your own exports (the sample's are in {exports}):")
    say("  execlave-reports keygen officer.pem")
    say(f"  execlave-reports report EXPORTS --period {PERIOD} --key officer.pem --out my-report")
    say(f"For thresholds and currency rates, give --settings a copy of {settings}")
    sys.exit(int(result.exit))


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
    """Neither an earlier report nor its public key is ever replaced."""
    if wanted.name in ("", ".."):  # the key must land beside the folder, not in it
        wanted = wanted.resolve()
    names = (wanted if n == 1 else Path(f"{wanted}-{n}") for n in count(1))
    out = next(name for name in names if _is_free(name))
    if out != wanted:
        note(f"{wanted} or its key is already there, so this report goes to {out}.")
    return out


def _is_free(out: Path) -> bool:
    is_empty = not any(out.iterdir()) if out.is_dir() else not os.path.lexists(out)
    return is_empty and not os.path.lexists(f"{out}.pub")


def _formats() -> tuple[str, ...]:
    from execlave_reports.render.pdf import require_pdf

    try:
        require_pdf()
    except ReportsError as missing:
        note(f"Skipping the PDF. {missing}\n")
        return ("json", "html")
    return ("json", "html", "pdf")
