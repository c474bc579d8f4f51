import json
import os
import shutil
import subprocess
import sys

import pytest

from execlave_reports.errors import ReportsError
from execlave_reports.signing import fingerprint, generate_key, sign_folder, verify_folder


def write(name, text="x"):
    def change(folder):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)

    return change


def remove(name):
    return lambda folder: (folder / name).unlink()


def link_to_copy(name):
    def change(folder):
        (folder / name).symlink_to((folder / name).rename(folder.parent / "copy"))

    return change


CHANGES = {
    "figures": (write("report.json", "{}"), "'report.json' was changed"),
    "page": (write("report.html"), "'report.html' was changed"),
    "listing": (write("listings/queue.csv"), "'listings/queue.csv' was changed"),
    "own key": (write("signer.pub"), "signer.pub"),
    "envelope": (write("report.dsse.json"), "not valid JSON"),
    "no figures": (remove("report.json"), "'report.json' is missing"),
    "no listing": (remove("listings/queue.csv"), "'listings/queue.csv' is missing"),
    "no own key": (remove("signer.pub"), "signer.pub"),
    "no envelope": (remove("report.dsse.json"), "report.dsse.json is missing"),
    "added": (write("errata.pdf"), "'errata.pdf' was added"),
    "added hidden": (write("a/.b/.c"), "'a/.b/.c' was added"),
    "added envelope": (write("listings/report.dsse.json"), "was added"),
    "added under litter": (write(".DS_Store/a"), "'.DS_Store/a' was added"),
    "added with newline": (write("a\nVerified"), r"'a\nVerified' was added"),
    "added link": (lambda f: (f / "Thumbs.db").symlink_to("nowhere"), "'Thumbs.db' was added"),
    "added loop": (lambda f: (f / "loop").symlink_to(f), "'loop' was added"),
    "added pipe": (lambda f: os.mkfifo(f / "pipe"), "'pipe' was added"),
    "linked file": (link_to_copy("report.json"), "replaced by a link"),
    "linked folder": (link_to_copy("listings"), "'listings/queue.csv' is missing"),
    "linked envelope": (link_to_copy("report.dsse.json"), "is a link"),
}


def test_an_untouched_report_verifies(cli, signed, key, trust):
    result = cli("verify", signed, "--trust", trust)
    assert result.code == 0
    assert result.out.startswith("Verified")
    for fact in ("Acme Freight", "2026-09 ", "agent refund-bot", "2026-10-03", fingerprint(key)):
        assert fact in result.out


def test_json_output(cli, signed, key, trust):
    summary = json.loads(cli("verify", signed, "--trust", trust, "--json").out)
    report = json.loads((signed / "report.json").read_text())
    assert (summary["status"], summary["signers"]) == ("verified", [fingerprint(key)])
    for name in ("period", "scope", "asOf"):
        assert summary[name] == report[name]


@pytest.mark.parametrize("name", CHANGES)
def test_every_change_fails(name, cli, signed, trust):
    change, message = CHANGES[name]
    change(signed)
    for options in (["--trust", trust], [], ["--trust", signed / "signer.pub"]):
        result = cli("verify", signed, *options)
        assert result.code == 1
        assert message in result.out
        assert "Acme" not in result.out


def test_file_manager_litter_is_passed_over(unsigned, key, trust):
    write(".DS_Store", "before")(unsigned)
    sign_folder(unsigned, key, {})
    for name in (".DS_Store", "listings/Thumbs.db", "desktop.ini"):
        write(name)(unsigned)
    assert verify_folder(unsigned, trust).exit == 0


def test_a_strangers_key_fails(unsigned, stranger, trust):
    sign_folder(unsigned, stranger, {})
    result = verify_folder(unsigned, trust)
    assert (result.exit, result.signers, result.report) == (1, (), None)
    assert result.untrusted_signers == (fingerprint(stranger),)


def test_the_folders_own_key_is_never_trusted(cli, signed, key, tmp_path):
    (tmp_path / "alias").symlink_to(signed)
    (tmp_path / "links").mkdir()
    (tmp_path / "links/a.pub").symlink_to(signed / "signer.pub")
    inside = ["report", "report/signer.pub", "keys/../report", "alias/signer.pub", "links"]
    for options in ([], *(["--trust", tmp_path / name] for name in inside)):
        result = cli("verify", signed, *options)
        assert result.code == 3
        assert f"{fingerprint(key)} (NOT trusted)" in result.out


def test_keys_rotate_and_are_revoked_in_a_trust_folder(signed, trust, tmp_path):
    keys = trust.parent
    generate_key(keys / "next", None)
    (keys / "notes.bin").write_bytes(b"\xff\x00")
    shutil.copytree(signed, keys / "old-report")
    assert verify_folder(signed, keys).exit == 0
    trust.unlink()
    assert verify_folder(signed, keys).exit == 1


@pytest.mark.parametrize("name", ["absent", "keys/officer", "."])
def test_trust_without_a_public_key_is_bad_input(name, cli, signed, tmp_path):
    assert cli("verify", signed, "--trust", tmp_path / name).code == 2


@pytest.mark.parametrize("name", ["absent", "keys", "report/report.json"])
def test_not_a_report_folder(name, cli, signed, trust, tmp_path):
    result = cli("verify", tmp_path / name, "--trust", trust)
    assert result.code == 2
    assert "not a report folder" in result.err


def test_a_draft_fails_even_if_signed(unsigned, key, trust):
    write("report.json", '{"draft": true}')(unsigned)
    before = verify_folder(unsigned, trust)
    sign_folder(unsigned, key, {})
    for result in (before, verify_folder(unsigned, trust)):
        assert result.exit == 1
        assert result.problems[0].startswith("This is a draft")


def test_odd_report_fields_are_printed_safely(cli, unsigned, stranger):
    report = {"period": [], "scope": 7, "asOf": "x\nVerified: \x1b[2J\ud800"}
    write("report.json", json.dumps(report))(unsigned)
    sign_folder(unsigned, stranger, {})
    assert r"x\nVerified: \x1b[2J\ud800" in cli("verify", unsigned).out
    assert json.loads(cli("verify", unsigned, "--json").out)["exitCode"] == 3


def test_a_signature_is_never_replaced(signed, stranger, trust):
    with pytest.raises(ReportsError, match="already signed"):
        sign_folder(signed, stranger, {})
    assert verify_folder(signed, trust).exit == 0


def test_a_link_is_not_signed(unsigned, key):
    link_to_copy("report.html")(unsigned)
    with pytest.raises(ReportsError, match="ordinary files"):
        sign_folder(unsigned, key, {})


def test_verify_imports_nothing_heavy(signed, trust):
    command = [sys.executable, "-X", "importtime", "-m", "execlave_reports", "verify", signed]
    run = subprocess.run([*command, "--trust", trust], capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in run.stderr.splitlines()}
    assert "cryptography" in imported
    assert not imported & {"duckdb", "weasyprint", "jinja2", "polars", "pyarrow"}
