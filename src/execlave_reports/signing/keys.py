"""Making and reading PEM key files. No message quotes a file's content."""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes

from execlave_reports.errors import ReportsError
from execlave_reports.signing.algorithms import (
    ACCEPTED,
    PrivateKey,
    PublicKey,
    fingerprint,
    require_supported,
)
from execlave_reports.signing.token_uri import is_token_uri, parse_token_uri

MAX_KEY_FILE_BYTES = 1 << 20
MAX_PASSPHRASE_BYTES = 1023  # OpenSSL's limit
ZIP_START = b"PK\x03\x04"
PUBLIC_BLOCK = re.compile(
    rb"-----BEGIN (?:RSA )?PUBLIC KEY-----[^-]+-----END (?:RSA )?PUBLIC KEY-----"
)


def public_path(path: Path) -> Path:
    return Path(f"{path}.pub")


def public_pem(key: PrivateKey) -> bytes:
    return key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)


def require_unused(path: Path) -> None:
    if is_token_uri(path):
        raise ReportsError("A key on a token is made with the token's own tool.")
    for target in (path, public_path(path)):
        if os.path.lexists(target):
            raise ReportsError(
                f"{target} already exists, and a key is never overwritten. Choose another name."
            )


def generate_key(path: Path, passphrase: str | None) -> str:
    """Writes a new P-256 key to PATH and PATH.pub, both or neither. Returns its fingerprint."""
    require_unused(path)
    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, _encryption(passphrase))
    path.parent.mkdir(parents=True, exist_ok=True)
    create_files((path, private, 0o600), (public_path(path), public_pem(key), 0o644))
    return fingerprint(key)


def create_files(*files: tuple[Path, bytes, int]) -> None:
    """Creates each (path, content, mode), all or none, and fails rather than replace one."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    with ExitStack() as undo:
        for path, content, mode in files:
            descriptor = os.open(path, flags, mode)
            undo.callback(path.unlink)
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
        undo.pop_all()


def load_private_key(path: Path, ask_passphrase: Callable[[], str]) -> PrivateKey:
    """Reads a PEM key, or finds one on a token. `ask_passphrase` is only for an encrypted file."""
    if is_token_uri(path):
        return _on_token(str(path))
    data = read_key_file(path)
    try:
        key = pem.load_pem_private_key(data, None)
    except TypeError:
        key = _decrypt(path, data, ask_passphrase())
    except UnsupportedAlgorithm:
        raise ReportsError(f"{path} holds an unsupported kind of key. {ACCEPTED}") from None
    except ValueError:
        raise ReportsError(f"{path} {_what_it_is_instead(data)}") from None
    require_supported(key.public_key(), path)
    assert isinstance(key, PrivateKey)
    return key


def parse_public_keys(data: bytes, source: object) -> list[PublicKey]:
    """Every public key in some PEM text. A weak or unsupported one is an error."""
    if data.startswith(ZIP_START):  # a pack among the trusted keys must not vouch for itself
        return []
    keys = []
    for block in PUBLIC_BLOCK.findall(data):
        with suppress(ValueError, UnsupportedAlgorithm):
            keys.append(require_supported(pem.load_pem_public_key(block), source))
    return keys


def refuse_key_text(path: Path) -> None:
    # An easy slip with a CI secret, and "no such file" would print the key to the log.
    if "PRIVATE KEY-----" in str(path):
        raise ReportsError("A key's text was given in place of a path. Give the path of its file.")


def read_key_file(path: Path) -> bytes:
    refuse_key_text(path)
    try:
        with path.open("rb") as file:
            return file.read(MAX_KEY_FILE_BYTES)
    except OSError as error:
        raise ReportsError(
            f"Cannot read the key {path}: {error.strerror}. Check the path."
        ) from None


def _on_token(address: str) -> PrivateKey:
    uri = parse_token_uri(address)
    try:
        from execlave_reports.signing.tokens import load_token_key
    except ImportError:
        raise ReportsError(
            "A key on a token needs python-pkcs11. "
            'In the project\'s folder, run: pip install ".[pkcs11]"'
        ) from None
    return load_token_key(uri)


def _encryption(passphrase: str | None) -> pem.KeySerializationEncryption:
    if passphrase is None:
        return pem.NoEncryption()
    secret = _secret(passphrase)
    if not 0 < len(secret) <= MAX_PASSPHRASE_BYTES:
        raise ReportsError(f"A passphrase must be 1 to {MAX_PASSPHRASE_BYTES} bytes long.")
    return pem.BestAvailableEncryption(secret)


def _decrypt(path: Path, data: bytes, passphrase: str) -> PrivateKeyTypes:
    try:
        return pem.load_pem_private_key(data, _secret(passphrase))
    except UnsupportedAlgorithm:
        raise ReportsError(f"{path} holds an unsupported kind of key. {ACCEPTED}") from None
    except (TypeError, ValueError):
        raise ReportsError(
            f"Wrong passphrase for {path}. Give the one chosen when the key was made."
        ) from None


def _secret(passphrase: str) -> bytes:
    return passphrase.encode("utf-8", "surrogateescape")


def _what_it_is_instead(data: bytes) -> str:
    if b"PUBLIC KEY-----" in data:
        return "is a public key. Signing needs the private one, usually the same name without .pub."
    if b"OPENSSH PRIVATE KEY" in data:
        return "is in OpenSSH's format, not PEM. Make a key with `execlave-reports keygen`."
    return "is not a PEM private key, or is damaged. Make one with `execlave-reports keygen`."
