"""The settings that a report signs must be able to read every file of the warehouse."""

import pytest
from given import settings, trace, write_records
from saved import refused

OK = 'input.keywords.traces.status.OK = "success"\n'
RECIPE = """[chains.recipes.own]
recognised_by = ["h"]
id = "i"
hash = "h"
link = "l"
serialiser = "{}"
"""


@pytest.fixture
def load(cli, tmp_path):
    def run(id, status, text):
        (tmp_path / "s.toml").write_text(text)
        export = write_records(tmp_path / f"{id}.jsonl", [trace(id, status)])
        return cli(
            "load", export, "--into", tmp_path / "w.duckdb", "--settings", tmp_path / "s.toml"
        )

    return run


def test_the_settings_of_every_load_add_up(load, given, tmp_path):
    assert load("t1", "OK", OK).code == 0
    assert load("t2", "KO", 'input.keywords.traces.status.KO = "error"').code == 0
    found = given(tmp_path / "w.duckdb", settings=settings('input.date_order = "day_first"'))
    signed = found.session.settings.input
    assert signed.keywords == {"traces": {"status": {"OK": "success", "KO": "error"}}}
    assert signed.date_order == "day_first"


@pytest.mark.parametrize(
    ("first", "second", "name"),
    [
        (OK, 'input.keywords.traces.status.ok = "error"', "input.keywords.traces.status.ok"),
        ('input.date_order = "day_first"', 'input.date_order = "month_first"', "input.date_order"),
        (RECIPE.format("jcs"), RECIPE.format("python"), "chains.recipes.own"),
    ],
)
def test_settings_that_contradict_an_earlier_load_are_refused(
    load, given, tmp_path, first, second, name
):
    assert load("t1", "success", first).code == 0
    result = load("t2", "success", second)
    assert (result.code, name in result.err) == (2, True)
    refused(given, tmp_path / "w.duckdb", settings=settings(second), saying=[name, "new warehouse"])
