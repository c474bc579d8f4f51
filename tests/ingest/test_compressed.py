"""Compressed files, known by their content and not by their names."""

import bz2
import gzip
import json
import lzma
import shutil
from functools import partial

import pyarrow as pa
import pytest
from given import lines
from saved import EXPECTED, HEADER, ROWS, read, refused, save, table

RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
PACKERS = {
    "gz": gzip.compress,
    "zst": partial(pa.compress, codec="zstd", asbytes=True),
    "bz2": partial(bz2.compress, compresslevel=1),
    "xz": lzma.compress,
}


@pytest.mark.parametrize("suffix", PACKERS)
def test_each_text_format_may_be_compressed(given, tmp_path, suffix):
    texts = {"a.csv": table(), "b.jsonl": lines(RECORDS), "c.json": json.dumps({"data": RECORDS})}
    for name, text in texts.items():
        save(tmp_path / f"{name}.{suffix}", PACKERS[suffix](text.encode()))
    found = given(tmp_path)
    assert read(found) == EXPECTED
    assert found.column("inputs", "rows") == [3, 3, 3]


@pytest.mark.parametrize("suffix", ["gz", "zst"])
def test_joined_parts_are_all_read_and_a_cut_off_file_is_refused(given, tmp_path, suffix):
    packed = b"".join(PACKERS[suffix](lines([record]).encode()) for record in RECORDS)
    assert read(given(save(tmp_path / "download", packed))) == EXPECTED
    refused(given, save(tmp_path / "download", packed[:-9]), saying=["download", "cut off"])


def test_a_file_that_the_browser_has_already_unpacked_is_read(given, tmp_path):
    assert read(given(save(tmp_path / "a.csv.gz", table()))) == EXPECTED


@pytest.mark.parametrize("form", ["zip", "tar", "gztar"])
def test_an_archive_of_files_has_to_be_unpacked(given, tmp_path, form):
    save(tmp_path / "in" / "a.csv", table())
    shutil.make_archive(str(tmp_path / "out" / "exports"), form, tmp_path / "in")
    refused(given, tmp_path / "out", saying=["exports.", "npack it"])
