import json
import os
import subprocess
import sys

import pytest

from execlave_reports.cli.passphrase import ask_passphrase
from execlave_reports.errors import ReportsError
from execlave_reports.signing import fingerprint, generate_key, load_private_key


def test_keygen_encrypts_with_the_variable(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("EXECLAVE_REPORTS_PASSPHRASE", "sésame ouvre-toi")
    path = tmp_path / "new/folder/a.key"

    result = cli("keygen", path, "--json")

    assert result.code == 0
    assert json.loads(result.out) == {
        "privateKey": str(path),
        "publicKey": f"{path}.pub",
        "fingerprint": fingerprint(load_private_key(path, ask_passphrase)),
        "encrypted": True,
    }
    assert path.read_text().startswith("-----BEGIN ENCRYPTED PRIVATE KEY-----")
    assert path.stat().st_mode & 0o777 == 0o600


def test_keygen_without_a_passphrase(cli, tmp_path):
    result = cli("keygen", tmp_path / "key", "--no-passphrase")
    assert fingerprint(load_private_key(tmp_path / "key", pytest.fail)) in result.out


def test_keygen_prompts_twice_on_a_terminal(cli, tmp_path, monkeypatch):
    answers = iter(["typo", "tpyo", "sesame", "sesame"])
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr("click.termui.hidden_prompt_func", lambda _: next(answers))
    result = cli("keygen", tmp_path / "key")
    assert fingerprint(load_private_key(tmp_path / "key", lambda: "sesame")) in result.out


def test_no_terminal_and_no_variable_is_an_error(cli, tmp_path):
    result = cli("keygen", tmp_path / "key")
    assert result.code == 2
    assert "--no-passphrase" in result.err
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(ReportsError, match="EXECLAVE_REPORTS_PASSPHRASE"):
        ask_passphrase()


@pytest.mark.parametrize("existing", ["key", "key.pub"])
def test_never_overwrites(existing, cli, tmp_path):
    (tmp_path / existing).write_text("precious")
    assert cli("keygen", tmp_path / "key", "--no-passphrase").code == 2
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {existing: "precious"}


def test_a_failed_write_leaves_nothing(tmp_path, monkeypatch):
    def full_on_the_second_file(_):
        if (tmp_path / "key.pub").exists():
            raise OSError("disk full")

    monkeypatch.setattr(os, "fsync", full_on_the_second_file)
    with pytest.raises(OSError, match="disk full"):
        generate_key(tmp_path / "key", None)
    assert list(tmp_path.iterdir()) == []


def test_an_empty_passphrase_does_not_make_a_plain_key(tmp_path):
    with pytest.raises(ReportsError, match="passphrase"):
        generate_key(tmp_path / "key", "")


@pytest.mark.parametrize("guess", ["wrong", "", "x" * 2000], ids=len)
def test_wrong_passphrase(guess, tmp_path):
    generate_key(tmp_path / "key", "sesame")
    with pytest.raises(ReportsError, match="Wrong passphrase"):
        load_private_key(tmp_path / "key", lambda: guess)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("RSA -pkeyopt rsa_keygen_bits:1024", "weak RSA key of 1024 bits"),
        ("EC -pkeyopt ec_paramgen_curve:secp256k1", "unsupported"),
        ("EC -pkeyopt ec_paramgen_curve:secp112r1", "unsupported"),
        ("X25519", "unsupported"),
    ],
)
def test_weak_and_unsupported_keys(options, message, tmp_path):
    path = tmp_path / "key"
    make = ["openssl", "genpkey", "-out", path, "-algorithm", *options.split()]
    subprocess.run(make, check=True, capture_output=True)
    with pytest.raises(ReportsError, match=f" {message}"):
        load_private_key(path, pytest.fail)


def test_mistakes_are_named_without_showing_the_key(tmp_path):
    generate_key(tmp_path / "key", None)
    text = (tmp_path / "key").read_text()
    (tmp_path / "cut").write_text(text[:120])
    mistakes = {
        "key.pub": "is a public key",
        "cut": "is damaged",
        "absent": "Cannot read",
        text: "in place of a path",
    }
    for name, message in mistakes.items():
        with pytest.raises(ReportsError, match=message) as error:
            load_private_key(tmp_path / name, pytest.fail)
        assert text.splitlines()[1] not in str(error.value)
