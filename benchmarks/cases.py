"""What is measured. A case is a shape of data and the programs that compete on it."""

from dataclasses import dataclass

from benchmarks.shapes import AS_OF, END, LOGS, PERIOD, SHAPES, START, LogShape, Shape


@dataclass(frozen=True)
class Contender:
    """Commands are arguments to Python, with {data} for the exports and {tmp} for a new folder."""

    name: str
    command: str
    setup: str | None = None  # not timed
    result: str = "stdout"  # the file in {tmp} that holds the figures as JSON
    slow: bool = False  # runs once
    partial: bool = False  # gives only some of the baseline's figures


@dataclass(frozen=True)
class Case:
    shape: Shape | LogShape
    contenders: tuple[Contender, ...]  # the first is the baseline, and computes every figure
    unit: str = "traces"  # what the size of the shape counts


PANDAS = Contender(
    "pandas script",
    f"-m benchmarks.baselines.report_pandas {{data}} {START} {END} {AS_OF}",
    slow=True,
)
POLARS = Contender(
    "polars script (fewer figures, no checks)",
    f"-m benchmarks.baselines.report_polars {{data}} {START} {END} {AS_OF}",
    partial=True,
)
REPORT = Contender(
    "execlave-reports report",
    f"-m execlave_reports report {{data}} --period {PERIOD} --as-of {AS_OF} --format json"
    " --key {tmp}/key --out {tmp}/report",
    setup="-m execlave_reports keygen {tmp}/key --no-passphrase",
    result="report/report.json",
)

VERIFY_CHAIN = Contender(
    "execlave-reports verify-chain", "-m execlave_reports verify-chain {data} --json"
)
# By recipe.
CHAIN_BASELINES = {
    "proofledger": Contender(
        "SDK's verify_event_chain", "-m benchmarks.baselines.chain_sdk {data}", slow=True
    ),
    "agt": Contender("Python script", "-m benchmarks.baselines.chain_plain {data} agt", slow=True),
    "jcs": Contender("Python script", "-m benchmarks.baselines.chain_plain {data} jcs", slow=True),
}

CASES = {f"report-{name}": Case(shape, (PANDAS, POLARS, REPORT)) for name, shape in SHAPES.items()}
CASES |= {
    f"chain-{name}": Case(log, (CHAIN_BASELINES[log.recipe], VERIFY_CHAIN), "events")
    for name, log in LOGS.items()
}
DEFAULT = "report-typical"
