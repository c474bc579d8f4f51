"""Performs signed reports again, each from its own files in one folder of all exports."""

from typing import Any

from execlave_reports.assurance.earlier import read_more_strictly
from execlave_reports.assurance.exports import Exports, read_as_signed
from execlave_reports.assurance.input_check import check_passed_over
from execlave_reports.assurance.leeway import Allowance
from execlave_reports.assurance.omissions import check_omissions
from execlave_reports.assurance.recompute import Recomputation, recompute
from execlave_reports.assurance.shape import Choices, check_shape, signed_choices
from execlave_reports.assurance.signed_files import SignedFiles, signed_files
from execlave_reports.chains.checkpoint import Checkpoint
from execlave_reports.dataset import Dataset
from execlave_reports.engine.session import Session
from execlave_reports.engine.sql import sql_file
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.table import EVENTS, File
from execlave_reports.render.preloading import preloading
from execlave_reports.report.body import figure
from execlave_reports.report.checked import Checked
from execlave_reports.report.pin_changes import signed_pin_changes


def reperform(
    exports: Exports, report: Checkpoint, given: Checkpoint | None, run_checks: bool = False
) -> Recomputation:
    """`given` is the previous report, if the auditor named one."""
    signed, holdings = report.body, exports.holdings
    choices = signed_choices(signed, report.folder, run_checks)
    check_shape(signed, report.folder)
    previous = exports.beside.previous(signed, given)
    with preloading([kind for kind in ("html", "pdf") if f"report.{kind}" in report.digests]):
        own, stricter = signed_files(holdings, signed), read_more_strictly(signed)
        try:
            loaded, used = read_as_signed(exports, own, choices, stricter is not None)
        except ReportsError as error:
            if own.lost_kinds or not stricter:
                raise
            why = f"{stricter} Nothing was recomputed: use that version. This one says: {error}"
            return Recomputation(unchecked=[why])
        data = Dataset(loaded, choices.scope, previous)
        data = data.with_pins(signed_pin_changes(data.session, signed))
        allowed = _allowance(exports, report, data, own)
        result = recompute(data.session, report, data.previous, allowed)
    if loaded.warehouse:
        return result.resting_on(loaded.warehouse)
    # A file that is read as the kind that the signer named may hold records of another.
    unread = [file for file in own.others if file not in used]
    unread += [holdings.origin(file) for file in used if file.kind != holdings.origin(file).kind]
    result.inputs["new"].extend(
        file.name for file in own.others if file not in used and not exports.is_signed(file)
    )
    if unread or len(own.entries) < len(holdings.found.entries):
        result.add(_check_others(exports, report, data.session, own, choices, unread))
    return result


def _allowance(exports: Exports, report: Checkpoint, data: Dataset, own: SignedFiles) -> Allowance:
    """What may differ because the auditor's files are later exports than the signed ones."""
    if not own.lost_kinds:
        return Allowance()
    signed, session, beside = report.body, data.session, exports.beside
    first, end = (
        day.isoformat() for day in (session.scope.period.first_day, session.scope.period.end_day)
    )
    late = (folder for day, folder in beside.late_days(signed).items() if first <= day < end)
    chains, stated = _figure(session, "audit_chains"), signed.get("auditChains")
    has_grown = bool(
        EVENTS in own.lost_kinds and stated and chains and chains["events"] > stated["events"]
    )
    if has_grown:
        pinned = Dataset(data.loaded, session.scope, report).session
        has_grown = bool(pinned.fetch(sql_file("assurance/signed_events_kept"))[0]["is_kept"])
    return Allowance(
        stand_in=True,
        corrected_by=beside.restatement(report.sha256) or next(late, None),
        later_events=has_grown,
    )


def _figure(session: Session, name: str) -> Any:
    query = session.catalog[name]
    return figure(session, query) if session.applies(query) else None


def _check_others(
    exports: Exports,
    report: Checkpoint,
    session: Session,
    own: SignedFiles,
    choices: Choices,
    unread: list[File],
) -> Checked:
    signed, beside = report.body, exports.beside
    if newer := beside.restatement(report.sha256):
        return Checked(notes=[f"{newer} restates it, and answers for the other files."])
    try:
        whole = Dataset(exports.whole(choices, own), choices.scope).session
    except ReportsError as error:
        stricter = read_more_strictly(signed)
        why = f"Only its signed files were read, so others may hold records that it lacks: {error}"
        return Checked(unchecked=[f"{stricter} {why}" if stricter else why])
    names = {exports.holdings[file]: file.name for file in unread}
    result = check_omissions(session, whole, names, beside.late_days(signed))
    # What some report of the series says that it rejected or passed over is not hidden.
    bodies = (signed, *(each.body for each in beside.reports.values()))
    inputs = {each["sha256"] for body in bodies for each in body["inputs"]}
    result.unchecked.extend(
        f"{each['name']} is in no report, and has bad rows, which may be of this period."
        for each in whole.fetch(sql_file("assurance/files_with_bad_rows"))
        if each["sha256"] not in inputs
    )
    stated = [each for body in bodies for each in body.get("passedOver") or ()]
    read = {each["sha256"] for each in signed["inputs"]} | {exports.holdings[f] for f in own.unread}
    passed = [each for each in _figure(whole, "passed_over") if each["sha256"] not in read - {None}]
    known = {(each["sha256"] or each["name"], each.get("part")) for each in stated}
    new = [each for each in passed if (each["sha256"] or each["name"], each["part"]) not in known]
    result.add(check_passed_over({}, {"passedOver": new}))
    return result
