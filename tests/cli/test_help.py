import re
import subprocess
import sys

import click
import pytest

from execlave_reports.cli import COMMANDS, GROUPS
from execlave_reports.cli import cli as group

HEAVY = {"duckdb", "polars", "pyarrow", "matplotlib", "weasyprint", "jinja2", "cryptography"}


def imported_by(*args):
    run = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "execlave_reports", *map(str, args)],
        capture_output=True,
        text=True,
        check=True,
    )
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in run.stderr.splitlines()}


def test_help_imports_nothing_heavy():
    # Listing the commands imports the module of every one.
    assert imported_by("--help") & {*HEAVY, "click"} == {"click"}


def test_plain_verify_imports_only_cryptography(cli, given, tmp_path):
    key = tmp_path / "officer.pem"
    cli("keygen", key, "--no-passphrase")
    given(traces=[]).dataset.write_report(tmp_path / "out", key, "json", allow_empty=True)
    modules = imported_by("verify", tmp_path / "out", "--trust", f"{key}.pub")
    assert modules & HEAVY == {"cryptography"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_help_has_an_example_and_explains_everything(cli, name):
    parameters = group.get_command(click.Context(group), name).params
    assert [p.name for p in parameters if isinstance(p, click.Option) and not p.help] == []
    text = cli(name, "--help").out
    assert f"  execlave-reports {name}" in text
    assert ("A SOURCE is" in text) == any(p.name == "sources" for p in parameters)


def test_no_line_in_the_list_of_commands_is_cut_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert "..." not in cli("--help").out.split("Options:")[1]


def listed(text):
    """The commands under each heading."""
    sections = (part.partition(":\n") for part in text.split("Options:")[1].split("\n\n"))
    return {title: re.findall(r"(?m)^  ([a-z-]+) ", rows) for title, _, rows in sections if rows}


def test_each_command_is_listed_once_under_who_uses_it(cli):
    groups = listed(cli("--help").out)
    assert list(groups) == ["For the officer", "For the auditor", "For the analyst"]
    assert sorted(name for names in groups.values() for name in names) == sorted(COMMANDS)
    for name, names in zip(("close", "verify", "query"), groups.values(), strict=True):
        assert name in names


def test_a_command_in_no_group_is_still_listed(cli, monkeypatch):
    monkeypatch.setitem(GROUPS, "For the auditor", ("verify", "verifier", "sample", "evaluate"))
    assert listed(cli("--help").out)["Other commands"] == ["verify-chain", "diff"]


@pytest.mark.parametrize(
    ("typed", "meant"), [("reprot", "report"), ("verify_chain", "verify-chain")]
)
def test_a_misspelt_command_gets_a_suggestion(cli, typed, meant):
    result = cli(typed)
    assert (result.code, f"Did you mean '{meant}'?" in result.err) == (2, True)


def test_a_wrong_path_to_the_reports_is_told_apart_from_a_pack(cli, tmp_path):
    pack = tmp_path / "audit.zip"
    assert "Nothing has that name" in cli("verify", pack).err
    assert "does not exist" in cli("verify", pack, "--through", "2026-09").err
    pack.touch()
    drawing = ("--population", "actions", "--size", "1", "--seed", "s", "--out", tmp_path / "s.csv")
    assert "Unzip it" in cli("sample", tmp_path, "--report", pack, *drawing).err
