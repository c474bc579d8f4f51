"""A warehouse whose rows were added to or taken from is refused."""

import gzip
from pathlib import Path

import duckdb
import pytest
from given import PERIOD, trace, write_records

FIRST = Path(__file__).parents[1] / "fixtures/0.1.0/warehouse.duckdb.gz"
REFUSAL = "no longer match its own counts"


def edit(path, sql):
    with duckdb.connect(path) as connection:
        connection.execute(sql)


@pytest.mark.parametrize(
    "sql",
    [
        "delete from stored.traces where trace_id = 't1'",
        "insert into stored.traces from stored.traces limit 1",
        "insert into stored.reviews (file_id, row) values (99, 1)",
        "insert into stored.traces (file_id, standing) select file_id, 'x' from stored.files",
        "insert into stored.traces (file_id, standing) select file_id, 'merged' from stored.files",
        "update stored.traces set standing = 'duplicate' where trace_id = 't1'",
        "update stored.files set duplicates = 1",
        "delete from stored.files",
    ],
)
def test_each_edit_is_noticed(cli, warehouse, sql):
    edit(warehouse, sql)
    done = cli("query", "coverage", warehouse, "--period", PERIOD)
    assert done.code == 2 and REFUSAL in done.err


@pytest.mark.parametrize("is_format_1", [False, True])
def test_every_command_refuses_it_and_a_load_does_not_mend_the_counts(
    cli, warehouse, tmp_path, is_format_1
):
    if is_format_1:
        warehouse.write_bytes(gzip.decompress(FIRST.read_bytes()))
    edit(warehouse, "delete from stored.traces where trace_id = 't1'")
    before, more = warehouse.read_bytes(), write_records(tmp_path / "more.jsonl", [trace("new")])
    for command in (
        ("load", more, "--into", warehouse),
        ("report", warehouse, more, "--period", PERIOD, "--draft", "--out", tmp_path / "out"),
        ("explain", "t2", warehouse),
        ("verify-chain", warehouse),
    ):
        done = cli(*command)
        assert done.code == 2 and REFUSAL in done.err and ".jsonl" in done.err
    assert warehouse.read_bytes() == before
