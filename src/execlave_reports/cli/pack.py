import sys
from pathlib import Path

import click

from execlave_reports.cli import options
from execlave_reports.cli.output import one_line, say, say_json
from execlave_reports.errors import Exit


@click.command("pack")
@click.argument("folder", metavar="REPORTS", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="The zip file to write.")
@options.as_json
def command(folder: Path, out: Path, as_json: bool) -> None:
    """Put signed reports and a verifier in one zip file, for an auditor.

    Takes a folder of reports, or one report. Exports, drafts and other files are left out. If a
    report has changed since it was signed, it exits 1 and writes nothing.

    \b
    Example:
      execlave-reports pack reports/ --out 2026.zip
    """
    from execlave_reports.cli.summary import quoted
    from execlave_reports.series.pack import write_pack

    done, shown = write_pack(folder, out), click.format_filename(out)
    if as_json:
        lists = {"reports": done.reports, "leftOut": done.left_out, "problems": done.problems}
        say_json({"pack": None if done.problems else shown} | lists)
    elif done.problems:
        say("FAILED: nothing was packed, as a report is not as it was signed.")
        for problem in done.problems:
            say(one_line(f"  - {problem}"))
    else:
        say(one_line(f"Wrote {shown}, with a verifier, a read-me and: {', '.join(done.reports)}"))
        if done.left_out:
            say(one_line(f"Left out, as not signed reports: {', '.join(done.left_out)}"))
        say("\nSend the public keys by another route. To see what the auditor will see:")
        say(f"  execlave-reports verify {quoted(out)} --trust KEYS")
    sys.exit(int(Exit.FAILED if done.problems else Exit.OK))
