"""The one error that users see, and the exit codes."""

from enum import IntEnum


class ReportsError(Exception):
    """Bad usage or input. The message names the cause and the remedy."""


class Exit(IntEnum):
    OK = 0
    FAILED = 1
    BAD_INPUT = 2
    UNVERIFIED = 3
