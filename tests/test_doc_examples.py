"""Runs each page's examples, in order, in a folder that has the files they speak of.

A block that cannot run here says so on its fence: ```sh not-run
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import duckdb
import polars as pl
import pytest
from given import settings, trace, write_records

import execlave_reports as er
from execlave_reports.signing import generate_key

ROOT = Path(__file__).parents[1]
HAVE_THEIR_OWN_TEST = ("inputs.md", "auditing.md", "reports.md", "sampling.md")
PAGES = [ROOT / "README.md", ROOT / "sample_data/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^ *```(\w*)( not-run)?\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
SET_UP = re.compile(r"(make|pip|brew|py -m) |\$env:")


def blocks(page):
    text = page.read_text("utf-8")
    found = [(language, bool(mark), dedent(code)) for language, mark, code in BLOCK.findall(text)]
    assert 2 * len(found) == len(re.findall(r"(?m)^ *```", text)), f"{page.name}: unknown fence"
    return found


def examples(page):
    return [(language, code) for language, not_run, code in blocks(page) if not not_run]


def furnish(code):
    """Makes, in the current folder, what a page's examples take for granted."""
    shutil.copytree(ROOT / "sample_data/exports", "exports/2026-09")
    write_records(Path("exports/2026-10/traces.jsonl"), [trace(at="2026-10-02T12:00:00Z")])
    shutil.copytree(ROOT / "sample_data", "sample_data")
    Path(".proofledger").mkdir()
    shutil.copy("sample_data/exports/proofledger/events.jsonl", ".proofledger")
    if "init compliance" in code and "compliance/exports/" not in code:  # by hand, in the guide
        shutil.copytree("exports", "compliance/exports")
    if not re.search("(keygen|init .*) officer.pem", code):
        generate_key(Path("officer.pem"), None)
    if "--previous 2026-08" in code:
        august = er.load("exports", period="2026-08", as_of="2026-09-01T06:00:00Z")
        august.write_report("2026-08", "officer.pem", "json")
    if "verify audit.zip" in code:  # what the officer hands over
        september = er.load("exports/2026-09", period="2026-09", as_of="2026-10-01T06:00:00Z")
        september.write_report("reports/2026-09", "officer.pem", "json")
        run_shell("execlave-reports pack reports --out audit.zip", {})
        Path("trusted").mkdir()
        shutil.copy("officer.pem.pub", "trusted")


def run_shell(code, _):
    """A command must succeed, unless its comment says that something is broken or missed."""
    joined = code.replace("\\\n", "")
    script = re.sub(
        r"(?m)^(.+?) +# .*\b(broken|missed)\b.*$", r'code=0; \1 || code=$?; [ "$code" = 1 ]', joined
    )
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n" * script.count(" close "))  # the reader agrees to sign
    run = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script],
        env=os.environ | {"PATH": path, "EXECLAVE_REPORTS_PASSPHRASE": "what a reader would type"},
        stdin=terminal,
        capture_output=True,
        text=True,
    )
    os.close(keyboard)
    os.close(terminal)
    assert run.returncode == 0, f"{code}\n{run.stdout}\n{run.stderr}"


def run_sql(code, _):
    with duckdb.connect() as connection:
        assert connection.execute(code).fetchall()


def run_template(code, _):
    Path("templates").mkdir(exist_ok=True)
    Path("templates/report.html").write_text(code, "utf-8")
    Path("own.toml").write_text('[page]\ntemplates = "templates"\n')
    er.load("exports", period="2026-09", settings="own.toml").write_report("own", None, "html")


RUNNERS = {
    "python": exec,
    "sh": run_shell,
    "bash": run_shell,
    "sql": run_sql,
    "jinja": run_template,
    "toml": lambda code, _: settings(code),
}
NOT_CODE = ("text", "json", "csv", "yaml")


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page.name not in HAVE_THEIR_OWN_TEST and examples(page)],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_a_pages_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    furnish("".join(code for _, code in examples(page)))
    names = {}
    for language, code in examples(page):
        assert language in (*RUNNERS, *NOT_CODE), f"Name the language of:\n{code}"
        if language in RUNNERS:
            RUNNERS[language](code, names)


def test_the_sample_is_drawn_filled_in_and_evaluated(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    furnish("")
    draw, evaluate, in_python = (code for _, code in examples(ROOT / "docs/sampling.md"))
    exec(in_python, {})
    run_shell(draw.replace(".xlsx", ".csv"), {})  # the form that a test can fill in
    drawn = pl.read_csv("sample.csv", infer_schema=False)
    drawn.with_columns(result=pl.lit("pass")).write_csv("sample.csv")
    run_shell(evaluate.replace(".xlsx", ".csv"), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)$", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]


def test_the_readme_lists_every_page():
    listed = re.findall(r"(?m)^\| \[.+?\]\(docs/(.+?)\)", (ROOT / "README.md").read_text("utf-8"))
    assert sorted(listed) == sorted(page.name for page in ROOT.glob("docs/*.md"))


def test_only_installing_and_make_targets_are_excused():
    excused = [code for page in PAGES for _, not_run, code in blocks(page) if not_run]
    assert [line for line in "".join(excused).splitlines() if not SET_UP.match(line)] == []
