"""Compressed files, known by their content and not by their names."""

import bz2
import gzip
import json
import lzma
import random
import shutil
import sys
from contextlib import suppress
from functools import partial
from importlib import import_module

import pyarrow as pa
import pytest
from given import lines
from saved import EXPECTED, HEADER, ROWS, read, refused, save, table

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.sources.unpack import COMPRESSED, decompressed

RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
PACKERS = {
    "gz": gzip.compress,
    "zst": partial(pa.compress, codec="zstd", asbytes=True),
    "bz2": partial(bz2.compress, compresslevel=1),
    "xz": lzma.compress,
}
SKIPPABLE = b"\x5a\x2a\x4d\x18\x04\0\0\0note"


@pytest.mark.parametrize("suffix", PACKERS)
def test_each_text_format_may_be_compressed(given, tmp_path, suffix):
    texts = {"a.csv": table(), "b.jsonl": lines(RECORDS), "c.json": json.dumps({"data": RECORDS})}
    for name, text in texts.items():
        save(tmp_path / f"{name}.{suffix}", PACKERS[suffix](text.encode()))
    found = given(tmp_path)
    assert read(found) == EXPECTED
    assert found.column("inputs", "rows") == [3, 3, 3]


@pytest.mark.parametrize("suffix", PACKERS)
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


def unpacked(folder, packed):
    assert packed.startswith(COMPRESSED)
    return decompressed(save(folder / "download", packed), folder).read_bytes()


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_second_stream_that_is_cut_anywhere_or_is_garbage_is_refused(tmp_path, suffix):
    first, second = PACKERS[suffix](b"one\n"), PACKERS[suffix](b"two\n")
    cut = [second[:length] for length in range(1, len(second))]
    for rest in [*cut, b"x", b"\n", b"garbage" * 9, b"\0" * 4 + b"x", b"x" + second[1:]]:
        with pytest.raises(ReportsError, match="damaged"):
            unpacked(tmp_path, first + rest)


@pytest.mark.parametrize("suffix", PACKERS)
def test_a_changed_byte_in_a_second_stream_never_changes_what_is_read(tmp_path, suffix):
    zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")

    checked = partial(zstd.compress, options={zstd.CompressionParameter.checksum_flag: 1})
    pack = checked if suffix == "zst" else PACKERS[suffix]
    first, second = pack(b"one\n"), pack(b"two\n")
    for at in range(len(second)):
        changed = second[:at] + bytes([second[at] ^ 0x10]) + second[at + 1 :]
        with suppress(ReportsError):  # some bytes, such as gzip's time stamp, do not matter
            assert unpacked(tmp_path, first + changed) == b"one\ntwo\n"


@pytest.mark.parametrize("suffix", PACKERS)
def test_streams_that_are_empty_or_long_are_read_whole(tmp_path, suffix):
    parts = [b"", random.Random(1).randbytes(1_100_000), b"", b"a" * 3_000_000, b"end"]
    assert unpacked(tmp_path, b"".join(map(PACKERS[suffix], parts))) == b"".join(parts)


@pytest.mark.parametrize(
    ("suffix", "before", "filler"), [("zst", SKIPPABLE, SKIPPABLE), ("xz", b"", b"\0" * 8)]
)
def test_what_a_format_allows_between_streams_is_skipped(tmp_path, suffix, before, filler):
    packed = before + PACKERS[suffix](b"one") + filler + PACKERS[suffix](b"two") + filler
    assert unpacked(tmp_path, packed) == b"onetwo"
    with pytest.raises(ReportsError, match="damaged"):
        unpacked(tmp_path, packed[:-1])
