"""The audit-chain section on its own, without the rest of a report."""

from typing import Any

from execlave_reports.chains.checkpoint import Checkpoint, PinChanges
from execlave_reports.chains.tables import add_chain_tables
from execlave_reports.engine.catalog import catalog
from execlave_reports.engine.database import Database
from execlave_reports.engine.session import Session
from execlave_reports.report.body import Body, figure
from execlave_reports.scope import Scope
from execlave_reports.settings import Settings


def check_chains(
    database: Database, scope: Scope, settings: Settings, previous: Checkpoint | None
) -> Body:
    session = Session(database, scope, settings)
    add_chain_tables(session, previous, PinChanges())
    result: Any = figure(session, catalog()["audit_chains"])
    inputs: Any = figure(session, catalog()["inputs"])
    return {
        **result,
        "inputs": [file for file in inputs if file["kind"] == "audit_events"],
        "passedOver": figure(session, catalog()["not_checked"]),
    }
