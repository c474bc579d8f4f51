"""What was passed over tells how the exports were packed, unless it could hide records."""

import pytest
from small_exports import write_exports

NOTES = "Exported on the first of the month.\n"
TABLE = "Trace ID,Agent,Timestamp,Status\nt9,a,2026-09-15T12:00:00Z,effect_unconfirmed\n"


@pytest.fixture(scope="module")
def with_a_table(tmp_path_factory, write):
    """Exports with a table that the settings ignore, and their report."""
    source = write_exports(tmp_path_factory.mktemp("exports"))
    (source / "old.csv").write_text(TABLE)
    settings = tmp_path_factory.mktemp("settings") / "s.toml"
    settings.write_text('[input]\nignore = ["old.csv"]\n')
    return source, write(source, formats="json", settings=settings)


def test_the_auditors_own_notes_are_named_and_fail_nothing(honest, recompute, tmp_path):
    (write_exports(tmp_path) / "notes.txt").write_text(NOTES)
    result = recompute(honest, source=tmp_path)
    assert result["exitCode"] == 0
    assert "notes.txt was passed over" in result["said"]


def test_an_unread_file_need_not_be_handed_over(with_a_table, recompute):
    source, report = with_a_table
    assert recompute(report, source=source)["notes"] == []
    without = recompute(report)
    assert without["exitCode"] == 0
    assert "The report passed over old.csv" in without["said"]


@pytest.mark.parametrize(
    ("edit", "code"),
    [
        (lambda body: body["passedOver"].clear(), 3),
        (lambda body: body["passedOver"][0].update(sha256="0"), 3),
        (lambda body: body["passedOver"][0].update(holdsRows=False), 1),
        (lambda body: body["passedOver"][0].update(holdsRows=False, name="x"), 1),
    ],
)
def test_rows_that_were_passed_over_cannot_be_hidden(edit, code, with_a_table, forge, recompute):
    source, report = with_a_table
    assert recompute(forge(report, edit), source=source)["exitCode"] == code
