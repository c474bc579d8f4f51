"""A time means nothing if the figures are wrong, so each run is compared with the baseline's."""

from collections.abc import Iterator

from benchmarks.shapes import AnyShape, LogShape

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


def known(shape: AnyShape) -> dict:
    """What the generator vouches for, when no baseline has run."""
    if not isinstance(shape, LogShape):
        return {}
    verdict = {None: "intact", "unknown": "incomplete"}.get(shape.fault, "broken")
    return {"verdict": verdict, "events": shape.size - (shape.fault == "shuffled-gap")}


def from_rows(rows: list[dict]) -> dict:
    """The rows of `query coverage_by_agent`, laid out as in a report."""
    return {
        "agents": [
            {
                "agentId": row["agent_id"],
                "confirmationCoverage": {
                    "total": row["total"],
                    "confirmed": row["confirmed"],
                    "unevidencedSuccess": row["unevidenced_success"],
                    "backlog": row["backlog"],
                    "coveragePct": row["coverage_pct"],
                    "evidencedPct": row["evidenced_pct"],
                },
                "timeToConfirmation": {
                    "count": row["confirmations"],
                    "medianMinutesToConfirmation": row["median_minutes_to_confirmation"],
                    "p95MinutesToConfirmation": row["p95_minutes_to_confirmation"],
                },
            }
            for row in rows
        ]
    }


def _same(a: object, b: object) -> bool:
    if isinstance(a, int | float) and isinstance(b, int | float):
        return abs(a - b) <= TOLERANCE
    return a == b


def _flat(block: dict, prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in block.items():
        if key == "agents" and not prefix:
            # We also list an agent whose traces were all blocked, and the baselines do not.
            value = {a["agentId"]: a for a in value if a["confirmationCoverage"]["total"]}
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}/")
        else:
            yield f"{prefix}{key}", value
