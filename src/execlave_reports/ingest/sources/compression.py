"""Unpacks every stream of a compressed file. Damage anywhere in it raises the codec's error."""

import bz2
import lzma
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO

from execlave_reports.ingest.limits import MB

STARTS = {
    "gz": (b"\x1f\x8b",),
    # A skippable frame may come first, as pzstd writes it.
    "zst": (b"\x28\xb5\x2f\xfd", *(b"%c\x2a\x4d\x18" % n for n in range(0x50, 0x60))),
    "xz": (b"\xfd7zXZ",),
    # A first block, or the end of a stream that is empty.
    "bz2": tuple(b"BZh%d%s" % (n, mark) for n in range(10) for mark in (b"1AY", b"\x17rE")),
}


def unpacked_chunks(packed: BinaryIO) -> Iterator[bytes]:
    from xopen import xopen

    start = packed.read(8)
    packed.seek(0)
    codec = next(codec for codec, starts in STARTS.items() if start.startswith(starts))
    if codec in ("xz", "bz2"):
        yield from _streams(packed, is_xz=codec == "xz")
    else:
        with xopen(packed, "rb", threads=0, format=codec) as stream:
            yield from iter(partial(stream.read, MB), b"")


def _streams(packed: BinaryIO, is_xz: bool) -> Iterator[bytes]:
    """Python's own readers take a damaged stream after the first for the end of the file."""
    data = packed.read(MB)
    while data:
        stream = lzma.LZMADecompressor(lzma.FORMAT_XZ) if is_xz else bz2.BZ2Decompressor()
        yield stream.decompress(data, MB)
        while not stream.eof:
            data = packed.read(MB) if stream.needs_input else b""
            if stream.needs_input and not data:
                raise EOFError("the file ends within a stream")
            yield stream.decompress(data, MB)
        data = stream.unused_data or packed.read(MB)
        if is_xz:
            data = _after_padding(data, packed)


def _after_padding(data: bytes, packed: BinaryIO) -> bytes:
    padding = 0
    while data.startswith(b"\0"):
        rest = data.lstrip(b"\0")
        padding += len(data) - len(rest)
        data = rest or packed.read(MB)
    if padding % 4:
        raise lzma.LZMAError("padding comes in fours")
    return data
