"""Runs the shell commands of docs/auditing.md as they are written."""

import csv
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from execlave_reports.signing import generate_key

PAGE = (Path(__file__).parents[2] / "docs" / "auditing.md").read_text("utf-8")
BLOCKS = re.findall(r"(?s)```bash\n(.*?)```", PAGE)
STEPS, REDRAW, OPENSSL, COSIGN, ROTATE = BLOCKS  # a new block needs a test


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {tools}")


@pytest.fixture
def report(honest, tmp_path):
    return shutil.copytree(honest, tmp_path / "the report")


@pytest.fixture
def bash(report, trust, exports, tmp_path):
    def run(block, **instead):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        names = {"REPORT": report, "KEY": trust, "EXPORTS": exports, "TMPDIR": tmp_path}
        names |= {"PATH": path, "EXECLAVE_REPORTS_PASSPHRASE": "sesame"} | instead
        environment = os.environ | {name: str(value) for name, value in names.items()}
        command = ["bash", "-ec", block]
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return run


@needs("bash", "jq", "sha256sum")
def test_the_steps_and_drawing_the_sample_again(bash, tmp_path):
    done = bash(STEPS)
    assert done.returncode == 0, done.stderr
    assert "Recomputed:" in done.stdout
    (tmp_path / "ids.txt").write_text("".join(f"t{n}\n" for n in range(1, 8)))
    _, *rows = csv.reader((tmp_path / "sample.csv").read_text().splitlines())
    digest, *ids = bash(REDRAW).stdout.splitlines()
    assert digest[:64] in done.stdout
    assert ids == [row[0] for row in rows]


@needs("bash", "jq", "openssl", "sha256sum")
def test_openssl_jq_and_sha256sum(bash, cli, report, trust, tmp_path):
    def verifies(**instead):
        done = bash(OPENSSL, **instead)
        assert (done.returncode == 0) == done.stdout.endswith("\nVerified\n")
        assert "Verification failure" not in done.stdout + done.stderr
        return done.returncode == 0

    generate_key(tmp_path / "second", None)
    assert verifies()
    assert not verifies(KEY="second.pub")
    cli("countersign", report, "--key", tmp_path / "second", "--trust", trust)
    assert verifies()
    assert verifies(KEY="second.pub")
    (report / "added.txt").touch()
    assert not verifies()
    (report / "added.txt").replace(report / "listings/queue.csv")
    assert not verifies()
    (report / "listings/queue.csv").unlink()
    assert not verifies()


@needs("bash", "cosign")
def test_cosign(bash, report, tmp_path):
    generate_key(tmp_path / "stranger", None)
    assert bash(COSIGN).returncode == 0
    assert bash(COSIGN, KEY="stranger.pub").returncode != 0
    (report / "report.json").write_text("{}")
    assert bash(COSIGN).returncode != 0


@needs("bash", "openssl", "sha256sum")
def test_a_new_key_joins_the_old(bash, cli, report, tmp_path):
    done = bash(ROTATE)
    assert done.returncode == 0, done.stderr
    assert f"Fingerprint: {done.stdout.splitlines()[-1][:64]}" in done.stdout
    assert cli("verify", report, "--trust", tmp_path / "trusted").code == 0
