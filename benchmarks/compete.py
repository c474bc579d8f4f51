"""Runs the contenders of one case, and checks their figures."""

import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from benchmarks.agreement import differences, known
from benchmarks.cache import exports
from benchmarks.cases import Case, Contender
from benchmarks.measure import Bench, RunError

# The slow baselines need minutes beyond this, or many times the data's size in memory.
SLOW_LIMIT_BYTES = 1_500_000_000


@dataclass
class Result:
    contender: Contender
    times: list[float] = field(default_factory=list)
    peak_bytes: int = 0
    checked_against: str | None = None
    skipped: str | None = None
    failure: str | None = None

    @property
    def seconds(self) -> float | None:
        return None if self.skipped or self.failure else median(self.times)


def bytes_in(data: Path) -> int:
    return sum(path.stat().st_size for path in data.iterdir())


def compete(
    case: Case, data: Path, rounds: int, memory: int | None = None, slow_rounds: int = 1
) -> list[Result]:
    """Interleaves the runs, so that a busy spell on the machine slows everyone alike."""
    results = [Result(contender) for contender in case.contenders]
    for result in results:
        if result.contender.slow and not slow_rounds:
            result.skipped = "--no-baselines"
        elif result.contender.slow and bytes_in(data) > SLOW_LIMIT_BYTES:
            result.skipped = f"too slow or large above {SLOW_LIMIT_BYTES / 1e9} GB of data"

    reference: tuple[Contender, dict] | None = None
    with tempfile.TemporaryDirectory() as kept:
        bench = Bench(data, Path(kept), memory)
        for result in results * rounds:
            contender = result.contender
            is_done = contender.slow and len(result.times) >= slow_rounds
            if result.skipped or result.failure or is_done:
                continue
            shape = contender.own_shape and replace(contender.own_shape, size=case.shape.size)
            own = exports(shape, data.parent) if shape else data
            try:
                seconds, peak, figures = replace(bench, data=own).measure(contender)
            except RunError as error:
                result.failure = str(error)
                continue
            result.times.append(seconds)
            result.peak_bytes = max(result.peak_bytes, peak)
            if figures is not None:
                if contender.baseline and not reference:
                    reference = contender, figures
                _check(result, figures, reference, known(case.shape))
    return results


def _check(
    result: Result, figures: dict, reference: tuple[Contender, dict] | None, counts: dict
) -> None:
    if reference and reference[0] is not result.contender:
        baseline, expected = reference
        partial = result.contender.partial and not baseline.partial
        result.checked_against = baseline.name
    elif counts:
        expected, partial, result.checked_against = counts, False, "the generator's counts"
    else:
        return
    if wrong := differences(expected, figures, partial=partial):
        result.failure = f"it disagrees with {result.checked_against}: {'; '.join(wrong[:10])}"
