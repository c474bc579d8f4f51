"""`diff`, reconciling with the vendor, and restating a report."""

import hashlib
import json

import pytest
from given import AS_OF, PERIOD, resolution
from small_exports import RECORDS, write_exports

VENDORS = {
    **{"coveragePct": 71.4, "confirmed": 5, "unevidencedSuccess": 2, "evidencedPct": 42.9},
    **{"unconfirmed": 2, "total": 7, "backlog": 1, "scope": "organization"},
    **{"windowFrom": "2026-09-01T02:00:00+02:00", "windowTo": "2026-09-30T23:59:59.999Z"},
}
REASON = "A <late> callback"


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    resolutions = [*RECORDS["resolutions"], resolution("t6")]
    return write_exports(tmp_path_factory.mktemp("corrected"), resolutions=resolutions)


@pytest.fixture
def restate(cli, corrected, key, tmp_path):
    def run(*options, period=PERIOD):
        usual = "--period", period, "--as-of", AS_OF, "--key", key, "--format", "html"
        return cli("report", corrected, *usual, "--out", tmp_path / "new", *options)

    return run


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.*")}


def test_diff_by_figure_and_agent(cli, honest, write, corrected):
    done = cli("diff", honest, write(corrected, formats="json") / "report.json", "--json")
    changes = {
        change["key"]: (change["a"], change["b"]) for change in json.loads(done.out)["changes"]
    }
    assert changes["confirmationCoverage.coveragePct"] == (71.4, 85.7)
    assert changes["agents[b].confirmationCoverage.backlog"] == (1, 0)
    assert not [key for key in changes if key.startswith(("agents[a]", "inputs"))]
    assert "No figure differs." in cli("diff", honest, honest).out


@pytest.mark.parametrize(("total", "differing"), [(7, []), (8, ["total"])])
def test_reconciling_with_the_vendor(total, differing, cli, honest, tmp_path):
    theirs = tmp_path / "vendor.json"
    theirs.write_text(json.dumps({"data": {"confirmationCoverage": VENDORS | {"total": total}}}))
    for sides in ((honest, theirs), (theirs, honest)):
        done = cli("diff", *sides, "--json")
        lines = json.loads(done.out)["figures"]
        assert (done.code, len(lines)) == (len(differing), 10)
        assert [line["key"] for line in lines if not line["agrees"]] == differing


@pytest.mark.parametrize("text", ["", "[]", '{"confirmationCoverage": {}}'])
def test_nothing_to_compare_is_never_agreement(text, cli, honest, tmp_path):
    (tmp_path / "other.json").write_text(text)
    assert cli("diff", honest, tmp_path / "other.json").code == 2


def test_a_restatement(restate, honest, corrected, recompute, forge, tmp_path):
    before = contents(honest)
    assert restate("--supersedes", honest, "--reason", REASON).code == 0
    new, digest = tmp_path / "new", hashlib.sha256(before[honest / "report.json"]).hexdigest()
    section = json.loads((new / "report.json").read_bytes())["supersedes"]
    assert contents(honest) == before
    assert (section["sha256"], section["reason"]) == (digest, REASON)
    assert {"key": "confirmationCoverage.backlog", "old": 1, "new": 0} in section["changes"]

    page_one = (new / "report.html").read_text("utf-8").partition("<nav")[0]
    for text in (digest, "A &lt;late&gt; callback", "Coverage from 71.4% to 85.7%"):
        assert text in page_one
    assert "restates" not in before[honest / "report.html"].decode()
    assert recompute(new, source=corrected)["exitCode"] == 0

    def flatter(body):
        body["supersedes"]["changes"] = [{"key": "confirmationCoverage.total", "old": 7, "new": 9}]

    named = recompute(forge(new, flatter), source=corrected)["named"]
    assert named == {"supersedes.changes[confirmationCoverage.total].new": (9, 7)}


def test_what_cannot_be_restated(restate, honest, forge, tmp_path):
    changed = forge(honest)
    (changed / "report.html").write_text("changed")
    for done, message in (
        (restate("--supersedes", honest), "needs --reason"),
        (restate("--reason", REASON), "goes with --supersedes"),
        (restate("--supersedes", changed, "--reason", REASON), "fails its check"),
        (restate("--supersedes", honest, "--reason", REASON, period="2026-08"), "is of 2026-09"),
    ):
        assert (done.code, message in done.err) == (2, True)
    assert not (tmp_path / "new").exists()
