"""The one way JSON is written: indented UTF-8, with decimals as exact numbers."""

import msgspec

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def encode_json(value: object) -> bytes:
    return msgspec.json.format(_ENCODER.encode(value), indent=2) + b"\n"
