"""Whether exports that stand in for the signed ones hold other records outside the period."""

from collections.abc import Iterator

from execlave_reports.report.body import Body

# These are about the days that earlier reports signed.
EARLIER_FINDINGS = ("history_changed", "late_records")
# These look at the records between the period's end and as-of too.
LATER_FINDINGS = ("gap_in_data", "evidence_reused")


def differs_before(signed: Body, fresh: Body) -> bool:
    start = signed["period"]["start"]
    return (
        any(min(times) < start for times in _other_times(signed, fresh, "firstAt"))
        or signed.get("priorPeriod") != fresh["priorPeriod"]
        or cases(signed, *EARLIER_FINDINGS) != cases(fresh, *EARLIER_FINDINGS)
    )


def differs_after(signed: Body, fresh: Body) -> bool:
    end = signed["period"]["end"]
    return any(max(times) >= end for times in _other_times(signed, fresh, "lastAt"))


def cases(body: Body, *codes: str) -> dict[str, object]:
    return {each["code"]: each.get("count") for each in body["findings"] if each["code"] in codes}


def _other_times(signed: Body, fresh: Body, key: str) -> Iterator[list[str]]:
    """For each kind whose times differ, those that it has."""
    sides = [
        {each["kind"]: str(each.get(key)) for each in body.get("recordSpans") or ()}
        for body in (signed, fresh)
    ]
    for kind in sides[0] | sides[1]:
        if sides[0].get(kind) != sides[1].get(kind):
            yield [side[kind] for side in sides if kind in side]
