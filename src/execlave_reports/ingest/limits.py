"""The largest input that is read. Each limit is far above what real exports hold."""

MB = 1024 * 1024

RECORD_BYTES = 128 * MB
NESTING = 500
# A compressed file may unpack to this many bytes, or this many times its size if that is more.
UNPACKED_BYTES = 1024 * MB
UNPACKED_RATIO = 200
