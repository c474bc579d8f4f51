"""What is measured. A case is a shape of data and the programs that compete on it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from benchmarks.agreement import from_rows
from benchmarks.shapes import AS_OF, END, LOGS, PERIOD, SHAPES, SPANS, START, AnyShape, LogShape


@dataclass(frozen=True)
class Contender:
    """Commands are arguments to Python. {data} holds the exports, {kept} what the set-up made,
    and {tmp} is new for each run."""

    name: str
    command: str
    needs: tuple[str, ...] = ()  # set-up commands: not timed, and run once for the case
    alters: str | None = None  # a folder in {kept}, of which each run gets a copy in {tmp}
    result: str | None = None  # the file in {tmp} that holds the figures as JSON
    convert: Callable = dict  # from that JSON to the report's layout
    baseline: bool = False
    slow: bool = False  # runs once unless more are asked for, and not on large data
    own_shape: LogShape | None = None  # its data, at the case's size, if not the case's
    partial: bool = False  # gives only some of the figures
    exits: tuple[int, ...] = (0,)


@dataclass(frozen=True)
class Case:
    shape: AnyShape
    contenders: tuple[Contender, ...]  # baselines first: the first to finish checks the others


def script(name: str, command: str, **options: bool) -> Contender:
    command = f"-m benchmarks.baselines.{command}"
    return Contender(name, command, result="stdout", baseline=True, **options)


CLI = "-m execlave_reports"
SCOPE = f"--period {PERIOD} --as-of {AS_OF}"
WINDOW = f"{{data}} {START} {END} {AS_OF}"
SIGN = f"{SCOPE} --key {{kept}}/key"
TRUST = "--trust {kept}/key.pub"
WAREHOUSE = "{kept}/records.duckdb"
FIRST_TRACE = "tr_8da608a2c202e8b2"

KEY = f"{CLI} keygen {{kept}}/key --no-passphrase"
SECOND_KEY = f"{CLI} keygen {{kept}}/second --no-passphrase"
LOAD = f"{CLI} load {{data}} --into {WAREHOUSE}"
SIGNED = (KEY, f"{CLI} report {{data}} {SIGN} --out {{kept}}/report")
EARLIER = (
    f"{CLI} report {WAREHOUSE} --period {PERIOD} --as-of {END} --key {{kept}}/key"
    " --format json --out {kept}/earlier"
)
OFFICE = (
    KEY,
    f"{CLI} init {{kept}}/office --name Office --key {{kept}}/key",
    '-c "import os, sys; os.symlink(*sys.argv[1:])" {data} {kept}/office/exports/all',
)
CLOSED = (
    *SIGNED,
    '-c "import shutil, sys; shutil.copytree(*sys.argv[1:])" {kept}/report {kept}/reports/2026-09',
)
DRAW = "--population actions --confidence 95 --tolerable 5 --expected 0 --seed audit"
TESTED = (
    f"{CLI} sample {WAREHOUSE} {SCOPE} {DRAW} --out {{kept}}/sample.csv",
    '-c "import sys, polars as pl; pl.read_csv(sys.argv[1], infer_schema=False)'
    ".with_columns(result=pl.lit('pass')).write_csv(sys.argv[1])\" {kept}/sample.csv",
)

PANDAS = script("pandas", f"report_pandas {WINDOW}", slow=True)
POLARS = script("polars, no checks", f"report_polars {WINDOW}", partial=True)
POLARS_CHECKED = script("polars, equal work", f"checked_polars {WINDOW}", partial=True)
VENDOR = script("vendor's verifier", "chain_sdk {data}", slow=True)

REPORT = Contender(
    "report --format json",
    f"{CLI} report {{data}} {SIGN} --format json --out {{tmp}}/report",
    needs=(KEY,),
    result="report/report.json",
)
FROM_WAREHOUSE = replace(
    REPORT,
    name="report --format json, from a warehouse",
    command=REPORT.command.replace("{data}", WAREHOUSE),
    needs=(KEY, LOAD),
)
QUERY = Contender(
    "query coverage_by_agent",
    f"{CLI} query coverage_by_agent {{data}} {SCOPE} --json",
    result="stdout",
    convert=from_rows,
    partial=True,
)
SPANS_PLAIN = script("Python script", "spans_plain {data}", slow=True)
SPANS_REPORT = replace(
    REPORT,
    command=REPORT.command.replace("{data}", "{data}/traces.jsonl --settings {data}/settings.toml"),
)
VERIFY_CHAIN = Contender("verify-chain", f"{CLI} verify-chain {{data}} --json", result="stdout")

COMMANDS = (
    Contender("--help", f"{CLI} --help"),
    Contender("keygen", f"{CLI} keygen {{tmp}}/key --no-passphrase"),
    Contender("load", f"{CLI} load {{data}} --into {{tmp}}/records.duckdb"),
    Contender("load again", LOAD, (LOAD,)),
    Contender("report, with pages", f"{CLI} report {{data}} {SIGN} --out {{tmp}}/report", (KEY,)),
    Contender("verify", f"{CLI} verify {{kept}}/report {TRUST}", SIGNED),
    Contender("verify --source", f"{CLI} verify {{kept}}/report {TRUST} --source {{data}}", SIGNED),
    Contender("query", f"{CLI} query coverage_by_agent {{data}} {SCOPE}"),
    Contender(
        "query, from a warehouse", f"{CLI} query coverage_by_agent {WAREHOUSE} {SCOPE}", (LOAD,)
    ),
    Contender("explain", f"{CLI} explain {FIRST_TRACE} {{data}} --as-of {AS_OF}"),
    Contender(
        "sample",
        f"{CLI} sample {{data}} {SCOPE} --population actions --size 25 --seed audit"
        " --out {tmp}/sample.xlsx",
    ),
    Contender("diff", f"{CLI} diff {{kept}}/earlier {{kept}}/report", (*SIGNED, LOAD, EARLIER)),
    Contender(
        "countersign",
        f"{CLI} countersign {{tmp}}/report --key {{kept}}/second {TRUST}",
        (*SIGNED, SECOND_KEY),
        alters="report",
    ),
    Contender(
        "read-back --dry-run",
        # Aged actions too, so that the work does not depend on today's date.
        f"{CLI} read-back {{data}} --agent agent-0 --url http://127.0.0.1/read-back"
        " --dry-run --include-aged",
    ),
    Contender("init", f"{CLI} init {{tmp}}/office --name Office --key {{kept}}/key", (KEY,)),
    Contender(
        "close", f"{CLI} close {{tmp}}/office {SIGN} --yes", OFFICE, alters="office", exits=(0, 1)
    ),
    Contender("verify, a series", f"{CLI} verify {{kept}}/reports {TRUST}", CLOSED),
    Contender("pack", f"{CLI} pack {{kept}}/reports --out {{tmp}}/pack.zip", CLOSED),
    Contender("verifier", f"{CLI} verifier --out {{tmp}}/verify.html"),
    Contender(
        "sample --report",
        f"{CLI} sample {{data}} --report {{kept}}/report {DRAW} --out {{tmp}}/sample.xlsx",
        SIGNED,
    ),
    Contender(
        "evaluate",
        f"{CLI} evaluate {{kept}}/sample.csv --confidence 95 --tolerable 5",
        (LOAD, *TESTED),
    ),
    Contender("publish", f"{CLI} publish {{data}} {SCOPE} --out {{tmp}}/tables"),
    Contender(
        "load --remove",
        f"{CLI} load --remove resolutions-0000.jsonl --into {{tmp}}/held/records.duckdb",
        (
            '-c "import os, sys; os.mkdir(sys.argv[1])" {kept}/held',
            f"{CLI} load {{data}} --into {{kept}}/held/records.duckdb",
        ),
        alters="held",
    ),
    Contender("demo", f"{CLI} demo --out {{tmp}}/demo"),
    Contender(
        "er.load and query",
        '-c "import sys, execlave_reports as er;'
        f" er.load(sys.argv[1], period='{PERIOD}', as_of='{AS_OF}').query('coverage_by_agent')\""
        " {data}",
    ),
)


def chain_case(log: LogShape) -> Case:
    """The vendor's verifier reads only its own logs and stops at a fault, so for any other log it
    is timed on an intact one of as many events."""
    ours = replace(VERIFY_CHAIN, exits=(1, 3)) if log.fault else VERIFY_CHAIN
    if log.recipe == "proofledger" and not log.fault:
        return Case(log, (VENDOR, ours))
    vendor = replace(VENDOR, own_shape=LOGS["one"], result=None)
    if log.fault:
        return Case(log, (vendor, ours))
    plain = script("Python script", f"chain_plain {{data}} {log.recipe}", slow=True)
    return Case(log, (plain, vendor, ours))


CASES = {
    # First, while this process is small: a child's peak memory starts from its parent's.
    "commands": Case(SHAPES["typical"], COMMANDS),
    "warehouse": Case(SHAPES["typical"], (POLARS, FROM_WAREHOUSE)),
    "equal-work": Case(SHAPES["typical"], (POLARS_CHECKED, QUERY)),
    **{f"report-{name}": Case(shape, (PANDAS, POLARS, REPORT)) for name, shape in SHAPES.items()},
    **{f"chain-{name}": chain_case(log) for name, log in LOGS.items()},
    **{f"spans-{name}": Case(shape, (SPANS_PLAIN, SPANS_REPORT)) for name, shape in SPANS.items()},
}
DEFAULT = "report-typical"
