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
    found = _causes(body).values()
    return next((worst for worst in (Exit.FAILED, Exit.UNVERIFIED) if worst in found), Exit.OK)


def exit_causes(body: Mapping[str, Any]) -> list[str]:
    """Why a report's exit code is not 0."""
    return list(_causes(body))


def _causes(body: Mapping[str, Any]) -> dict[str, Exit]:
    results = {threshold["result"] for threshold in body["thresholds"] or ()}
    chains = _chains_exit(body)
    causes = (
        ("a threshold is missed", Exit.FAILED, "missed" in results),
        ("an audit chain is broken", Exit.FAILED, chains is Exit.FAILED),
        ("a threshold has no data, and so is not met", Exit.UNVERIFIED, "no_data" in results),
        ("an audit chain could not be fully checked", Exit.UNVERIFIED, chains is Exit.UNVERIFIED),
        ("some records could be of any organization", Exit.UNVERIFIED, bool(body.get("unplaced"))),
    )
    return {cause: code for cause, code, applies in causes if applies}


def _chains_exit(body: Mapping[str, Any]) -> Exit:
    if body["auditChains"] is None:
        return Exit.OK
    return chain_exit(body["auditChains"], body["settings"]["chains"]["accept_incomplete"])
