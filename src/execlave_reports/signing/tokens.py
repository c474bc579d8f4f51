"""A key on a PKCS#11 token, such as a smart card or an HSM. It never leaves the token."""

import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from getpass import getpass
from typing import Any

import pkcs11
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.serialization import load_der_public_key
from pkcs11 import Attribute, KeyType, Mechanism, ObjectClass, TokenFlag
from pkcs11.util.ec import encode_ec_public_key, encode_ecdsa_signature
from pkcs11.util.rsa import encode_rsa_public_key

from execlave_reports.errors import ReportsError
from execlave_reports.signing.algorithms import (
    ACCEPTED,
    CURVE_HASHES,
    PublicKey,
    TokenKey,
    is_valid,
    require_supported,
)
from execlave_reports.signing.token_uri import PIN_VARIABLE, TokenUri

WRONG_PIN = "Wrong PIN for the token. Take care: a few wrong tries lock most tokens."
CAUSES = {
    **dict.fromkeys(("PinIncorrect", "PinInvalid", "PinLenRange"), WRONG_PIN),
    "PinLocked": "The token's PIN is locked. Ask whoever issued the token to unlock it.",
    "PinExpired": "The token's PIN has expired. Set a new one with the token's own tool.",
}


def load_token_key(uri: TokenUri) -> TokenKey:
    with _explained():
        pin = _pin(_token(uri))
    with _session(uri, pin) as session:
        public = require_supported(_public_half(session, _private_key(session, uri)), "The token")
    return TokenKey(public, partial(_sign, uri, pin, public))


def _sign(uri: TokenUri, pin: Any, public: PublicKey, message: bytes) -> bytes:
    # A session of its own: one that stayed open while the report was computed could time out.
    with _session(uri, pin) as session:
        key, again = _private_key(session, uri), None
        with suppress(pkcs11.AttributeTypeInvalid):  # a card may want the PIN for each signature
            again = pin if key[Attribute.ALWAYS_AUTHENTICATE] and isinstance(pin, str) else None
        signature: bytes
        if isinstance(public, ec.EllipticCurvePublicKey):
            digest = hashlib.new(CURVE_HASHES[public.curve.name].name, message).digest()
            raw = key.sign(digest, mechanism=Mechanism.ECDSA, pin=again)
            signature = encode_ecdsa_signature(raw)
        elif isinstance(public, rsa.RSAPublicKey):
            signature = key.sign(message, mechanism=Mechanism.SHA256_RSA_PKCS, pin=again)
        else:
            signature = key.sign(message, mechanism=Mechanism.EDDSA, pin=again)
    if not is_valid(public, signature, message):
        raise ReportsError(
            "The token's signature does not match the public key stored with the private one. "
            "Give each key pair on the token an id of its own."
        )
    return signature


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except pkcs11.PKCS11Error as error:
        name = type(error).__name__
        other = f"The token refused ({name}). Check that it is plugged in, and the key may sign."
        raise ReportsError(CAUSES.get(name, other)) from None


@contextmanager
def _session(uri: TokenUri, pin: Any) -> Iterator[Any]:
    with _explained(), _token(uri).open(user_pin=pin) as session:
        yield session


def _token(uri: TokenUri) -> Any:
    try:
        driver = pkcs11.lib(uri.module)
    except pkcs11.PKCS11Error:
        raise ReportsError(
            f"Cannot start the PKCS#11 driver {uri.module}. Check its path and its set-up."
        ) from None
    present = [slot.get_token() for slot in driver.get_slots(token_present=True)]
    present = [token for token in present if token.flags & TokenFlag.TOKEN_INITIALIZED]
    found = [token for token in present if uri.token.items() <= _described(token).items()]
    if len(found) != 1:  # a PIN is never tried on a token that it may not be meant for
        raise ReportsError(
            f"{'Several tokens match' if found else 'No token matches'} --key. Plug it in, and "
            f"name it with token= or serial=. Present: {_labels(present)}."
        )
    return found[0]


def _described(token: Any) -> dict[str, bytes]:
    texts = {"token": token.label, "manufacturer": token.manufacturer_id, "model": token.model}
    texts["slot-id"] = str(token.slot.slot_id)
    return {name: text.encode() for name, text in texts.items()} | {"serial": token.serial}


def _pin(token: Any) -> Any:
    if pin := os.environ.get(PIN_VARIABLE):
        return pin
    if token.flags & TokenFlag.PROTECTED_AUTHENTICATION_PATH:  # it has a keypad
        return pkcs11.PROTECTED_AUTH
    if not token.flags & TokenFlag.LOGIN_REQUIRED:
        return None
    if sys.stdin is not None and sys.stdin.isatty():
        with suppress(EOFError):
            pin = getpass(f"PIN of the token {token.label!r}: ")
    if not pin:
        raise ReportsError(f"The token needs its PIN. Use a terminal, or set {PIN_VARIABLE}.")
    return pin


def _private_key(session: Any, uri: TokenUri) -> Any:
    keys = list(session.get_objects({Attribute.CLASS: ObjectClass.PRIVATE_KEY}))
    found = [key for key in keys if uri.label in (None, key.label) and uri.id in (None, key.id)]
    if len(found) != 1:
        raise ReportsError(
            f"{'Several keys on the token match' if found else 'No key on the token matches'} "
            f"--key. Name one with object= or id=. It holds: {_labels(keys)}."
        )
    if not found[0][Attribute.SIGN]:
        raise ReportsError("This key on the token may not sign. Name a signing key.")
    return found[0]


def _public_half(session: Any, key: Any) -> PublicKeyTypes:
    same = {Attribute.ID: key.id} if key.id else {Attribute.LABEL: key.label}
    try:
        for public in list(session.get_objects({Attribute.CLASS: ObjectClass.PUBLIC_KEY} | same)):
            if public.key_type == KeyType.EC_EDWARDS:  # the point, wrapped in DER or bare
                point = public[Attribute.EC_POINT]
                return ed25519.Ed25519PublicKey.from_public_bytes(point[2 * (len(point) > 32) :])
            is_rsa = public.key_type == KeyType.RSA
            encode = encode_rsa_public_key if is_rsa else encode_ec_public_key
            return load_der_public_key(encode(public))
        for issued in list(session.get_objects({Attribute.CLASS: ObjectClass.CERTIFICATE} | same)):
            return x509.load_der_x509_certificate(issued[Attribute.VALUE]).public_key()
    except (ValueError, UnsupportedAlgorithm, pkcs11.AttributeTypeInvalid):
        raise ReportsError(f"The token holds an unsupported kind of key. {ACCEPTED}") from None
    raise ReportsError(
        "The token holds no public key or certificate with this key's id. Store one beside it."
    )


def _labels(things: list[Any]) -> str:
    return ", ".join(sorted(repr(thing.label) for thing in things)) or "none"
