"""The largest input that is read. Each limit is far above what real exports hold."""

from execlave_reports.chains.limits import MB, NESTING, RECORD_BYTES

__all__ = ["MB", "NESTING", "RECORD_BYTES", "UNPACKED_BYTES", "UNPACKED_RATIO"]

# A compressed file may unpack to this many bytes, or this many times its size if that is more.
UNPACKED_BYTES = 1024 * MB
UNPACKED_RATIO = 200
