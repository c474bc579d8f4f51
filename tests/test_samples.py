"""Files that the vendor's SDK wrote, and forms that other tools have silently misread."""

import pytest
from given import SAMPLES, pick

AWKWARD = SAMPLES / "awkward"


def test_what_the_execlave_sdk_sent(given):
    files = sorted((SAMPLES / "sdk").glob("execlave-*"))
    body = given(*files, period="2027-01", as_of="2027-01-03T00:00:00Z").body
    coverage = body["confirmationCoverage"]
    assert pick(coverage, "total confirmed unevidencedSuccess backlog") == (10, 7, 2, 2)
    assert pick(coverage, "coveragePct evidencedPct") == (70.0, 50.0)
    waits = body["timeToConfirmation"]
    assert pick(waits, "medianMinutesToConfirmation p95MinutesToConfirmation") == (20.0, 29.0)
    assert pick(body["derivedOutcomes"], "resolved contradicted") == (3, 1)
    assert pick(body["unconfirmedQueue"], "aged waiting") == (1, 1)


@pytest.mark.parametrize(
    "name", sorted(path.name for path in AWKWARD.iterdir() if not path.name.startswith("refuse-"))
)
def test_an_awkward_file_reads_like_the_clean_one(given, name):
    agent = given(AWKWARD / name).one("coverage_by_agent")
    assert pick(agent, "agent_id total confirmed unevidenced_success backlog") == (
        "007",
        3,
        2,
        1,
        1,
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("refuse-cut-off.jsonl", ["row 3", "cut off"]),
        ("refuse-day-or-month.csv", ["row 2", "09/10/2026 10:00", "date_order"]),
        ("refuse-fused-rows.csv", ["row 2", "fused"]),
        ("refuse-rewritten-trace.jsonl", ["row 3", "row 4", "conflict", "tr_3", "status"]),
    ],
)
def test_a_damaged_file_is_refused_with_its_row_and_the_cause(cli, tmp_path, name, words):
    result = cli("report", AWKWARD / name, "--draft", "--format=json", "--out", tmp_path / "out")
    assert result.code == 2
    assert [word for word in [name, *words] if word not in result.err] == []
