"""Shows who signed a report, and when."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from execlave_reports.cli.output import one_line

if TYPE_CHECKING:
    from execlave_reports.signing.signatures import SignedBy

OWN_WORD = (
    "A name and a signing time are the signer's word. Only a checked timestamp proves a time."
)


def signature_rows(signed: "SignedBy") -> Iterator[tuple[str, str]]:
    if not signed.checked:
        claim = f"said to be by {signed.fingerprint}" if signed.fingerprint else "by an unnamed key"
        yield "Not checked", f"a signature that no key at hand matches, {claim}"
        return
    yield "Signed by", f"{signed.fingerprint} ({'trusted' if signed.trusted else 'NOT trusted'})"
    details = {
        "  Key file": signed.key_file,
        "  Name": signed.signer,
        "  Signed at": signed.signed_at,
        "  Timestamp": _timestamp(signed),
    }
    yield from ((label, one_line(value)) for label, value in details.items() if value)


def signature_line(signed: "SignedBy", keys: Sequence[str]) -> str:
    """`keys` are the fingerprints that a series has numbered."""
    if not signed.checked or signed.fingerprint is None:
        return "a signature that no key at hand matches, not checked"
    stamp = _timestamp(signed)
    parts = (
        f"key {keys.index(signed.fingerprint) + 1}",
        signed.signed_at and f"at {signed.signed_at}",
        stamp and f"timestamp {stamp}",
        signed.signer and f"name: {signed.signer}",  # last, so that it cannot pose as the others
    )
    return ", ".join(filter(None, parts))


def signature_summary(signed: "SignedBy") -> dict[str, object]:
    return {
        "fingerprint": signed.fingerprint,
        "checked": signed.checked,
        "trusted": signed.trusted,
        "keyFile": signed.key_file,
        "signer": signed.signer,
        "signedAt": signed.signed_at,
        "timestamp": signed.timestamp,
    }


def _timestamp(signed: "SignedBy") -> str | None:
    if signed.timestamp:
        return f"{signed.timestamp} (checked)"
    if signed.token_failed:
        return "does NOT hold"
    return "unchecked (give --timestamp-roots)" if signed.has_token else None
