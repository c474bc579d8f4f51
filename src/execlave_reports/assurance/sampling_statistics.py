"""Attribute sampling by the binomial distribution, as in the audit guides. Rates are in percent."""

from bisect import bisect_left
from fractions import Fraction
from math import exp, lgamma, log, log1p

from execlave_reports.errors import ReportsError

LARGEST = 100_000
SLACK = 1e-11  # so that a float's last digit does not decide an exact tie


def sample_size(confidence: float, tolerable: float, expected: float = 0) -> int:
    """The smallest sample that concludes if it holds the expected deviations, rounded up.

    All three are in percent: `sample_size(95, 5)` is 59.
    """
    check_rates(confidence, tolerable)
    if not 0 <= expected < tolerable:
        raise ReportsError(
            f"--expected must be 0 or more, and below the tolerable {tolerable:g}%, "
            f"not {expected:g}."
        )
    rate = Fraction(str(expected)) / 100
    for deviations in range(LARGEST):
        # The largest size that expects so many. Among those that do, a larger one is safer.
        last = min(int(deviations / rate), LARGEST) if rate else LARGEST
        if concludes(deviations, last, confidence, tolerable):
            return bisect_left(
                range(last), True, key=lambda n: concludes(deviations, n, confidence, tolerable)
            )
        if last == LARGEST:
            break
    raise ReportsError(
        f"That takes a sample of more than {LARGEST:,} records. "
        "The rates are in percent: raise --tolerable, or lower --expected."
    )


def check_rates(confidence: float, tolerable: float) -> None:
    if not 50 <= confidence < 100:
        raise ReportsError(
            f"--confidence is in percent, from 50 to below 100, such as 95, not {confidence:g}."
        )
    if not 0 < tolerable < 100:
        raise ReportsError(
            f"--tolerable is in percent, above 0 and below 100, such as 5, not {tolerable:g}."
        )


def concludes(deviations: int, size: int, confidence: float, tolerable: float) -> bool:
    """Whether the upper bound is at most the tolerable rate."""
    if 100 * deviations >= size * tolerable:
        return False
    return _at_most(deviations, size, tolerable / 100) <= (1 - confidence / 100) * (1 + SLACK)


def upper_bound(deviations: int, size: int, confidence: float) -> float:
    """The one-sided Clopper-Pearson bound: the lowest rate that the sample rules out."""
    low, high = 100 * deviations / size, 100.0
    while high - low > SLACK:
        middle = (low + high) / 2
        if concludes(deviations, size, confidence, middle):
            high = middle
        else:
            low = middle
    return high


def _at_most(count: int, size: int, rate: float) -> float:
    """The chance of at most `count` deviations. It is below the mean, so the terms shrink."""
    ways = lgamma(size + 1) - lgamma(count + 1) - lgamma(size - count + 1)
    total = term = exp(ways + count * log(rate) + (size - count) * log1p(-rate))
    for fewer in range(count, 0, -1):
        term *= fewer * (1 - rate) / ((size - fewer + 1) * rate)
        if total + term == total:
            break
        total += term
    return total
