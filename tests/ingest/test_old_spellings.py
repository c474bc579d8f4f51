"""A warehouse of 0.1.0 holds ids as they were written. A record in it never counts twice."""

import gzip
from pathlib import Path

import duckdb
from given import trace, write_records
from saved import read

KEPT = Path(__file__).parents[1] / "fixtures" / "0.1.0" / "warehouse.duckdb.gz"


def test_old_rows_are_respelled_only_beside_new_ones(given, cli, tmp_path):
    old = tmp_path / "old.duckdb"
    old.write_bytes(gzip.decompress(KEPT.read_bytes()))
    with duckdb.connect(old) as plain:
        plain.execute("update stored.traces set trace_id = '70001.0' where trace_id = 't2'")
        plain.execute("update stored.traces set environment = 'e\u0301' where trace_id = '70001.0'")
    before = read(given(old), "trace_id")
    assert "70001.0" in before

    again = write_records(tmp_path / "again.jsonl", [trace("70001", environment="\u00e9")])
    expected = sorted(name.removesuffix(".0") for name in before)
    assert sorted(read(given(old, again), "trace_id")) == expected
    assert cli("load", again, "--into", old).code == 0
    assert sorted(read(given(old), "trace_id")) == expected
