"""One set of six traces as other tools write it, and the faults that they once hid."""

import pytest
from given import SAMPLES, pick
from saved import refused

from execlave_reports import api

FORMS, FAULTS = SAMPLES / "forms", SAMPLES / "faults"
WHEN = {"period": "2026-09", "as_of": "2026-10-01T06:00:00Z"}
CHAINS = ("chain-fused-line", "splunk-search-chain")
REFUSED = {
    FORMS / "cloudwatch-prefix": "before the JSON",
    FORMS / "delta-table": "Delta table",
    FORMS / "hive-organization": "--organization",
    FORMS / "spark-backslash-csv": "backslash",
    FAULTS / "chain-passed-over": "events.jsonl.1",
    FAULTS / "empty-events-key": "no known kind",
    FAULTS / "passed-over": "traces-2.txt",
    FAULTS / "xlsx-stray-cell": "row 50001",
}
SAME = [
    p for p in sorted(FORMS.iterdir()) if p.is_dir() and p not in REFUSED and p.name not in CHAINS
]


@pytest.fixture
def sample(given):
    def load(path, **options):
        own = path.with_suffix(".toml")
        return given(path, **WHEN, settings=own if own.exists() else None, **options)

    return load


@pytest.mark.parametrize("path", [FORMS / "clean.jsonl", *SAME], ids=lambda path: path.name)
def test_each_form_gives_the_clean_result(sample, path):
    found = sample(path)
    figures = pick(found.one("coverage"), "total coverage_pct evidenced_pct backlog")
    assert figures == (5, 80.0, 60.0, 1)
    if path.with_suffix(".toml").exists():
        assert found.one("corroboration")["corroborated"] == 2


@pytest.mark.parametrize("path", REFUSED, ids=lambda path: path.name)
def test_what_is_not_read_is_refused_with_its_cause(given, path):
    refused(given, path, **WHEN, saying=[REFUSED[path]])


@pytest.mark.parametrize("name", CHAINS)
def test_a_chain_survives_its_wrapper(name):
    assert pick(api.verify_chains(FORMS / name), "verdict events") == ("intact", 6)


def test_folders_narrow_the_scope(sample):
    assert sample(FORMS / "hive-organization", organization="org_a").one("coverage")["total"] == 3
    assert sample(FORMS / "hive-environment", environment="staging").one("coverage")["total"] == 1


def test_nested_fields_are_mapped(sample):
    found = sample(FAULTS / "nested-mapping")
    assert found.one("action_breakdown")["evidenced_success"] == 1
    assert pick(found.one("traces"), "environment cost_usd") == ("staging", 1.5)


def test_a_sheet_of_other_columns_is_signed_as_holding_rows(sample):
    [entry] = sample(FAULTS / "sheet").body["passedOver"]
    assert pick(entry, "part holdsRows") == ("Week2", True)
