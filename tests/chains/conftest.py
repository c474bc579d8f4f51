import csv
import json
from itertools import count

import pytest
from given import write_records

from execlave_reports import api
from execlave_reports.signing import generate_key


@pytest.fixture
def export(tmp_path):
    """Writes a new folder with one file for each list of events, or each text."""
    numbers = count()

    def write(*files):
        folder = tmp_path / f"export-{next(numbers)}"
        folder.mkdir()
        for number, events in enumerate(files):
            if isinstance(events, str):
                (folder / f"{number}.json").write_bytes(events.encode())
            else:
                write_records(folder / f"{number}.jsonl", events)
        return folder

    return write


@pytest.fixture
def check(export):
    return lambda *files, **options: api.verify_chains(export(*files), **options)


class Report:
    def __init__(self, folder, trust, code):
        self.folder, self.code = folder, code
        self.as_previous = {"previous": folder, "trust": trust}
        self.body = json.loads((folder / "report.json").read_bytes())
        self.chains = self.body["auditChains"]
        with (folder / "listings/chains.csv").open(newline="", encoding="utf-8") as file:
            self.pins = {row["chain"]: row for row in csv.DictReader(file)}


@pytest.fixture
def report(cli, export, tmp_path):
    """Signs a report on some files of events."""
    key, trust = tmp_path / "officer.pem", tmp_path / "officer.pem.pub"
    generate_key(key, None)

    def sign(*files, period="2026-09", previous=None, more=()):
        source = export(*files)
        out = source.with_name(f"report-{source.name}")
        if previous:
            more = (*more, "--previous", previous.folder, "--trust", trust)
        options = ("--period", period, "--as-of", "2026-12-31T00:00:00Z", "--format", "json")
        result = cli("report", source, "--key", key, "--out", out, "--allow-empty", *options, *more)
        assert result.code != 2, result.err
        return Report(out, trust, result.code)

    return sign
