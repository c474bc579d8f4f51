"""The exit code that a report, or a check of the chains, earns."""

from collections.abc import Collection, Mapping
from typing import Any

from execlave_reports.errors import Exit


def chain_exit(result: Mapping[str, Any], accepted: Collection[str] = ()) -> Exit:
    if result["verdict"] == "broken":
        return Exit.FAILED
    is_accepted = all(gap["reason"] in accepted for gap in result["incomplete"])
    return Exit.OK if is_accepted else Exit.UNVERIFIED


def report_exit(body: Mapping[str, Any]) -> Exit:
    if any(threshold["result"] == "missed" for threshold in body["thresholds"] or ()):
        return Exit.FAILED
    if body["auditChains"] is None:
        return Exit.OK
    return chain_exit(body["auditChains"], body["settings"]["chains"]["accept_incomplete"])
