import pytest
from given import trace, write_records


@pytest.fixture
def warehouse(cli, tmp_path):
    """Holds the traces t1 and t2, from first.jsonl beside it."""
    path = tmp_path / "records.duckdb"
    export = write_records(tmp_path / "first.jsonl", [trace("t1"), trace("t2")])
    assert cli("load", export, "--into", path).code == 0
    return path
