"""Loads the auditor's exports: all of them once, and each report's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import msgspec

from execlave_reports.assurance.beside import Beside
from execlave_reports.assurance.holdings import Holdings
from execlave_reports.assurance.shape import Choices
from execlave_reports.assurance.signed_files import SignedFiles, signed_files, with_signed_kinds
from execlave_reports.errors import ReportsError
from execlave_reports.ingest.load import Loaded
from execlave_reports.ingest.table import File
from execlave_reports.report.body import Body


class Exports:
    """The auditor's files and the reports beside those under check, each read once."""

    def __init__(self, holdings: Holdings, beside: Beside) -> None:
        self.holdings, self.beside = holdings, beside
        self._wholes: dict[bytes, Loaded] = {}

    def whole(self, choices: Choices, own: SignedFiles) -> Loaded:
        """Every file, under the name that some report gave it."""
        settings, holdings = choices.settings, self.holdings
        key = msgspec.json.encode([settings.input, settings.chains])
        if key not in self._wholes:
            named = self._signed | self._unchanged(own)
            taken = set(map(holdings.origin, named))
            rest = [file for file in holdings.found.files if file not in taken]
            entries = holdings.found.entries
            try:
                loaded = holdings.load([*named, *rest], entries, settings, True)
            except ReportsError:
                loaded = holdings.load([*with_signed_kinds(named), *rest], entries, settings, True)
            self._wholes[key] = loaded
        return replace(self._wholes[key], settings=settings)

    def is_signed(self, file: File) -> bool:
        """As an input of any report."""
        return file in self._origins

    @cached_property
    def _origins(self) -> set[File]:
        return set(map(self.holdings.origin, self._signed))

    @cached_property
    def _signed(self) -> dict[File, frozenset[str | None]]:
        bodies = (each.body for each in self.beside.reports.values())
        found = (self._unchanged(signed_files(self.holdings, body)) for body in bodies)
        return {file: kinds for each in found for file, kinds in each.items()}

    def _unchanged(self, own: SignedFiles) -> dict[File, frozenset[str | None]]:
        held = self.holdings
        return {f: kinds for f, kinds in own.inputs.items() if held[f] == held[held.origin(f)]}


def read_as_signed(
    exports: Exports, own: SignedFiles, choices: Choices, is_earlier: bool
) -> tuple[Loaded, list[File]]:
    """The signed files and, for those that are lost, all others of their kinds."""
    holdings, more = exports.holdings, list(own.unread)

    def load(files: Sequence[File]) -> tuple[Loaded, list[File]]:
        return holdings.load(files, own.entries, choices.settings, choices.lenient), list(files)

    if holdings.found.warehouse or not own.inputs:
        found = holdings.found
        loaded = holdings.load(found.files, found.entries, choices.settings, choices.lenient)
        return loaded, list(found.files)
    if own.lost_kinds:
        listed = _inputs(exports.whole(choices, own))
        alike = {each["sha256"] for each in listed if each["kind"] in own.lost_kinds}
        more += [file for file in own.others if holdings[file] in alike]
    try:
        read = load([*own.inputs, *more])
    except ReportsError:
        # The signer may have named a kind, or given an unread file a false name.
        again = [*with_signed_kinds(own.inputs), *map(holdings.origin, more)]
        if again == [*own.inputs, *more]:
            raise
        return load(again)
    if is_earlier:  # it may have known fewer kinds, which `changes.toml` explains
        return read
    named = with_signed_kinds(own.inputs, _inputs(read[0]))
    return read if named == list(own.inputs) else load([*named, *more])


def _inputs(loaded: Loaded) -> list[Body]:
    rows = loaded.database.connect().execute("select name, sha256, kind from stored.files")
    return [dict(zip(("name", "sha256", "kind"), row, strict=True)) for row in rows.fetchall()]
