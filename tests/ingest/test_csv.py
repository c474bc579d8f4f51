"""CSV as programs, people and spreadsheets save it."""

import codecs

import pytest
from given import NOON, pick, settings
from saved import EXPECTED, HEADER, ROWS, read, refused, save, table

from execlave_reports.ingest.formats import csv_files

CLEAN = table()
TOP, ONE, TWO, THREE = CLEAN.splitlines(keepends=True)
REGULAR = {
    "commas": CLEAN,
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "pipes": table(delimiter="|"),
    "windows": table(lineterminator="\r\n"),
    "all quoted": table(quoting=1),
    "no last line end": CLEAN.rstrip(),
    "blank lines at the end": CLEAN + "\n\n",
    "separators at the end": CLEAN + ",,,,,\n",
    "empty last column": CLEAN.replace("\n", ",\n"),
    "other order": table(row[::-1] for row in [HEADER, *ROWS]),
    "prompts": table([[*HEADER, "input"], *([*row, 'Say "a",\n\nthen b'] for row in ROWS)]),
    "null": CLEAN.replace("error,,", "error,NULL,N/A"),
}
IRREGULAR = {
    "title": ("Traces, September\n\n" + CLEAN, [4, 5, 6]),
    "separator hint": ("sep=;\n" + table(delimiter=";"), [3, 4, 5]),
    "empty rows": (TOP + ONE + "\n,,,,,\n" + TWO + "  \n" + THREE, [2, 5, 7]),
    "old mac": ((TOP + ONE + "\n" + TWO + THREE).replace("\n", "\r"), [2, 4, 5]),
    "mixed line ends": (TOP + ONE.replace("\n", "\r\n") + TWO + THREE, [2, 3, 4]),
    "short row": (CLEAN.replace("error,,", "error"), [2, 3, 4]),
    "spaces": (table(quoting=1).replace(",", ", "), [2, 3, 4]),
    "code block": (f"```csv\n{CLEAN}```\n", [3, 4, 5]),
    "joined": (TOP + ONE + TOP + TWO + THREE, [2, 4, 5]),
    "joined with marks": (f"\ufeff{TOP}{ONE}\ufeff{TOP}{TWO}{THREE}", [2, 4, 5]),
    "byte-order mark": (CLEAN.encode("utf-8-sig"), [2, 3, 4]),
    "unicode text": (table(delimiter="\t", lineterminator="\r\n").encode("utf-16"), [2, 3, 4]),
    "big-endian": (codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"), [2, 3, 4]),
    "inches": (
        f'input,{TOP}a 5" disk,{ONE}\nb,{TWO}c,{THREE}',
        [2, 4, 5],
    ),
}


@pytest.mark.parametrize("form", REGULAR)
def test_a_regular_file_is_read_by_duckdb_alone(given, tmp_path, monkeypatch, form):
    monkeypatch.delattr(csv_files, "write_regular")
    found = given(save(tmp_path / "a.csv", REGULAR[form]))
    assert (read(found), read(found, "row")) == (EXPECTED, [2, 3, 4])


@pytest.mark.parametrize("form", IRREGULAR)
def test_an_irregular_file_keeps_the_row_numbers_that_a_sheet_shows(given, tmp_path, form):
    content, rows = IRREGULAR[form]
    found = given(save(tmp_path / "a.csv", content))
    assert (read(found), read(found, "row")) == (EXPECTED, rows)
    assert pick(found.one("inputs"), "rows loaded rejected") == (3, 3, 0)


def test_another_encoding_is_never_guessed(given, tmp_path):
    path = save(tmp_path / "a.csv", CLEAN.encode("cp1252"))
    refused(given, path, saying=["a.csv, row 3", "not UTF-8", "encoding"])
    assert read(given(path, settings=settings('input.encoding = "cp1252"'))) == EXPECTED


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOP + ONE.replace("0.25", "0,25") + TWO, ["row 2", "more cells"]),
        (TOP + ONE + TWO[:12], ["row 3", "ends in the middle"]),
        (TOP + ONE + '"' + TWO + THREE, ["row 3", "quotation mark"]),
        (CLEAN + "Total,,,,1234.75,\n", ["row 5", "agentId", "required"]),
        (CLEAN.replace("t2", "1.23457E+11"), ["row 3", "traceId", "rounded"]),
        (CLEAN.replace("t2", "1E+15"), ["row 3", "traceId", "rounded"]),
        (table([[*HEADER, "Status"], [*ROWS[0], "error"]]), ["row 2", "status", "twice"]),
    ],
)
def test_damage_is_named_with_its_row(given, tmp_path, text, words):
    refused(given, save(tmp_path / "a.csv", text), saying=["a.csv", *words])


def test_rows_keep_their_numbers_when_threads_read_different_parts(given, tmp_path):
    prompt = '"' + "words, " * 50 + '\nmore"'
    rows = (f"t{row},a,{NOON},success,{prompt}\n" for row in range(2, 100_002))
    path = save(tmp_path / "a.csv", "traceId,agentId,timestamp,status,input\n" + "".join(rows))
    assert path.stat().st_size > 39_000_000
    placed = "select count(*) from stored.traces where trace_id = 't' || row"
    assert given(path).session.connection.execute(placed).fetchall() == [(100_000,)]
