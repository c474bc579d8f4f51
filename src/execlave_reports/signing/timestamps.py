"""Checking an RFC 3161 token, offline. This module needs pyHanko: see `extras`."""

import hashlib
import logging
from collections.abc import Sequence
from datetime import UTC

from asn1crypto import cms, pem, x509
from pyhanko.sign.validation.generic_cms import validate_tst_signed_data
from pyhanko.sign.validation.status import TimestampSignatureStatus
from pyhanko_certvalidator import ValidationContext

from execlave_reports.errors import ReportsError
from execlave_reports.signing.extras import wait_for
from execlave_reports.signing.strictjson import Malformed

STRONG_HASHES = ("sha256", "sha384", "sha512")

# pyHanko logs a traceback for each fault that we put into words.
for library in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(library).addHandler(logging.NullHandler())


def parse_roots(data: bytes, source: object) -> list[x509.Certificate]:
    try:
        blocks = [der for kind, _, der in pem.unarmor(data, multiple=True) if kind == "CERTIFICATE"]
        roots = [root for root in map(x509.Certificate.load, blocks) if root.public_key.sha256]
    except (ValueError, TypeError, KeyError):
        roots = []
    if not roots:
        raise ReportsError(
            f"{source} holds no PEM certificate. Give the timestamp authority's root certificate. "
            "To convert one: openssl x509 -inform der -in FILE"
        )
    return roots


def token_time(roots: Sequence[x509.Certificate], token: bytes, message: bytes) -> str:
    """When an authority under these roots saw the message. Raises Malformed if it did not."""
    status = intact_status(token, message, roots)
    if not status.trusted:
        raise Malformed("is not from a timestamp authority that your roots vouched for at its time")
    time = status.timestamp.astimezone(UTC)
    return time.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def intact_status(
    token: bytes, message: bytes, roots: Sequence[x509.Certificate] = ()
) -> TimestampSignatureStatus:
    def imprint(algorithm: str) -> bytes:
        return hashlib.new(STRONG_HASHES[STRONG_HASHES.index(algorithm)], message).digest()

    try:
        signed = cms.ContentInfo.load(token, strict=True)["content"]
        # Judged as of its own time, so that a token outlives its authority's certificate.
        time = signed["encap_content_info"]["content"].parsed["gen_time"].native
        context = ValidationContext(trust_roots=list(roots), moment=time, allow_fetching=False)
        found = wait_for(validate_tst_signed_data(signed, context, imprint))
        status = TimestampSignatureStatus(**found)
    except Exception:  # a stranger's ASN.1 can make the parsers raise anything
        raise Malformed("is not an RFC 3161 token that can be checked") from None
    if not (status.intact and status.valid):
        raise Malformed("was changed, or is for another signature")
    return status
