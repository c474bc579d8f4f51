"""Which pins a report is held to, when it restates another or restarts the chains."""

import csv
import io
from collections.abc import Callable
from typing import Any

from execlave_reports.chains.checkpoint import Checkpoint, PinChanges
from execlave_reports.chains.tables import chain_of
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.report.request import Request

Body = dict[str, Any]


def pin_changes(
    session: Session, request: Request, held_to: Callable[[Checkpoint], Session]
) -> PinChanges:
    """`session` holds the previous report's pins as signed, and `held_to` those of another."""
    restated, restart = request.restatement, request.restart_chains
    if restated and restart is not None:
        raise ReportsError(
            "A restatement never clears a break. Restart the chains with the next month."
        )
    if restated:
        return _with_restart_of(restated.old.body, _broken(restated.old, held_to))
    if restart is None:
        return PinChanges()
    if not restart.strip():
        raise ReportsError("--restart-chains takes the reason, which is signed with the report.")
    if not (changes := _restarted(session, restart.strip())).dropped:
        raise ReportsError(
            "No chain that a previous report pinned is broken. Leave --restart-chains out."
        )
    return changes


def signed_pin_changes(session: Session, signed: Body) -> PinChanges:
    """Those that a report states. Which pins its own restart drops is worked out again."""
    if supersedes := signed.get("supersedes"):
        return _with_restart_of(signed, tuple(supersedes.get("keptPins", ())))
    restart = _restart_in(signed)
    return _restarted(session, str(restart["reason"])) if restart else PinChanges()


def _broken(
    old: Checkpoint, held_to: Callable[[Checkpoint], Session]
) -> tuple[dict[str, str], ...]:
    """Its pins that were broken, and those that now are: a restatement must not pin them afresh."""
    listing = old.listings.get("pins", b"").decode("utf-8-sig")
    csv.field_size_limit(max(csv.field_size_limit(), len(listing)))
    if not (pins := list(csv.DictReader(io.StringIO(listing, newline="")))):
        return ()
    now = {row["chain"] for row in held_to(old).fetch(sql_file("chains/broken_pins"))}
    return tuple(pin for pin in pins if pin["break_reason"] or chain_of(pin) in now)


def _with_restart_of(report: Body, kept: tuple[dict[str, str], ...]) -> PinChanges:
    """A month's restart stands in each of its restatements, for the same chains and no others."""
    if restart := _restart_in(report):
        return PinChanges(kept, tuple(restart["chains"]), str(restart["reason"]))
    return PinChanges(kept)


def _restart_in(report: Body) -> Body | None:
    return (report.get("previous") or {}).get("chainsRestarted")


def _restarted(session: Session, reason: str) -> PinChanges:
    return PinChanges(
        dropped=tuple(session.fetch(sql_file("chains/broken_pins"))), why_dropped=reason
    )
