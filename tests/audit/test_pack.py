"""The zip file for an auditor: what goes in, and what `verify` will open."""

import json
import shutil
import stat
import tempfile
import warnings
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest
from given import trace, write_records

import execlave_reports as er
from execlave_reports.assurance import unpack
from execlave_reports.render.verifier import verifier_html
from execlave_reports.series.pack import write_pack

JULY = "reports/2026-07/report.json"


@pytest.fixture(scope="module")
def root(tmp_path_factory, key, trust):
    root, previous = tmp_path_factory.mktemp("packed"), None
    for month in (7, 8):
        write_records(
            root / f"exports/{month}.jsonl", [trace(f"t{month}", at=f"2026-0{month}-10T12:00:00Z")]
        )
        when = {"period": f"2026-0{month}", "as_of": f"2026-0{month + 1}-02T00:00:00Z"}
        data = er.load(root / "exports", previous=previous, trust=trust, **when)
        previous = root / "reports" / when["period"]
        data.write_report(previous, key, "json")
    write_pack(root / "reports", root / "2026.zip")
    return root


@pytest.fixture
def rezip(root, tmp_path, monkeypatch):
    """Writes the pack again, uncompressed and with changes. No temporary file may stay."""
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))

    def run(*added, change=lambda name, content: (name, content)):
        path = tmp_path / "other.zip"
        with ZipFile(root / "2026.zip") as old, ZipFile(path, "w") as new:
            kept = filter(None, (change(name, old.read(name)) for name in old.namelist()))
            with warnings.catch_warnings(action="ignore"):  # of doubled names
                for name, content in (*kept, *added):
                    new.writestr(name, content)
        return path

    yield run
    databases = set(scratch.glob("execlave-reports-*"))  # of recomputing, which go at exit
    assert set(scratch.iterdir()) == databases


def entry(name, mode=stat.S_IFREG, method=ZIP_DEFLATED):
    info = ZipInfo(name)
    info.external_attr, info.compress_type = mode << 16, method
    return info


def test_only_the_reports_own_files_are_packed(cli, root, key, tmp_path):
    reports = shutil.copytree(root / "reports", tmp_path / "reports")
    own = {p.relative_to(tmp_path).as_posix() for p in reports.rglob("*") if p.is_file()}
    shutil.copytree(root / "exports", reports / "exports")
    shutil.copy(key, reports)
    (reports / "2026-07/._export").write_text("a prompt")
    er.load(root / "exports", period="2026-08").write_report(reports / "draft", None, "json")
    done = cli("pack", reports, "--out", tmp_path / "a.zip", "--json")
    assert json.loads(done.out)["leftOut"] == ["draft", "exports", "officer.pem"]
    with ZipFile(tmp_path / "a.zip") as pack:
        assert set(pack.namelist()) == own | {"README.txt", "verify.html"}
        assert pack.read("verify.html").decode() == verifier_html()
        assert b"by another route" in pack.read("README.txt")
    assert (tmp_path / "a.zip").read_bytes() == (root / "2026.zip").read_bytes()
    for out in ("a.zip", "a.txt", "reports/2026-07/a.zip"):
        assert cli("pack", reports, "--out", tmp_path / out).code == 2

    shutil.copy(root / "exports/7.jsonl", reports / "2026-07")
    done = cli("pack", reports, "--out", tmp_path / "b.zip")
    assert (done.code, "'7.jsonl' was added" in done.out) == (1, True)
    assert not (tmp_path / "b.zip").exists()


def test_a_pack_reads_as_its_folder_does(cli, root, trust, rezip):
    options = "--trust", trust, "--through", "2026-08", "--json"
    expected = cli("verify", root / "reports", *options)
    assert expected.code == 0
    assert cli("verify", root / "2026.zip", *options).out == expected.out
    for rename in (lambda name: f"2026/{name}", lambda name: name.replace("/", "\\")):
        pack = rezip(change=lambda name, content, rename=rename: (rename(name), content))
        assert cli("verify", pack, *options).out == expected.out
    series = er.verify_series(root / "2026.zip", trust, sources=root / "exports")
    assert (series.exit, series.months["period"].to_list()) == (0, ["2026-07", "2026-08"])
    assert series.reports[0].folder == root / "2026.zip/reports/2026-07"


def test_changes_fail(trust, rezip):
    for change in (
        lambda name, content: (name, content + b" " * (name == JULY)),
        lambda name, content: None if "2026-07" in name else (name, content),
    ):
        assert er.verify_series(rezip(change=change), trust).exit == 1
    assert er.verify_series(rezip(("reports/2026-07/more.csv", "")), trust).exit == 1


def test_a_pack_never_vouches_for_itself(cli, trust, rezip, tmp_path):
    pack = rezip(("trusted/officer.pub", trust.read_bytes()))
    done = cli("verify", pack)
    assert (done.code, "trusted in the pack is not a report" in done.out) == (3, True)
    assert [cli("verify", pack, "--trust", keys).code for keys in (pack, tmp_path)] == [2, 2]
    pack.write_bytes(trust.read_bytes() + pack.read_bytes())
    assert cli("verify", pack, "--trust", tmp_path).code == 2


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "twice") for name in (JULY, JULY.upper(), f"{JULY}/x", "reports")),
        *((name, "unsafe") for name in ("../x", "a/../../x", "..\\x", "C:x", "a//b", "a/NUL.txt")),
        (entry("reports/link", stat.S_IFLNK), "a link"),
        (entry("x", method=ZIP_BZIP2), "unusual way"),
    ],
)
def test_odd_entries_are_refused(cli, trust, rezip, name, cause):
    done = cli("verify", rezip((name, "x")), "--trust", trust)
    assert (done.code, cause in done.err) == (2, True)


def test_limits_and_damage(cli, rezip, monkeypatch, tmp_path):
    assert "unsafe" in cli("verify", rezip((str(tmp_path / "x"), "x"))).err
    with ZipFile(tmp_path / "zeros.zip", "w") as zeros:
        zeros.writestr(entry("x"), bytes(65 << 20))
    assert "200 times" in cli("verify", tmp_path / "zeros.zip").err
    pack = rezip()
    whole = pack.read_bytes()
    for content in (whole[:-40], whole.replace(b"SIGNED REPORTS", b"signed reports"), b""):
        pack.write_bytes(content)
        assert "damaged" in cli("verify", pack).err
    monkeypatch.setattr(unpack, "MAX_BYTES", 1 << 20)
    assert "GiB" in cli("verify", tmp_path / "zeros.zip").err
    monkeypatch.setattr(unpack, "MAX_ENTRIES", 3)
    assert "more than 3 entries" in cli("verify", rezip()).err
