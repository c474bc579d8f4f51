"""A key's passphrase, from the environment or a prompt. Never an option: others could see it."""

import os
import sys

import click

from execlave_reports.errors import ReportsError

VARIABLE = "EXECLAVE_REPORTS_PASSPHRASE"


def ask_passphrase() -> str:
    """The passphrase of an existing key."""
    remedy = f"The key is encrypted. Set {VARIABLE} to its passphrase."
    return os.environ.get(VARIABLE) or _prompt("Passphrase of the key", remedy, confirm=False)


def ask_new_passphrase() -> str:
    """A passphrase for a new key, typed twice."""
    remedy = f"Set {VARIABLE}, or use --no-passphrase for a key that is not encrypted."
    return os.environ.get(VARIABLE) or _prompt("Passphrase for the new key", remedy, confirm=True)


def _prompt(question: str, remedy: str, *, confirm: bool) -> str:
    if sys.stdin is None or not sys.stdin.isatty():
        raise ReportsError(f"There is no terminal to ask for a passphrase. {remedy}")
    answer: str = click.prompt(question, hide_input=True, confirmation_prompt=confirm, err=True)
    return answer
