"""Chooses, among the auditor's files, those that a report is recomputed from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from execlave_reports.assurance.holdings import Holdings, file_name
from execlave_reports.ingest.ledger import Entry
from execlave_reports.ingest.table import EVENTS, File
from execlave_reports.kinds import kinds
from execlave_reports.report.body import Body


@dataclass(frozen=True)
class SignedFiles:
    inputs: dict[File, frozenset[str | None]]  # under their signed names, with their signed kinds
    unread: tuple[File, ...]  # those that it passed over
    entries: tuple[Entry, ...]  # the same, of what is never opened
    others: tuple[File, ...]  # the auditor's other files, and those that have grown
    lost_kinds: frozenset[str | None]  # of the inputs that the auditor lacks


def signed_files(holdings: Holdings, signed: Body) -> SignedFiles:
    listed: dict[tuple[str, str], set[str | None]] = {}
    for each in signed["inputs"]:
        listed.setdefault((file_name(each["name"]), each["sha256"]), set()).add(each["kind"])
    found = {key: holdings.find(*key) for key in listed}
    inputs = {file: frozenset(listed[key]) for key, file in found.items() if file}
    passed = {(each["name"], each["sha256"]) for each in signed.get("passedOver") or ()}
    entries = [e for e in holdings.found.entries if (e.file.name, holdings[e.file]) in passed]
    unread = [file for key in passed - listed.keys() if (file := holdings.find(*key))]
    # Folders called key=value are a part of the rows, so the same bytes may be other records.
    read = {(holdings[file], file.partitions) for file in inputs}
    origins = {holdings.origin(f) for f in inputs if holdings[f] == holdings[holdings.origin(f)]}
    others = [
        file
        for file in holdings.found.files
        if not (file in origins or (holdings[file], file.partitions) in read)
        and (file.name, holdings[file]) not in passed
    ]
    lost = {kind for key, file in found.items() if file is None for kind in listed[key]}
    return SignedFiles(inputs, tuple(unread), tuple(entries), tuple(others), frozenset(lost))


def with_signed_kinds(
    inputs: dict[File, frozenset[str | None]], as_read: Sequence[Body] = ()
) -> list[File]:
    """Names the signed kind of each file that was not read as that, as its signer did."""
    read: dict[str, set[str | None]] = {}
    for each in as_read:
        read.setdefault(file_name(each["name"]), set()).add(each["kind"])
    return [
        file if read.get(file.name, set()) >= signed else replace(file, kind=_one_kind(signed))
        for file, signed in inputs.items()
    ]


def _one_kind(signed: Iterable[str | None]) -> str | None:
    known = {kind for kind in signed if kind in kinds()}
    named = known - {EVENTS} or known  # a log may be records too
    return named.pop() if len(named) == 1 else None
