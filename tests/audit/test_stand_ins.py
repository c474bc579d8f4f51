"""An honest report, recomputed from other exports than the signed ones, never fails."""

import json

import pytest
from given import resolution, settings, trace, unconfirmed, write_records

import execlave_reports as er

LIMIT = "[thresholds]\nmax_high_findings = 0"


def month(number, days=range(1, 32)):
    return [
        trace(id, at=f"2026-{number:02}-{day:02}T12:00:00Z", basis="read_back", ref=id)
        for day in days
        for id in [f"t{number}-{day}"]
    ]


JULY, AUGUST = month(7), [*month(8), unconfirmed("open", at="2026-08-20T13:00:00Z")]
AFTER = month(9, [1, 2])
LATE = trace("late", "error", "2026-07-15T13:00:00Z")
RESOLVED = resolution("t7-3", at="2026-07-04T00:00:00Z")
HELD = {
    "as signed": JULY + AUGUST,
    "changed": JULY[:10] + JULY[11:] + AUGUST,
    "late": [*JULY, LATE, *AUGUST],
    "runs on": JULY + AUGUST + AFTER,
    "own": AUGUST,
}


@pytest.fixture(scope="module")
def signed(tmp_path_factory, key, trust):
    """July, and beside it an August from each of those exports."""
    root = tmp_path_factory.mktemp("stand-ins")

    def sign(name, rows, **options):
        path = write_records(root / "exports" / f"{name}.jsonl", rows)
        data = er.load(path, as_of="2026-09-03", trust=trust, settings=settings(LIMIT), **options)
        data.write_report(root / name, key, "json")
        return root / name

    july = sign("july", JULY, period="2026-07")
    return {name: sign(name, rows, period="2026-08", previous=july) for name, rows in HELD.items()}


def recomputed(report, trust, folder, rows):
    write_records(folder / "given" / "again.jsonl", rows[::-1])
    return er.verify_report(report, trust, sources=folder / "given").recomputation


@pytest.mark.parametrize(
    ("made_from", "held", "code"),
    [
        *((name, "own", 3) for name in ("changed", "late", "runs on")),
        *((name, "as signed", 3) for name in ("changed", "late")),
        ("as signed", "late", 3),
        ("as signed", "runs on", 0),
        ("runs on", "as signed", 0),
    ],
)
def test_other_records_outside_the_period(signed, trust, tmp_path, made_from, held, code):
    result = recomputed(signed[made_from], trust, tmp_path, HELD[held])
    assert (result.differences, result.exit) == ([], code), result.unchecked


def test_a_kind_that_lay_wholly_before_the_period(write, trust, tmp_path):
    write_records(tmp_path / "all" / "t.jsonl", JULY + AUGUST)
    write_records(tmp_path / "all" / "r.jsonl", [RESOLVED])
    report = write(tmp_path / "all", formats="json", period="2026-08", as_of="2026-09-03")
    assert recomputed(report, trust, tmp_path, JULY + AUGUST).differences == []


@pytest.mark.parametrize("held", ["own", "runs on"])
def test_the_periods_own_figures_still_fail(signed, trust, tmp_path, held):
    rows = [row for row in HELD[held] if row["traceId"] != "open"]
    result = recomputed(signed["as signed"], trust, tmp_path, rows)
    assert "confirmationCoverage.total" in [found.key for found in result.differences]


@pytest.fixture(scope="module")
def paged(tmp_path_factory, write):
    """Its one high finding is about the file: a page that says that there are more."""
    page = tmp_path_factory.mktemp("paged") / "page.json"
    page.write_text(json.dumps({"data": month(8), "meta": {"total": 99}}))
    limits = settings("[thresholds]\nmax_high_findings = 1\nmin_coverage_pct = 50")
    return write(page, formats="json", period="2026-08", as_of="2026-09-01", settings=limits)


def test_a_conclusion_that_rests_on_the_files_is_not_judged(paged, trust, tmp_path):
    assert json.loads((paged / "report.json").read_bytes())["conclusion"]["result"] == "not_met"
    result = recomputed(paged, trust, tmp_path, month(8))
    assert (result.differences, result.exit) == ([], 3)
    assert "conclusion.result" in result.unchecked[0]


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        (lambda body: body["conclusion"].update(result="incomplete"), "conclusion.result"),
        (lambda body: body["history"][-1].update(result="incomplete"), "history[2026-08].result"),
        (
            lambda body: body["thresholds"][1].update(actual=99),
            "thresholds[min_coverage_pct].actual",
        ),
    ],
)
def test_that_excuses_nothing_else(paged, trust, tmp_path, forge, edit, place):
    result = recomputed(forge(paged, edit), trust, tmp_path, month(8))
    assert [found.key for found in result.differences] == [place]
