"""What is measured. A case is a shape of data and the programs that compete on it."""

from dataclasses import dataclass

from benchmarks.shapes import AS_OF, END, PERIOD, SHAPES, START, Shape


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
    shape: Shape
    contenders: tuple[Contender, ...]  # the first is the baseline, and computes every figure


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

CASES = {f"report-{name}": Case(shape, (PANDAS, POLARS, REPORT)) for name, shape in SHAPES.items()}
DEFAULT = "report-typical"
