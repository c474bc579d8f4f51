"""What else in a report moves when the cases of a finding do."""

from collections.abc import Collection

from execlave_reports.report.body import Body
from execlave_reports.report.differences import Difference, Row

LIMIT = "max_high_findings"
GRAVEST_FIRST = ("not_met", "incomplete", "met_with_findings")


def follows_findings(found: Difference, codes: Collection[str], signed: Body) -> bool:
    """Whether other cases of these codes could explain it."""
    match found.path:
        case ("findings", Row(label=code), *_):
            return code in codes
        case ("conclusion", "reasons", Row(label=label), *_):
            return bool(codes) and label.rpartition(" ")[2] in (*codes, LIMIT)
        case ("conclusion", "result"):
            return bool(codes) and found.first == _result_of_reasons(signed)
        case ("history", Row(label=period), "result") if period == signed["period"]["label"]:
            return bool(codes) and found.first == _result_of_reasons(signed)
        case ("thresholds", Row(label=label), "actual" | "result"):
            return bool(codes) and label.partition(" ")[0] == LIMIT
        case ("exceptions", Row(), "rowsCovered" | "newCases"):
            return bool(codes)
    return bool(codes) and found.path in (("listings", "findings"), ("previous", "findingsGone"))


def _result_of_reasons(signed: Body) -> str | None:
    """Each reason is compared by itself, so the result need only follow from them."""
    match signed.get("conclusion"):
        case {"reasons": list(reasons)}:
            results = [each.get("result") for each in reasons if isinstance(each, dict)]
            return next((result for result in GRAVEST_FIRST if result in results), "met")
    return None
