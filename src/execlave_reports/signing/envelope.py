"""The DSSE envelope: a payload and any number of signatures over it."""

import base64
from dataclasses import dataclass, replace
from typing import Self

from execlave_reports.jsontext import encode_json
from execlave_reports.signing.algorithms import PrivateKey, PublicKey, fingerprint, is_valid, sign
from execlave_reports.signing.strictjson import Malformed, parse_object

PAYLOAD_TYPE = "application/vnd.in-toto+json"
# Every signature is tried with every key, so their number bounds the work.
MAX_SIGNATURES = 100


@dataclass(frozen=True)
class Signature:
    keyid: str
    sig: bytes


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
        # msgspec writes bytes as standard base64.
        return encode_json(
            {"payloadType": PAYLOAD_TYPE, "payload": self.payload, "signatures": self.signatures}
        )

    def with_signature(self, key: PrivateKey) -> Self:
        signature = Signature(fingerprint(key), sign(key, self._message()))
        return replace(self, signatures=(*self.signatures, signature))

    def is_signed_by(self, key: PublicKey) -> bool:
        # Nothing signs the key id, so it decides nothing.
        message = self._message()
        return any(is_valid(key, signature.sig, message) for signature in self.signatures)

    def _message(self) -> bytes:
        """What is signed: DSSE's pre-authentication encoding."""
        kind = PAYLOAD_TYPE.encode()
        return b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(self.payload), self.payload)


def _signature(entry: object) -> Signature:
    if not isinstance(entry, dict) or not isinstance(keyid := entry.get("keyid", ""), str):
        raise Malformed("has a malformed signature entry")
    return Signature(keyid, _decode(entry.get("sig"), "signature"))


def _decode(text: object, what: str) -> bytes:
    if not isinstance(text, str):
        raise Malformed(f"lacks its {what}")
    try:
        # DSSE allows the URL-safe alphabet as well as the standard one.
        return base64.b64decode(text.replace("-", "+").replace("_", "/"), validate=True)
    except ValueError:
        raise Malformed(f"has a {what} that is not base64") from None
