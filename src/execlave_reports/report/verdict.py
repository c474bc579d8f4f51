"""The exit code that a report, or a check of the chains, earns."""

from collections.abc import Mapping
from typing import Any

from execlave_reports.errors import Exit

EXITS = {
    "not_met": Exit.FAILED,
    "broken": Exit.FAILED,
    "incomplete": Exit.UNVERIFIED,
}
CAUSES = {
    "chain_broken": "an audit chain is broken",
    "history_changed": "records of a signed period have changed",
    "threshold_missed": "a threshold is missed",
    "records_unplaced": "some records could be of any organization",
    "chain_incomplete": "an audit chain could not be fully checked",
    "threshold_no_data": "a threshold has no data, and so is not met",
}


def chain_exit(result: Mapping[str, Any]) -> Exit:
    return EXITS.get(result["verdict"], Exit.OK)


def report_exit(body: Mapping[str, Any]) -> Exit:
    return EXITS.get(body["conclusion"]["result"], Exit.OK)


def exit_causes(body: Mapping[str, Any]) -> list[str]:
    """Why a report's exit code is not 0."""
    codes = dict.fromkeys(reason["code"] for reason in body["conclusion"]["reasons"])
    return [CAUSES[code] for code in codes if code in CAUSES]
