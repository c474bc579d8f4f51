"""A warehouse of format 1 opens as it is, and is migrated only by a load that succeeds."""

import gzip
import json
import shutil
from pathlib import Path

import duckdb
import pytest
from given import AS_OF, PERIOD, trace, write_records

from execlave_reports import api
from execlave_reports.report.differences import as_read, differences
from execlave_reports.warehouse.layout import layout_of
from execlave_reports.warehouse.migrations import FORMAT_VERSION

KEPT = Path(__file__).parents[1] / "fixtures" / "0.1.0"
COMMENTS = (
    "select table_name, column_name, comment from duckdb_columns() "
    "where schema_name = 'main' and not internal order by all"
)


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.duckdb"
    path.write_bytes(gzip.decompress((KEPT / "warehouse.duckdb.gz").read_bytes()))
    return path


def figures(*sources):
    return as_read(api.load(*sources, period=PERIOD, as_of=AS_OF).figures())


def inside(path):
    with duckdb.connect(path, read_only=True) as plain:
        [(version,)] = plain.execute("select format from stored.warehouse").fetchall()
        return version, layout_of(plain, path.stem), plain.execute(COMMENTS).fetchall()


def test_it_gives_its_old_figures_and_is_not_altered(old, tmp_path):
    before, signed = old.read_bytes(), json.loads((KEPT / "report/report.json").read_bytes())
    fresh = figures(old)
    lost = differences({key: signed[key] for key in fresh if key in signed}, fresh, ["findings"])
    assert [found for found in lost if found.first != "(absent)"] == []

    more = write_records(tmp_path / "more.jsonl", [trace("x")])
    assert figures(old, more)["confirmationCoverage"]["total"] == 8
    assert old.read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"old.duckdb", "more.jsonl"}


def test_a_load_makes_it_like_a_new_warehouse(cli, old, tmp_path):
    more, new = (
        write_records(tmp_path / "x.jsonl", [trace("x"), trace("t2")]),
        tmp_path / "n.duckdb",
    )
    for sources, into in (([more], old), ([KEPT / "exports"], new), ([more], new)):
        assert cli("load", *sources, "--into", into).code == 0
    assert inside(old) == inside(new)
    assert inside(old)[0] == FORMAT_VERSION
    assert figures(old) == figures(new)
    assert figures(old)["confirmationCoverage"]["total"] == 8


def test_a_load_that_fails_leaves_format_1(cli, old, tmp_path):
    before = inside(old)
    conflict = write_records(tmp_path / "more.jsonl", [trace("t2", "error")])
    assert cli("load", conflict, "--into", old).code == 2
    assert inside(old) == before
    assert before[0] == 1


def test_a_record_that_was_stored_without_its_span_is_not_counted_twice(cli, old, tmp_path):
    again = write_records(tmp_path / "again.jsonl", [trace("t2", metadata={"spanId": "s1"})])
    assert cli("load", again, "--into", old).code == 0
    assert figures(old)["confirmationCoverage"]["total"] == 7


def test_spans_that_were_stored_as_copies_count_as_they_did(tmp_path):
    shutil.unpack_archive(KEPT / "cases.tar.gz", tmp_path, filter="data")
    assert figures(tmp_path / "spans/w.duckdb")["confirmationCoverage"]["total"] == 4


@pytest.mark.parametrize(
    "edit",
    [
        "drop table stored.reviews",
        "alter table stored.traces drop column basis",
        f"update stored.warehouse set format = {FORMAT_VERSION}",
        "update stored.warehouse set format = 0",
    ],
)
def test_a_migration_does_not_paper_over_damage(cli, old, edit):
    with duckdb.connect(old) as plain:
        plain.execute(edit)
    done = cli("query", "coverage", old, "--period", PERIOD)
    assert (done.code, "or is damaged" in done.err) == (2, True)
