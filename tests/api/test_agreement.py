"""The API, `query --json` and report.json give the same value for every figure."""

import json
from datetime import date, datetime
from decimal import Decimal
from functools import reduce
from pathlib import Path

import pytest

from execlave_reports.cli import main, options
from execlave_reports.engine.catalog import catalog

SAMPLE = Path(__file__).parents[2] / "sample_data"
ARGUMENTS = [
    *(str(SAMPLE / "exports"), "--settings", str(SAMPLE / "settings.toml")),
    *("--period", "2026-09", "--as-of", "2026-10-01T06:00:00Z"),
]
FIGURES = [query for query in catalog().public if "report" in query.tags]
PLACES = {figure.tags["report"] for figure in FIGURES}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    out = tmp_path_factory.mktemp("agreement") / "report"
    with pytest.raises(SystemExit):
        main(["report", *ARGUMENTS, "--draft", "--format", "json", "--out", str(out)])
    return json.loads((out / "report.json").read_bytes())


@pytest.fixture(scope="module")
def loaded():
    return {}


@pytest.fixture
def query(cli, monkeypatch, loaded):
    """`query NAME --json`. The command reads the files once for all names, to save time."""
    load = options.load_dataset

    def load_once(*sources, **selection):
        if not loaded:
            loaded["data"] = load(*sources, **selection)
        return loaded["data"]

    monkeypatch.setattr(options, "load_dataset", load_once)
    return lambda name: json.loads(cli("query", name, *ARGUMENTS, "--json").out)


def plain(value):
    """Takes away what may differ: the spelling of keys, and JSON's lack of types."""
    if isinstance(value, dict):
        return {key.replace("_", "").lower(): plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, datetime):
        return value.isoformat(timespec="milliseconds").replace("+00:00", "Z")
    if isinstance(value, date):
        return value.isoformat()
    return float(value) if isinstance(value, Decimal) else value


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: figure.name)
def test_a_figure_is_the_same_three_ways(figure, september, report, query):
    signed = reduce(dict.get, figure.tags["report"].split("."), report)
    if isinstance(signed, dict):  # a figure that lies inside this one is a case of its own
        signed = {k: v for k, v in signed.items() if f"{figure.tags['report']}.{k}" not in PLACES}
    rows = plain(september.query(figure.name).to_dicts())
    assert plain(query(figure.name)) == rows
    if september.session.applies(figure):
        assert plain([signed] if figure.is_one_row else signed) == rows
    else:  # a report leaves out a figure whose kind of record was not given
        assert signed is None


def test_coverage_by_agent_is_the_reports_block_for_each_agent(september, report, query):
    rows = plain(september.coverage_by_agent().to_dicts())
    assert rows == plain(query("coverage_by_agent"))
    for row, agent in zip(rows, plain(report["agents"]), strict=True):
        signed = agent | agent["confirmationcoverage"] | agent["derivedoutcomes"]
        signed |= agent["timetoconfirmation"]
        signed["confirmations"] = signed["count"]
        assert row == {key: signed[key] for key in row}


def test_figures_are_those_of_the_report_and_of_the_samples_own_page(september, report):
    figures = september.figures()
    assert plain(figures) == plain({key: report[key] for key in figures})
    coverage = september.coverage().select("total", "confirmed", "coverage_pct", "evidenced_pct")
    assert coverage.row(0) == (2000, 1828, 91.4, 80.8)
    assert september.actions().height == 2000
