import json
import shutil
from pathlib import Path

import pytest
from given import AS_OF, PERIOD, execution, trace, write_records
from small_exports import RECORDS, write_exports

import execlave_reports as er
from execlave_reports.signing import generate_key

OLD = Path(__file__).parents[1] / "fixtures/0.1.0"
EXECUTIONS = [
    *RECORDS["executions"],
    execution("=e5", "succeeded", approvedBy="p"),
    execution("e6", "approved"),
    execution("e7", "waiting_for_approval"),
]
SIGNED = {
    "actions": "t1 t2 t3 t4 t5 t6 t7",
    "unevidenced_successes": "t2 t7",
    "manually_closed": "t5",
    "executions": "=e5 e1 e2 e3 e4 e6 e7",
    "approvals": "=e5 e6",
    "settlements": "e1 e2",
    "reviews": "o1 o2",
}


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("signed")
    generate_key(home / "k.pem", None)
    exports = write_exports(home / "exports", executions=EXECUTIONS)
    er.load(exports, period=PERIOD, as_of=AS_OF).write_report(home / "09", home / "k.pem", "json")
    return home


@pytest.fixture
def sample(cli, home, tmp_path):
    shutil.copytree(home / "exports", tmp_path / "exports")

    def run(population, *more, report=home / "09"):
        choice = "--population", population, "--seed", "s", "--out", tmp_path / "s.csv"
        rates = "--confidence", 95, "--tolerable", 5
        return cli("sample", tmp_path / "exports", "--report", report, *choice, *rates, *more)

    return run


@pytest.mark.parametrize(("population", "ids"), SIGNED.items())
def test_the_signed_population_is_drawn(population, ids, sample):
    done = sample(population, "--json")
    assert (done.code, sorted(json.loads(done.out)["ids"])) == (0, ids.split())


@pytest.mark.parametrize(
    ("population", "kind", "old", "new", "code"),
    [
        ("actions", "traces", "2026-08-01", "2026-09-01", 1),
        ("actions", "traces", '"t2"', '"t9"', 1),
        ("actions", "traces", '"t3"', '"t9"', 3),  # no listing names it
        ("executions", "executions", '"e4"', '"e9"', 1),
        ("executions", "executions", '{"', '{ "', 0),
        ("settlements", "settlements", '"e2"', '"e3"', 1),
    ],
)
def test_other_files_than_the_signed(population, kind, old, new, code, sample, tmp_path):
    path = tmp_path / f"exports/{kind}.jsonl"
    path.write_text(path.read_text().replace(old, new))
    assert (sample(population).code, (tmp_path / "s.csv").exists()) == (code, code != 1)


@pytest.mark.parametrize(("day", "code"), [("09-20", 1), ("10-20", 0)])
def test_a_file_that_the_report_does_not_name(day, code, sample, tmp_path):
    write_records(tmp_path / "exports/more.jsonl", [trace("t9", at=f"2026-{day}T12:00:00Z")])
    assert sample("actions").code == code


def test_a_changed_report(sample, home, tmp_path):
    copy = shutil.copytree(home / "09", tmp_path / "09")
    (copy / "listings/period_executions.csv").write_text("execution_id\n")
    assert sample("actions", report=copy).code == 1


@pytest.mark.parametrize("more", [("--timezone", "UTC"), ("--size", 3)])
def test_options_that_contradict(more, sample):
    done = sample("actions", *more)
    assert (done.code, more[0] in done.err) == (2, True)


def test_what_is_carried_over_is_not_drawn(home, tmp_path):
    later = [execution("e8", "succeeded", at="2026-10-20T12:00:00Z")]
    source = write_records(tmp_path / "executions.jsonl", later)
    link = {"previous": home / "09", "trust": home / "k.pem.pub"}
    data = er.load(source, period="2026-10", as_of="2026-11-02T00:00:00Z", **link)
    body = data.write_report(tmp_path / "10", home / "k.pem", "json")
    result = er.sample_report(tmp_path / "10", source, "executions", 9, "s")
    assert (body["executions"]["carriedOver"], result.ok, result.sample.ids) == (1, True, ["e8"])


@pytest.mark.parametrize("population", ["actions", "unevidenced_successes", "reviews"])
def test_a_report_of_the_first_release(population):
    assert er.sample_report(OLD / "report", OLD / "exports", population, 3, "s").ok


@pytest.mark.parametrize("filled", [",fail,\n", ",,asked for the receipt\n"])
def test_work_is_never_overwritten(filled, sample, tmp_path):
    path = tmp_path / "s.csv"
    assert sample("actions").code == sample("reviews").code == 0
    assert path.read_text().partition("\n")[0].endswith(",result,comment")
    path.write_text(work := path.read_text().replace(",,\n", filled, 1))
    assert (sample("actions").code, path.read_text()) == (2, work)
