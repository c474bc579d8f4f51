"""Where writers of JSON differ from the fast encoder, found or mended in many values at once."""

import re
from json.encoder import encode_basestring_ascii

import numpy as np
import rfc8785
from msgspec import Raw

DIGITS = bytes.maketrans(b"123456789,[-", b"000000000:::")
LONG_INTEGER = re.compile(rb"[:,\[]-?(\d{16,})")
FEW_CHARACTERS = 12  # up to this many, replacing each in turn is quicker than a search
NOT_ASCII = re.compile(r"[^\x00-\x7e]+")
EXPONENT = re.compile(rb"e[-+]?\d+[,}\]]")
WHOLE = re.compile(rb"\.0[,}\]]")
ASTRAL = re.compile(rb"[\xf0-\xf4]")
INDEX_KEY = re.compile(rb'"\d+":')


def as_python(number: str) -> Raw:
    return Raw(repr(float(number)))


def as_javascript(number: str) -> Raw:
    return Raw(rfc8785.dumps(float(number)))


def is_beyond_javascript(text: bytes) -> bool:
    """JavaScript also puts the keys that are numbers first."""
    return is_beyond_jcs(text) or bool(INDEX_KEY.search(text))


def has_odd_number(text: bytes, is_jcs: bool) -> bool:
    """Only very small, very large and whole floats are spelt differently from writer to writer."""
    codes = np.frombuffer(text, np.uint8)
    may_have_exponent = ((codes[1:] == ord("e")) & (codes[:-1] - np.uint8(ord("0")) < 10)).any()
    if may_have_exponent and EXPONENT.search(text):
        return True
    return b"0.0000" in text or bool(is_jcs and WHOLE.search(text))


def is_beyond_jcs(text: bytes) -> bool:
    """An integer may be too long for RFC 8785, or keys may sort otherwise in UTF-16."""
    if (b"\xee" in text or b"\xef" in text) and ASTRAL.search(text):
        return True
    has_long = b":" + b"0" * 16 in text.translate(DIGITS)
    return has_long and any(int(digits) >= 2**53 for digits in LONG_INTEGER.findall(text))


def ascii_escaped(text: bytes) -> bytes:
    codes, decoded = np.frombuffer(text, np.uint8), text.decode()
    found = set(codes[np.flatnonzero(codes >= 0x7F)].tobytes().decode())
    if len(found) > FEW_CHARACTERS:
        return NOT_ASCII.sub(lambda run: _escaped(run[0]), decoded).encode()
    for character in found:
        decoded = decoded.replace(character, _escaped(character))
    return decoded.encode()


def _escaped(text: str) -> str:
    return encode_basestring_ascii(text)[1:-1]
