"""Whether a report may continue the previous one, and what it signs about that."""

from typing import Any

from execlave_reports.chains.checkpoint import Checkpoint, PinChanges
from execlave_reports.chains.tables import add_chain_tables
from execlave_reports.engine.session import Session
from execlave_reports.errors import ReportsError
from execlave_reports.report.carried import findings_gone, give_carried
from execlave_reports.report.history_tables import give_history
from execlave_reports.report.restatement import Restatement
from execlave_reports.report.settings_changes import settings_changed
from execlave_reports.report.shelf import naming
from execlave_reports.report.trend import give_earlier_months
from execlave_reports.scope import Scope, iso, parse_period

Body = dict[str, Any]


def give_earlier(session: Session, previous: Checkpoint | None, pins: PinChanges) -> None:
    """Gives a session every table that comes from earlier reports."""
    add_chain_tables(session, previous, pins)
    give_carried(session, previous)
    give_history(session, previous)
    give_earlier_months(session, previous)


def predecessor(previous: Checkpoint, session: Session, pins: PinChanges) -> Body:
    """What a report signs about the one before it. A period that does not adjoin shows a gap."""
    period = previous.body["period"]
    restart = {"reason": pins.why_dropped, "chains": list(pins.dropped)}
    return {
        "sha256": previous.sha256,
        "period": period,
        "asOf": previous.body["asOf"],
        "adjoins": period["end"] == iso(session.scope.period.start),
        "chainVerdict": (previous.body.get("auditChains") or {}).get("verdict"),
        "chainsRestarted": restart if pins.dropped else None,
        "settingsChanged": settings_changed(previous.body.get("settings", {}), session.settings),
        "findingsGone": findings_gone(session),
        "baselines": [
            {"sha256": each.sha256, "period": each.body["period"]["label"]}
            for each in previous.baselines
        ],
    }


def check_previous(previous: Checkpoint | None, scope: Scope, restated: Restatement | None) -> None:
    before = restated and restated.old.body.get("previous")
    if (
        restated
        and before
        and (previous is None or previous.body["period"]["end"] < before["period"]["end"])
    ):
        raise ReportsError(
            f"{restated.old.folder} continues the report of {before['period']['label']}, and so "
            "must its restatement. Give that report as --previous."
        )
    if restated:
        _check_stands(restated.old, "--supersedes")
    if previous is None:
        return
    where, stated = f"--previous {previous.folder}", previous.body["period"]
    for name, earlier in previous.body["scope"].items():
        own = getattr(scope, name)
        if _spelled(name, own) != _spelled(name, earlier):
            raise ReportsError(
                f"{where} covers {_covering(name, earlier)}, and this report "
                f"{_covering(name, own)}. Give the last report of the same scope."
            )
    if parse_period(stated["label"], "UTC", scope.as_of).end_day > scope.period.first_day:
        raise ReportsError(
            f"{where} is of {stated['label']}, which does not end before {scope.period.label} "
            "starts. Give the report before. To correct a report, use --supersedes."
        )
    _check_stands(previous, "--previous")
    # By its period, as the next report may continue an edition from before its restatement.
    for each in naming(previous.folder.resolve().parent, stated["end"]):
        later = each.verification.report or {}
        follows = (later.get("previous") or {}).get("period") == stated
        if follows and later["scope"] == previous.body["scope"] and _lies_between(later, scope):
            raise ReportsError(
                f"{where} is not the last report: {each.folder.name}, which lies beside it, "
                "comes after it. Give the last one."
            )


def _check_stands(report: Checkpoint, option: str) -> None:
    beside = naming(report.folder.resolve().parent, report.sha256)
    if newer := [each.folder.name for each in beside if each.supersedes == report.sha256]:
        raise ReportsError(
            f"{option} {report.folder} was restated by {newer[-1]}, which lies beside it. "
            "Give that."
        )


def _lies_between(report: Body, scope: Scope) -> bool:
    return (
        parse_period(report["period"]["label"], "UTC", scope.as_of).end_day
        <= scope.period.first_day
    )


def _spelled(name: str, value: str | None) -> str | None:
    return value.lower() if value and name == "environment" else value


def _covering(name: str, value: str | None) -> str:
    return f"the {name} {value!r}" if value else f"all {name}s"
