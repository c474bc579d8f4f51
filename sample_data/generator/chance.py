"""Seeded draws. None uses log, exp or a sum of floats, whose last digit varies by platform."""

from datetime import timedelta
from random import Random


def stream(*labels: object) -> Random:
    """A stream of its own for each label, so that new data leaves the existing data alone."""
    return Random("/".join(map(str, labels)))


def new_id(rng: Random, prefix: str, digits: int = 10) -> str:
    return f"{prefix}_{rng.getrandbits(4 * digits):0{digits}x}"


def long_tail(rng: Random, median: timedelta, limit: timedelta) -> timedelta:
    """A log-logistic delay cut off at `limit`. Uncut, one in twenty exceeds 19 medians."""
    u = rng.random() * (limit / (limit + median))
    return timedelta(seconds=1 + int(median.total_seconds() * u / (1 - u)))
