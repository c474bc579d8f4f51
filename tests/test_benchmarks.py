"""The benchmarks run and their figures agree. Nothing here is timed."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import pytest


@pytest.fixture
def compete(monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(Path(__file__).parents[1])  # benchmarks/ is not installed
    cache, cases, runner = (import_module(f"benchmarks.{m}") for m in ("cache", "cases", "compete"))

    def run(name, *, large=False, first=None, **options):
        if large:
            monkeypatch.setattr(cache, "LARGE", 0)
        case = cases.CASES[name]
        case = replace(case, shape=replace(case.shape, size=300))
        if first:
            baseline, *others = case.contenders
            case = replace(case, contenders=(replace(baseline, command=first), *others))
        return runner.compete(case, cache.exports(case.shape, tmp_path), 1, **options)

    return run


@pytest.mark.parametrize(
    ("name", "large", "baseline"),
    [
        ("report-typical", False, "pandas"),
        ("equal-work", True, "polars, equal work"),
        ("chain-runs", False, "vendor's verifier"),
        ("chain-runs", True, "vendor's verifier"),
        ("chain-break", False, "the generator's counts"),
        ("spans-deep", False, "Python script"),
    ],
)
def test_the_figures_agree(compete, name, large, baseline):
    results = compete(name, large=large)
    assert [result.failure for result in results] == [None] * len(results)
    assert results[-1].checked_against == baseline


def test_a_failure_does_not_stop_the_rest(compete):
    baseline, ours = compete("chain-runs", first="-c 'raise SystemExit(7)'")
    assert "ended with 7" in baseline.failure
    assert (ours.failure, ours.checked_against) == (None, "the generator's counts")


def test_wrong_figures_are_a_failure(compete):
    _, ours = compete("chain-runs", first="-c 'import json; print(json.dumps(dict(events=1)))'")
    assert "events: 300, baseline 1" in ours.failure
