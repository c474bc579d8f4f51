import json

import pytest

from execlave_reports.cli import demo


@pytest.fixture(autouse=True)
def without_pages(monkeypatch, tmp_path):
    monkeypatch.setattr(demo, "_formats", lambda: "json")
    monkeypatch.chdir(tmp_path)


def test_the_quarter_is_a_linked_series_that_its_exports_give_again(cli, tmp_path):
    (tmp_path / "my demo-quarter").mkdir()  # someone's own, which stays as it is
    assert cli("demo", "--out", "my demo").code == 0
    assert list((tmp_path / "my demo-quarter").iterdir()) == []
    books = tmp_path / "my demo-2-quarter"
    months = sorted((books / "reports").iterdir())
    assert [month.name for month in months] == ["2026-07", "2026-08", "2026-09"]
    signed = [(month / "report.json").read_bytes() for month in months]
    missed = [sum(t["result"] != "met" for t in json.loads(b)["thresholds"]) for b in signed]
    assert missed == [0, 4, 1]
    assert (tmp_path / "my demo-2/report.json").read_bytes() == signed[-1]
    audit = ("--trust", "my demo-2.pub", "--source", books / "exports", "--through", "2026-09")
    assert cli("verify", books / "reports", *audit).code == 0
    files = (path for path in tmp_path.rglob("*") if path.is_file())
    assert not any(b"PRIVATE KEY" in path.read_bytes() for path in files)


def test_nothing_is_made_inside_a_signed_report(cli, tmp_path):
    (tmp_path / "report.dsse.json").write_text("{}")
    result = cli("demo")
    assert result.code == 2 and "signed report" in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["report.dsse.json"]


def test_a_demo_that_stops_leaves_nothing(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "AUGUST", ("--period", "2026-07"))
    result = cli("demo")
    assert result.code == 2 and "already closed" in result.err
    assert list(tmp_path.iterdir()) == []
