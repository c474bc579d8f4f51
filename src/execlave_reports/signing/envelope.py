"""The DSSE envelope: a payload and any number of signatures over it."""

import base64
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Self

from execlave_reports.errors import ReportsError
from execlave_reports.jsontext import encode_json
from execlave_reports.signing.algorithms import PrivateKey, PublicKey, fingerprint, is_valid, sign
from execlave_reports.signing.strictjson import Malformed, parse_object

PAYLOAD_TYPE = "application/vnd.in-toto+json"
SIGNER_TYPE = "application/vnd.execlave-reports.signer"
# Every signature is tried with every key, so their number bounds the work.
MAX_SIGNATURES = 100
MAX_NAME = 200


@dataclass(frozen=True)
class Signing:
    """What a new signature is to carry."""

    name: str | None = None
    stamp: Callable[[bytes], bytes] | None = None  # gets an RFC 3161 token over these bytes

    def __post_init__(self) -> None:
        name = self.name
        if name is None:
            return
        # Spaces of any width, and the joiners that Persian and Indic names need, are welcome.
        visible = "".join(name.replace("\u200c", " ").replace("\u200d", " ").split())
        if not (visible and visible.isprintable() and [name] == name.splitlines()):
            raise ReportsError('--signer must be one line of text, such as "Name, role".')
        if len(name) > MAX_NAME:
            raise ReportsError(f"--signer is longer than {MAX_NAME} characters. Shorten it.")


UNNAMED = Signing()


@dataclass(frozen=True)
class Signature:
    """`keyid` and `sig` are plain DSSE. Other tools pass over the rest."""

    keyid: str
    sig: bytes
    signer: str | None = None
    signed_at: str | None = None
    signer_sig: bytes | None = None  # the same key's, over the name, the time and the payload
    timestamp: bytes | None = None  # an RFC 3161 token over `sig`

    def entry(self) -> dict[str, object]:
        entry = {
            "keyid": self.keyid,
            "sig": self.sig,
            "signer": self.signer,
            "signedAt": self.signed_at,
            "signerSig": self.signer_sig,
            "timestamp": self.timestamp,
        }
        return {name: value for name, value in entry.items() if value is not None}


@dataclass(frozen=True)
class Envelope:
    payload: bytes
    signatures: tuple[Signature, ...] = ()

    @classmethod
    def parse(cls, data: bytes) -> Self:
        document = parse_object(data)
        if document.get("payloadType") != PAYLOAD_TYPE:
            raise Malformed(f"does not have the payload type {PAYLOAD_TYPE}")
        entries = document.get("signatures")
        if not isinstance(entries, list) or not 0 < len(entries) <= MAX_SIGNATURES:
            raise Malformed(f"does not have a list of 1 to {MAX_SIGNATURES} signatures")
        return cls(_decode(document.get("payload"), "payload"), tuple(map(_signature, entries)))

    def to_bytes(self) -> bytes:
        entries = [signature.entry() for signature in self.signatures]
        # msgspec writes bytes as standard base64.
        return encode_json(
            {"payloadType": PAYLOAD_TYPE, "payload": self.payload, "signatures": entries}
        )

    def with_signature(self, key: PrivateKey, signing: Signing = UNNAMED) -> Self:
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        sig = sign(key, _encoded(PAYLOAD_TYPE, self.payload))
        signer_sig = sign(key, self._signer_message(now, signing.name))
        token = signing.stamp(sig) if signing.stamp else None
        signature = Signature(fingerprint(key), sig, signing.name, now, signer_sig, token)
        return replace(self, signatures=(*self.signatures, signature))

    def is_signed_by(self, key: PublicKey) -> bool:
        return any(self.is_by(signature, key) for signature in self.signatures)

    def is_by(self, signature: Signature, key: PublicKey) -> bool:
        # Nothing signs the key id, so it decides nothing.
        return is_valid(key, signature.sig, _encoded(PAYLOAD_TYPE, self.payload))

    def name_and_time_hold(self, signature: Signature, key: PublicKey) -> bool:
        """Whether the key signed them for this payload. True of an entry that states neither."""
        name, time, proof = signature.signer, signature.signed_at, signature.signer_sig
        if time is None or proof is None:
            return (name, time, proof) == (None, None, None)
        return "\n" not in time and is_valid(key, proof, self._signer_message(time, name))

    def _signer_message(self, time: str, name: str | None) -> bytes:
        digest = hashlib.sha256(self.payload).hexdigest()
        return _encoded(SIGNER_TYPE, f"{digest}\n{time}\n{name or ''}".encode())


def _encoded(kind: str, body: bytes) -> bytes:
    """What is signed: DSSE's pre-authentication encoding."""
    return b"DSSEv1 %d %b %d %b" % (len(kind), kind.encode(), len(body), body)


def _signature(entry: object) -> Signature:
    if not isinstance(entry, dict):
        raise Malformed("has a malformed signature entry")
    proof, token = (
        _decode(entry[name], name) if name in entry else None for name in ("signerSig", "timestamp")
    )
    keyid, signer, signed_at = (_text(entry, name) for name in ("keyid", "signer", "signedAt"))
    sig = _decode(entry.get("sig"), "signature")
    return Signature(keyid or "", sig, signer, signed_at, proof, token)


def _text(entry: dict[str, Any], name: str) -> str | None:
    if name not in entry:
        return None
    text = entry[name]
    # JSON can spell half of a surrogate pair, and UTF-8 cannot.
    if not isinstance(text, str) or text.encode(errors="replace").decode() != text:
        raise Malformed("has a malformed signature entry")
    return text


def _decode(text: object, what: str) -> bytes:
    if not isinstance(text, str):
        raise Malformed(f"lacks its {what}")
    try:
        # DSSE allows the URL-safe alphabet as well as the standard one.
        return base64.b64decode(text.replace("-", "+").replace("_", "/"), validate=True)
    except ValueError:
        raise Malformed(f"has a {what} that is not base64") from None
