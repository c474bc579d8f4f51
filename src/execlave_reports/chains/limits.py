"""The largest line of JSON that is read. Each limit is far above what real exports hold."""

import re
from itertools import accumulate

MB = 1024 * 1024
RECORD_BYTES = 128 * MB
NESTING = 500

STRING = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')


def is_too_large(line: bytes) -> bool:
    if len(line) > RECORD_BYTES:
        return True
    if len(line) <= NESTING or line.count(b"[") + line.count(b"{") <= NESTING:
        return False
    brackets = re.sub(rb"[^\[\]{}]+", b"", STRING.sub(b"", line))
    return any(depth > NESTING for depth in accumulate(1 if b in b"[{" else -1 for b in brackets))


def too_large(shown: str, row: int) -> str:
    return (
        f"{shown}, row {row}: the record is larger than {RECORD_BYTES // MB} MB "
        f"or nested more than {NESTING} levels deep. Export it without its prompts."
    )
