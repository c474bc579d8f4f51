"""The folder in which an officer closes the months, and how `init` sets it up."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from execlave_reports.errors import ReportsError
from execlave_reports.signing import PrivateKey, fingerprint, generate_key, load_private_key
from execlave_reports.signing.keys import (
    create_files,
    parse_public_keys,
    public_pem,
    read_key_file,
    refuse_key_text,
    require_unused,
)
from execlave_reports.signing.token_uri import is_token_uri

SETTINGS = """\
# These settings are signed into every report, and each report shows what has changed in them.
# A line that starts with # is switched off. `execlave-reports demo` points to every setting.

[organization]
name = {name}
# How long an action may stay unconfirmed before it is overdue.
confirmation_window_hours = 24

# A month that misses one of these is "not met". Put in the limits of your own policy.
[thresholds]
min_coverage_pct = 90  # the share of actions whose result is known
min_evidenced_pct = 80  # the share that is confirmed, with evidence
max_backlog = 50  # actions that are still unconfirmed
# max_high_findings = 0  # findings of high severity that have no exception

# Each of these needs a further export. Without it, the month is "incomplete".
# max_contradicted = 5  # resolutions: actions whose confirmations disagree
# max_needs_settling = 2  # executions: writes that may or may not have happened
# min_trust_score = 60  # outcomes: the lowest score of any agent

# A finding that you accept until a date. The id is a record's id or a finding's code.
# [[exceptions]]
# id = "partial_cost"
# owner = "Head of finance"
# reason = "The price list is being updated."
# expiry = 2030-12-31
"""


@dataclass(frozen=True)
class Books:
    root: Path

    @property
    def settings(self) -> Path:
        return self.root / "settings.toml"

    @property
    def exports(self) -> Path:
        return self.root / "exports"

    @property
    def reports(self) -> Path:
        return self.root / "reports"

    @property
    def trusted(self) -> Path:
        return self.root / "trusted"

    @property
    def drafts(self) -> Path:
        return self.root / "drafts"

    @property
    def folders(self) -> tuple[Path, ...]:
        return self.exports, self.reports, self.trusted


@dataclass(frozen=True)
class SetUp:
    fingerprint: str
    public_key: Path  # in trusted/
    made: tuple[Path, ...]
    kept: tuple[Path, ...]


def set_up(
    books: Books,
    name: str | None,
    key: Path,
    ask_passphrase: Callable[[], str],
    ask_new_passphrase: Callable[[], str | None],
) -> SetUp:
    """Makes what is not there yet, so with a new key it only adds that key."""
    _check_places(books, key)
    there = {path for path in (key, books.settings, *books.folders) if os.path.lexists(path)}
    name_of_key = "token" if is_token_uri(key) else key.name
    if is_token_uri(key):
        there.add(key)
    settings = None if books.settings in there else _settings(name)
    if key in there:
        signer = load_private_key(key, ask_passphrase)
    else:
        require_unused(key)  # before anyone types a passphrase twice
        passphrase = ask_new_passphrase()
        generate_key(key, passphrase)
        signer = load_private_key(key, lambda: passphrase or "")
    for folder in books.folders:
        folder.mkdir(parents=True, exist_ok=True)
    if settings:
        create_files((books.settings, settings, 0o666))
    if public := trusted_file(books.trusted, signer):
        there.add(public)
    else:
        public = books.trusted / f"{name_of_key}.pub"
        if os.path.lexists(public):
            public = books.trusted / f"{name_of_key}.{fingerprint(signer)[-12:]}.pub"
        create_files((public, public_pem(signer), 0o666))
    paths = (key, books.settings, *books.folders, public)
    made = tuple(path for path in paths if path not in there)
    return SetUp(fingerprint(signer), public, made, tuple(path for path in paths if path in there))


def trusted_file(trust: Path, key: PrivateKey) -> Path | None:
    """The file, in a folder of public keys or alone, that holds this key's public half."""
    for path in sorted(filter(Path.is_file, trust.iterdir())) if trust.is_dir() else [trust]:
        if key.public_key() in parse_public_keys(read_key_file(path), path):
            return path
    return None


def _check_places(books: Books, key: Path) -> None:
    refuse_key_text(key)
    root, real = (Path(os.path.realpath(path)) for path in (books.root, key))
    places = () if is_token_uri(key) else (real, key.absolute().parent.resolve())
    if any(place.is_relative_to(root) for place in places):
        raise ReportsError(
            f"The key {key} would lie inside {books.root}, which is shared and handed to auditors. "
            "Give --key a place outside it that only you can read."
        )
    for folder in (books.root, *books.folders):
        if os.path.lexists(folder) and not folder.is_dir():
            raise ReportsError(f"{folder} is a file, where a folder must go. Move it away.")


def _settings(name: str | None) -> bytes:
    if not (name and name.strip()):
        raise ReportsError("Give --name your organization's name, which heads every report.")
    try:
        # A JSON string is a TOML string, but for the character DEL.
        quoted = msgspec.json.encode(name.strip()).decode().replace("\x7f", "\\u007f")
    except UnicodeError:
        raise ReportsError("--name is not valid text. Type it again.") from None
    return SETTINGS.format(name=quoted).encode()
