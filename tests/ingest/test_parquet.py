"""Parquet, with its own types for times, numbers and evidence."""

from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from given import NOON, settings
from saved import EXPECTED, read, refused, save

IDS, AGENTS, TIMES, STATUSES, COSTS, BASES = map(list, zip(*EXPECTED, strict=True))
COLUMNS = {
    "traceId": IDS,
    "agentId": AGENTS,
    "timestamp": TIMES,
    "status": STATUSES,
    "costUsd": COSTS,
    "effectEvidence": [basis and {"basis": basis} for basis in BASES],
}
PAIRS = [basis and [("basis", basis)] for basis in BASES]


def parquet(path, **columns):
    pq.write_table(pa.table(COLUMNS | columns), path)
    return path


@pytest.mark.parametrize(
    "columns",
    [
        {},
        {"timestamp": pa.array(TIMES, pa.timestamp("ns", "Asia/Tokyo"))},
        {"timestamp": pa.array(TIMES, pa.timestamp("ms"))},
        {"timestamp": [int(time.timestamp()) * 1000 for time in TIMES]},
        {"timestamp": [time.timestamp() for time in TIMES]},
        {"costUsd": [Decimal("0.250"), Decimal("1234.500"), None]},
        {"costUsd": pa.array(COSTS, pa.float32())},
        {"status": pa.array(STATUSES).dictionary_encode()},
        {"agentId": [agent.encode() for agent in AGENTS]},
        {"effectEvidence": pa.array(PAIRS, pa.map_(pa.string(), pa.string()))},
        {"file_index": [7, 8, 9]},
    ],
)
def test_native_types_give_the_same_records(given, tmp_path, columns):
    found = given(parquet(tmp_path / "a.parquet", **columns))
    assert (read(found), read(found, "row")) == (EXPECTED, [1, 2, 3])


def test_whole_numbers_are_identifiers_unless_a_float_has_rounded_them(given, tmp_path):
    path = parquet(tmp_path / "a.parquet", traceId=[1.0, 2.0, 3.0])
    assert read(given(path), "trace_id") == ["1", "2", "3"]
    parquet(path, traceId=[1.0, 1234567890123456789.0, 3.0])
    refused(given, path, saying=["row 2", "traceId", "rounded"])


def test_a_stored_number_ignores_the_decimal_mark_in_settings(given, tmp_path):
    path = parquet(tmp_path / "a.parquet", costUsd=[1.234, 2.345, None])
    found = given(path, settings=settings('input.decimal_mark = "comma"'))
    assert read(found, "cost_usd") == [1.234, 2.345, None]


def test_a_cut_off_file_is_refused(given, tmp_path):
    path = parquet(tmp_path / "a.parquet")
    refused(given, save(path, path.read_bytes()[:-20]), saying=["a.parquet", "cut-off"])


def test_rows_keep_their_numbers_when_threads_read_different_groups(given, tmp_path):
    count = 300_000
    same = {"agentId": "a", "timestamp": NOON, "status": "success", "input": "words " * 15}
    columns = {name: pa.repeat(value, count) for name, value in same.items()}
    traces = pa.table(columns | {"traceId": [f"t{row}" for row in range(1, count + 1)]})
    path = tmp_path / "a.parquet"
    pq.write_table(traces, path, row_group_size=20_000, compression=None, use_dictionary=False)
    assert path.stat().st_size > 39_000_000
    placed = "select count(*) from stored.traces where trace_id = 't' || row"
    assert given(path).session.connection.execute(placed).fetchall() == [(count,)]
