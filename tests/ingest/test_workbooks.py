"""Workbooks, with the types that a sheet gives its cells."""

from datetime import date

import pytest
import xlsxwriter
from given import NOON, pick, settings
from saved import EXPECTED, HEADER, ROWS, read, refused, save, utc


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "dd/mm/yy hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_dates_and_numbers_are_read_as_stored_and_not_as_shown(given, tmp_path):
    rows = [[id, agent, at.replace(tzinfo=None), *rest] for id, agent, at, *rest in EXPECTED]
    found = given(workbook(tmp_path / "a.xlsx", Sheet=[["Traces"], [], HEADER, *rows]))
    assert (read(found), read(found, "row")) == (EXPECTED, [4, 5, 6])


def test_a_whole_number_is_an_identifier_and_midnight_is_a_time(given, tmp_path):
    rows = [HEADER[:4], [123456789012, 7, date(2026, 9, 2), "success"]]
    found = given(workbook(tmp_path / "a.xlsx", Sheet=rows))
    assert read(found, "trace_id agent_id timestamp") == [("123456789012", "7", utc(2026, 9, 2))]


def test_each_sheet_of_records_is_read_and_notes_are_not(given, tmp_path):
    settlements = [
        ["Execution ID", "Happened", "Settled by", "Settled at"],
        ["e", False, "x", NOON],
    ]
    sheets = {"Notes": [["For the auditors"]], "Blank": [], "T": [HEADER, *ROWS], "S": settlements}
    found = given(workbook(tmp_path / "a.xlsx", **sheets))
    assert found.by("inputs", "name", "kind rows") == {
        "a.xlsx [T]": ("traces", 3),
        "a.xlsx [S]": ("settlements", 1),
    }
    assert pick(found.one("settlements"), "happened row") == (False, 2)


def test_a_sheet_that_goes_on_without_a_header_is_not_passed_over(given, tmp_path):
    path = workbook(tmp_path / "a.xlsx", First=[HEADER, *ROWS[:2]], Second=ROWS[2:])
    refused(given, path, saying=["a.xlsx [Second], row 1", "no header"])


def test_a_stored_number_ignores_the_decimal_mark_in_settings(given, tmp_path):
    path = workbook(tmp_path / "a.xlsx", Sheet=[HEADER[:5], [*ROWS[0][:4], 1.234]])
    assert read(given(path, settings=settings('input.decimal_mark = "comma"')), "cost_usd") == [
        1.234
    ]


def test_an_identifier_that_the_sheet_has_rounded_is_refused(given, tmp_path):
    path = workbook(tmp_path / "a.xlsx", Sheet=[HEADER, [12345678901234567890, *ROWS[0][1:]]])
    refused(given, path, saying=["a.xlsx, row 2", "traceId", "rounded"])


@pytest.mark.parametrize(("column", "field"), [(4, "costUsd"), (5, "effectEvidence.basis")])
def test_a_failed_formula_is_not_an_empty_cell(given, tmp_path, column, field):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.write_row(1, 0, ROWS[0])
        sheet.write_formula(1, column, "=1/0", None, "#DIV/0!")
    refused(given, tmp_path / "a.xlsx", saying=["row 2", f"{field} '#DIV/0!'"])


def test_a_workbook_that_is_empty_or_cut_off_is_refused(given, tmp_path):
    path = workbook(tmp_path / "a.xlsx", Sheet=[])
    refused(given, path, saying=["a.xlsx is empty"])
    refused(given, save(path, path.read_bytes()[:2000]), saying=["a.xlsx is not a readable"])


def test_numbers_typed_as_text_follow_the_settings(given, tmp_path):
    rows = [HEADER[:5], [*ROWS[0][:4], "1.234"], [*ROWS[1][:4], "0,5"]]
    path = workbook(tmp_path / "a.xlsx", Sheet=rows)
    refused(given, path, saying=["row 3", "decimal_mark"])
    found = given(path, settings=settings('input.decimal_mark = "comma"'))
    assert read(found, "cost_usd") == [1234, 0.5]


def test_a_sheet_that_is_not_read_is_listed(given, tmp_path):
    path = workbook(tmp_path / "a.xlsx", Notes=[["For the auditors"]], Blank=[], T=[HEADER, *ROWS])
    assert given(path).dataset.passed_over == (tmp_path / "a.xlsx [Notes]",)
