"""Large records are ordinary. Beyond the limits, the refusal is quick and clear."""

import gzip
import json
import time
import zipfile

import pytest
from given import lines, trace
from saved import read, refused, save, table

from execlave_reports.ingest.limits import MB, NESTING, RECORD_BYTES
from execlave_reports.ingest.sources import unpack


def with_input(text):
    """A trace whose `input` is this JSON text."""
    return json.dumps(trace("t2"))[:-1] + f', "input": {text}}}'


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_a_prompt_of_ten_megabytes_is_ordinary(given, tmp_path, name):
    records = [trace("t1", input='say "so",\n' * MB), trace("t2", input="")]
    rows = [records[0], *(record.values() for record in records)]
    found = given(save(tmp_path / name, table(rows) if name == "a.csv" else lines(records)))
    assert read(found, "trace_id") == ["t1", "t2"]


@pytest.mark.parametrize(
    ("start", "end"),
    [
        (lines([trace()]) + '{"input": "', '"}\n'),
        (table([[*trace(), "input"]]) + "t,a,2026-09-15,success,", "\n"),
    ],
    ids=["json", "csv"],
)
def test_a_record_beyond_the_limit_is_refused(given, tmp_path, start, end):
    path = save(tmp_path / "export", start + "x" * (RECORD_BYTES + 1) + end)
    began = time.process_time()
    refused(given, path, saying=["export, row 2", "larger than 128 MB"])
    assert time.process_time() - began < 20
    path.unlink()


@pytest.mark.parametrize("layout", ["{}\n", "[{}]"])
@pytest.mark.parametrize("depth", [NESTING + 1, 200_000])
def test_nesting_beyond_the_limit_is_refused(given, tmp_path, layout, depth):
    path = save(tmp_path / "a.json", layout.format(with_input("[" * depth + "]" * depth)))
    refused(given, path, saying=["a.json", "500 levels"])


def test_nesting_within_the_limit_is_read(given, tmp_path):
    path = save(tmp_path / "a.json", with_input("[" * 400 + "]" * 400))
    assert read(given(path), "trace_id") == ["t2"]


def test_unpacking_stops_at_the_limit(given, tmp_path, monkeypatch):
    monkeypatch.setattr(unpack, "UNPACKED_BYTES", 2 * MB)
    # The damaged end would give another message if unpacking went that far.
    path = save(tmp_path / "a.gz", gzip.compress(b" " * 20 * MB)[:-8])
    refused(given, path, saying=["a.gz unpacks to more than", "unpack it yourself"])
    with zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("xl/worksheets/sheet1.xml", b" " * 3 * MB)
    refused(given, tmp_path / "a.xlsx", saying=["a.xlsx unpacks to more than"])


@pytest.mark.parametrize("piece", ["words ", "line\n"])
def test_a_last_row_longer_than_the_read_buffer_is_not_lost(given, tmp_path, piece):
    records = [trace("t1", input=""), trace("t2", input=piece * 4 * MB)]
    text = table([records[0], *(record.values() for record in records)])
    assert read(given(save(tmp_path / "a.csv", text)), "trace_id") == ["t1", "t2"]
