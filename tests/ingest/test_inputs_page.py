"""docs/inputs.md agrees with the declared kinds, and its examples load."""

import re
from pathlib import Path

import pytest
from given import pick, settings
from saved import read, save, utc

from execlave_reports.ingest import limits
from execlave_reports.kinds import kinds

PAGE = (Path(__file__).parents[2] / "docs" / "inputs.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### `(\w+)`(.*?)(?=^##)", PAGE, re.MULTILINE | re.DOTALL))
KINDS = [name for name in kinds() if name != "audit_events"]


def quoted(cell):
    return tuple(re.findall("`(.+?)`", cell))


def example(text, language):
    return re.search(f"```(?:{language})\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("kind", KINDS)
def test_the_fields_are_those_declared(kind):
    rows = [line.split("|")[1:-1] for line in re.findall(r"^\| \**`.*", SECTIONS[kind], re.M)]
    listed = [
        (*quoted(name), "**" in name, quoted(words), quoted(names))
        for name, _, words, names in rows
    ]
    assert listed == [(f.path, f.required, f.words, f.names) for f in kinds()[kind].fields.values()]


def test_each_example_is_one_record_of_its_kind(given, tmp_path):
    for number, kind in enumerate(KINDS):
        save(tmp_path / f"{number:02}", example(SECTIONS[kind], "json|csv"))
    inputs = sorted(given(tmp_path).rows("inputs"), key=lambda row: row["name"])
    assert [pick(row, "kind loaded") for row in inputs] == [(kind, 1) for kind in KINDS]


def test_the_example_settings_do_what_they_say(given, tmp_path):
    text = "traceId;Bot;timestamp;status;costUsd\nt1;Zoë;02/09/2026;OK;1,250\n"
    path = save(tmp_path / "a.csv", text.encode("cp1252"))
    found = given(path, settings=settings(example(PAGE, "toml")))
    assert read(found, "agent_id timestamp status cost_usd") == [
        ("Zoë", utc(2026, 9, 2), "success", 1.25)
    ]


def test_the_limits_are_those_in_force():
    stated = PAGE.partition("## Limits")[2]
    sizes = (limits.RECORD_BYTES // limits.MB, limits.UNPACKED_BYTES // limits.MB)
    expected = [f"{sizes[0]}", f"{limits.NESTING}", f"{sizes[1]:,}", f"{limits.UNPACKED_RATIO}"]
    assert re.findall(r"\d[\d,]*", stated) == expected
