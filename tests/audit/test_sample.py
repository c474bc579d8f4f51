import csv
import json
from hashlib import sha256

import pytest
from given import AS_OF, PERIOD, outcome, trace, write_records
from python_calamine import CalamineWorkbook
from small_exports import write_exports

SEED = "it's 2026: é"
POPULATIONS = {
    "actions": ["t1", "t2", "t3", "t4", "t5", "t6", "t7"],
    "unevidenced_successes": ["t2", "t7"],
    "manually_closed": ["t5"],
    "settlements": ["e1", "e2"],
    "reviews": ["o1", "o2"],
}


def by_hand(ids, size):
    return sorted(ids, key=lambda id: sha256(f"{SEED}:{id}".encode()).digest())[:size]


def digest(ids):
    return sha256(b"".join(id + b"\n" for id in sorted(map(str.encode, ids)))).hexdigest()


def read(path):
    if path.suffix == ".xlsx":
        return (
            CalamineWorkbook.from_path(path)
            .get_sheet_by_index(0, load_merged_cells=False)
            .to_python()
        )
    return list(csv.reader(path.read_text("utf-8").splitlines()))


@pytest.fixture
def sample(cli, exports, tmp_path):
    def run(population, *more, source=exports, out="s.csv", size=3):
        choice = "--population", population, "--size", size, "--seed", SEED, "--out", tmp_path / out
        return cli("sample", source, "--period", PERIOD, "--as-of", AS_OF, *choice, *more)

    return run


@pytest.mark.parametrize("out", ["s.csv", "s.xlsx"])
@pytest.mark.parametrize(("population", "ids"), POPULATIONS.items())
def test_anyone_can_draw_it_again(population, ids, out, sample, exports, tmp_path):
    done = sample(population, out=out)
    header, *rows = read(tmp_path / out)
    assert f"{len(ids)} records" in done.out
    assert digest(ids) in done.out
    assert [row[0] for row in rows] == by_hand(ids, 3)
    for row in rows:
        lines = (exports / row[header.index("file")]).read_text().splitlines()
        assert f'"{row[0]}"' in lines[int(row[header.index("row")]) - 1]


@pytest.mark.parametrize(
    ("population", "ids"), [("actions", ["t6", "t7"]), ("settlements", ["e2"]), ("reviews", ["o2"])]
)
def test_scope_narrows_the_population(population, ids, sample):
    assert json.loads(sample(population, "--agent", "b", "--json").out)["ids"] == by_hand(ids, 3)


def test_awkward_ids_are_hashed_as_exported(sample, tmp_path):
    ids = ["Z", "a", "é", "=1+1", "007", "😀", "\uff5e"]
    source = write_exports(tmp_path / "x", traces=[trace(id) for id in ids])
    drawn = json.loads(sample("actions", "--json", source=source, size=9, out="s.xlsx").out)
    assert (drawn["ids"], drawn["populationSha256"]) == (by_hand(ids, 9), digest(ids))
    assert [row[0] for row in read(tmp_path / "s.xlsx")[1:]] == by_hand(ids, 9)


def test_an_empty_population(sample, exports, tmp_path):
    done = sample("reviews", "--json", source=exports / "traces.jsonl")
    assert json.loads(done.out)["populationSha256"] == digest([])
    assert len(read(tmp_path / "s.csv")) == 1


def test_an_unknown_population(sample):
    done = sample("traces")
    assert (done.code, "--population takes actions" in done.err) == (2, True)


def test_a_review_that_only_its_outcome_shows_is_drawn(sample, tmp_path):
    stages = {"o1": "approved", "o2": "pending", "o3": "rejected", "o4": "not_required"}
    rows = [outcome(id, humanReviewStatus=stage) for id, stage in stages.items()]
    assert sample("reviews", source=write_records(tmp_path / "o.jsonl", rows)).code == 0
    drawn = csv.DictReader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: (row["decision"], row["row"]) for row in drawn} == {
        "o1": ("approved", "1"),
        "o3": ("rejected", "3"),
    }
