"""Reads a folder of reports into the plain values that `series_links` judges."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from execlave_reports.assurance.series_links import Days, Named, Problem, Signed, is_audited
from execlave_reports.assurance.unpack import is_pack
from execlave_reports.errors import ReportsError
from execlave_reports.report.shelf import Shelved, read_shelf, report_folders
from execlave_reports.scope import parse_period
from execlave_reports.signing.signatures import TokenCheck
from execlave_reports.signing.statement import ENVELOPE, REPORT
from execlave_reports.signing.verifier import DRAFT, NO_TRUST

PERIOD_NAME = re.compile(r"([12]\d{3}-(?:0[1-9]|1[0-2]|Q[1-4]))(?:-r\d+)?")
MALFORMED = (ReportsError, LookupError, TypeError, AttributeError)


@dataclass(frozen=True)
class Shelf:
    audited: list[Shelved] = field(default_factory=list)  # failed ones too
    signed: list[Signed] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def is_shelf(folder: Path) -> bool:
    """A folder of reports, or a pack of them."""
    if is_pack(folder):
        return True
    is_report = any((folder / name).exists() for name in (REPORT, ENVELOPE))
    return folder.is_dir() and not is_report and bool(report_folders(folder))


def days(label: str, option: str = "--period") -> Days:
    try:
        period = parse_period(str(label), "UTC", datetime.now(UTC))
    except ReportsError as error:
        raise ReportsError(str(error).replace("--period", option, 1)) from None
    return Days(period.label, period.first_day.isoformat(), period.end_day.isoformat())


def audit_span(start: str | None, through: str | None) -> tuple[Days | None, Days | None]:
    first = None if start is None else days(start, "--from")
    last = None if through is None else days(through, "--through")
    if first and last and last.end <= first.first:
        raise ReportsError(f"--through {last.label} ends before --from {first.label} starts.")
    return first, last


def read_series(
    folder: Path,
    trust: Path | None,
    signers: int,
    start: Days | None,
    tokens: TokenCheck | None = None,
) -> Shelf:
    if not is_shelf(folder):
        raise ReportsError(
            f"{folder} is not a folder of reports. Give the folder that holds one for each month."
        )
    reports, shelf, earlier = report_folders(folder), Shelf(), []
    if trust and any(trust.resolve().is_relative_to(each.resolve()) for each in reports):
        trust = None  # a report's own key vouches for none beside it
    for each in read_shelf(folder, trust, signers, tokens):
        name, signed = each.folder.name, _signed(each)
        period = signed.period if signed else _named_period(name)
        claimed = _named_period(name) or period
        if period and claimed and not (is_audited(period, start) or is_audited(claimed, start)):
            earlier.append(name)
        elif each.verification.problems == (DRAFT,):
            shelf.unchecked.append(
                f"{name} is a draft, which nobody signed. It is no part of the series."
            )
        else:
            shelf.audited.append(each)
            shelf.signed.extend(filter(None, [signed]))
            shelf.problems.extend(_faults(each, signed))
            doubts = each.verification.problems if each.verification.report else ()
            shelf.unchecked.extend(f"{name}: {text}" for text in doubts if text != NO_TRUST)
    for other in sorted(set(filter(Path.is_dir, folder.glob("[!.]*"))) - set(reports)):
        if (period := _named_period(other.name)) is None:
            shelf.notes.append(f"{other.name} is not a report, and was not checked.")
        elif is_audited(period, start):
            emptied = f"{other.name} has no {REPORT} and no signature."
            shelf.problems.append(Problem("failed", other.name, emptied))
    if any(NO_TRUST in each.verification.problems for each in shelf.audited):
        shelf.unchecked.append(f"{NO_TRUST} Give --trust the signers' public keys.")
    if earlier:
        shelf.notes.append(f"Before the audit's start, and not checked: {', '.join(earlier)}.")
    return shelf


def _faults(each: Shelved, signed: Signed | None) -> list[Problem]:
    name = each.folder.name
    if each.verification.report is None:
        return [Problem("failed", name, f"{name}: {text}") for text in each.verification.problems]
    if signed is None:
        return [Problem("failed", name, f"{name} does not state its period, scope and links.")]
    if _named_period(name) not in (None, signed.period):
        return [Problem("misnamed", name, f"{name} holds the report of {signed.period.label}.")]
    return []


def _named_period(name: str) -> Days | None:
    match = PERIOD_NAME.fullmatch(name)
    return days(match[1]) if match else None


def _signed(each: Shelved) -> Signed | None:
    body: Any = each.verification.report
    with suppress(*MALFORMED):
        scope, previous, old = body["scope"], body.get("previous"), body.get("supersedes")
        environment = scope["environment"] and scope["environment"].lower()
        return Signed(
            each.folder.name,
            str(each.sha256),
            days(body["period"]["label"]),
            (scope["organization"], scope["agent"], environment),
            _named(previous) if previous else None,
            tuple(map(_named, (previous or {}).get("baselines") or ())),
            _named(old) if old else None,
            (body.get("auditChains") or {}).get("verdict") == "broken",
        )
    return None


def _named(link: dict[str, Any]) -> Named:
    period = link["period"]
    return Named(str(link["sha256"]), days(period if isinstance(period, str) else period["label"]))
