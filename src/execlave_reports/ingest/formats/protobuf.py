"""Knows OTLP's binary forms, to say how to write JSON instead."""

import re

from execlave_reports.errors import ReportsError
from execlave_reports.ingest.table import File

# The file exporter puts a length before each message. A message opens with its first resource.
MESSAGE = re.compile(rb"([\0-\x07]...)?\n[\x80-\xff]{0,4}[\x01-\x7f][\n\x12]", re.DOTALL)
WITHIN = re.compile(rb"\n\x0cservice\.name\x12|\n\x10.{16}\x12\x08", re.DOTALL)
COMPRESSED = re.compile(rb"[\0-\x07]...\x28\xb5\x2f\xfd", re.DOTALL)


def refuse_protobuf(file: File, start: bytes) -> None:
    if MESSAGE.match(start) and WITHIN.search(start):
        raise ReportsError(
            f"{file.path} is OpenTelemetry in protobuf, which cannot be read. Set `format: json` "
            "on the Collector's file exporter."
        )
    if COMPRESSED.match(start):
        raise ReportsError(
            f"{file.path} seems to be OpenTelemetry in compressed pieces, which cannot be read. "
            "Set `format: json` on the Collector's file exporter, and remove its `compression`."
        )
