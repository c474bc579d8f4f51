import json
import tomllib

import pytest
from office import Office


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_makes_the_folder_and_the_key(cli, tmp_path):
    name, key, root = 'Ørsted "A" \\ {x}\n[trust]\x7f 🙂', tmp_path / "k.pem", tmp_path / "books"
    result = cli("init", root, "--name", name, "--key", key, "--no-passphrase", "--json")
    assert (result.code, json.loads(result.out)["kept"]) == (0, [])
    assert {p.name for p in root.iterdir()} == {"settings.toml", "exports", "reports", "trusted"}
    assert (root / "trusted/k.pem.pub").read_bytes() == (tmp_path / "k.pem.pub").read_bytes()
    assert not any(b"PRIVATE" in content for content in contents(root).values())
    settings = tomllib.loads((root / "settings.toml").read_text("utf-8"))
    assert settings["organization"]["name"] == name
    assert set(settings["thresholds"]) == {"min_coverage_pct", "min_evidenced_pct", "max_backlog"}


def test_every_line_that_is_switched_off_can_be_switched_on(cli, tmp_path):
    from execlave_reports.settings_file import read_settings

    file = Office(cli, tmp_path).root / "settings.toml"
    lines = file.read_text("utf-8").splitlines()
    on = (line.removeprefix("# ") if " = " in line or "[[" in line else line for line in lines)
    file.write_text("\n".join(on), "utf-8")
    settings = read_settings(file)
    assert (settings.thresholds.max_high_findings, len(settings.exceptions)) == (0, 1)


def test_it_overwrites_nothing(cli, tmp_path):
    office = Office(cli, tmp_path)
    before = contents(tmp_path)
    result = office.init("--name", "Another")
    assert (result.code, contents(tmp_path), "Made" in result.out) == (0, before, False)

    office.key = tmp_path / "elsewhere/officer.pem"
    assert office.init().code == 0
    assert before.items() <= contents(tmp_path).items()
    assert len(set(contents(office.trusted).values())) == 2


def test_an_encrypted_key_is_made_or_used(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("EXECLAVE_REPORTS_PASSPHRASE", "correct horse")
    key = tmp_path / "k.pem"
    for name in "ab":
        assert cli("init", tmp_path / name, "--name", "Acme", "--key", key).code == 0
        public = tmp_path / name / "trusted/k.pem.pub"
        assert public.read_bytes() == (tmp_path / "k.pem.pub").read_bytes()
    assert b"ENCRYPTED" in key.read_bytes()


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--name A --no-passphrase --key books/k.pem", "inside"),
        ("--name A --no-passphrase --key x/../books/exports/k.pem", "inside"),
        ("--name A --no-passphrase --key link/k.pem", "inside"),
        ("--no-passphrase --key k.pem", "--name"),
        ("--name A --key k.pem", "passphrase"),
    ],
)
def test_a_refusal_leaves_nothing(cli, tmp_path, monkeypatch, more, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("EXECLAVE_REPORTS_PASSPHRASE", raising=False)
    (tmp_path / "link").symlink_to("books")
    result = cli("init", "books", *more.split())
    assert (result.code, cause in result.err) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["link"]
