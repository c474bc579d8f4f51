"""The one way JSON is written: indented UTF-8, with decimals as exact numbers."""

import msgspec

_ENCODER = msgspec.json.Encoder(decimal_format="number")


def encode_json(value: object) -> bytes:
    return msgspec.json.format(_ENCODER.encode(value), indent=2) + b"\n"


def camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.capitalize() for word in rest)


def camel_keys(value: object) -> object:
    """For values whose keys are all ours. Keys that are users' words must stay as they are."""
    if isinstance(value, dict):
        return {camel_case(key): camel_keys(member) for key, member in value.items()}
    return [camel_keys(item) for item in value] if isinstance(value, list) else value
