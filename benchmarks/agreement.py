"""A time means nothing if the figures are wrong, so each run is compared with the baseline's."""

from collections.abc import Iterator

# The baselines do not round, and the report rounds to one place.
TOLERANCE = 0.05 + 1e-9


def differences(baseline: dict, other: dict, *, partial: bool) -> list[str]:
    """A partial contender answers for the figures it gives; any other for all the baseline's."""
    expected, found = dict(_flat(baseline)), dict(_flat(other))
    names = set(found if partial else expected)
    # Whatever the figures, both must have seen the same agents.
    names |= {name for name in expected | found if name.endswith("/agentId")}
    return [
        f"{name}: {found.get(name, 'missing')}, baseline {expected.get(name, 'missing')}"
        for name in sorted(names)
        if not (name in expected and name in found and _same(expected[name], found[name]))
    ]


def _same(a: object, b: object) -> bool:
    if isinstance(a, int | float) and isinstance(b, int | float):
        return abs(a - b) <= TOLERANCE
    return a == b


def _flat(block: dict, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in block.items():
        if key == "agents" and not prefix:
            value = {agent["agentId"]: agent for agent in value}
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}/")
        else:
            yield f"{prefix}{key}", value
