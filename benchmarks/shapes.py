"""The shapes of data to measure on. Add one with a line in SHAPES."""

from dataclasses import dataclass

PERIOD = "2026-09"
START, END = "2026-09-01T00:00:00Z", "2026-10-01T00:00:00Z"
AS_OF = "2026-10-01T06:00:00Z"


@dataclass(frozen=True)
class Shape:
    size: int = 1_000_000  # traces
    agents: int = 50
    unconfirmed: float = 0.25  # share of the traces that are recorded as effect_unconfirmed
    unresolved: float = 0.1  # share of those that get no resolution
    prompt_length: int = 100  # characters of input; the output has half as many
    files: int = 1  # for each kind


SHAPES = {
    "typical": Shape(),
    "one-agent": Shape(agents=1),
    "many-agents": Shape(agents=5000),
    "half-unresolved": Shape(unconfirmed=0.75, unresolved=2 / 3),
    "long-prompts": Shape(prompt_length=2000),
    "many-files": Shape(files=1000),
}


@dataclass(frozen=True)
class LogShape:
    recipe: str
    lengths: tuple[int, int] | None = None  # the fewest and most events of a chain; None: one chain
    size: int = 1_000_000  # events
    fault: str | None = None  # see damage.py


LOGS = {
    "runs": LogShape("proofledger", (5, 15)),
    "one": LogShape("proofledger"),
    "pairs": LogShape("proofledger", (2, 2)),
    "agt": LogShape("agt"),
    "jcs": LogShape("jcs"),
    "break": LogShape("proofledger", fault="break"),
    "unknown": LogShape("jcs", fault="unknown"),
    "shuffled-gap": LogShape("proofledger", fault="shuffled-gap"),
}


@dataclass(frozen=True)
class SpanShape:
    size: int = 1_000_000  # spans
    trace_length: int = 10  # a third of them each go one level deeper


SPANS = {"typical": SpanShape(), "deep": SpanShape(trace_length=30_000)}
AnyShape = Shape | LogShape | SpanShape
