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
    return Exit.FAILED if _misses_threshold(body) else _chains_exit(body)


def exit_causes(body: Mapping[str, Any]) -> list[str]:
    """Why a report's exit code is not 0."""
    causes = {
        "a threshold is missed": _misses_threshold(body),
        "an audit chain is broken": _chains_exit(body) is Exit.FAILED,
        "an audit chain could not be fully checked": _chains_exit(body) is Exit.UNVERIFIED,
    }
    return [cause for cause, applies in causes.items() if applies]


def _misses_threshold(body: Mapping[str, Any]) -> bool:
    return any(threshold["result"] == "missed" for threshold in body["thresholds"] or ())


def _chains_exit(body: Mapping[str, Any]) -> Exit:
    if body["auditChains"] is None:
        return Exit.OK
    return chain_exit(body["auditChains"], body["settings"]["chains"]["accept_incomplete"])
