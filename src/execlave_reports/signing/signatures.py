"""Who made each signature of an envelope, and when. Does no I/O."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from execlave_reports.signing.algorithms import PublicKey, fingerprint
from execlave_reports.signing.envelope import Envelope, Signature
from execlave_reports.signing.statement import SHA256
from execlave_reports.signing.strictjson import Malformed

# Gives the time of a token over a signature's bytes, or raises Malformed.
TokenCheck = Callable[[bytes, bytes], str]


@dataclass(frozen=True)
class KnownKey:
    key: PublicKey
    file: str | None  # the trusted file's name; None for the report's own key


@dataclass(frozen=True)
class SignedBy:
    """Unless `checked`, no key at hand made it, and the fingerprint is only what it claims."""

    fingerprint: str | None
    checked: bool = False
    trusted: bool = False
    key_file: str | None = None
    signer: str | None = None  # the signer's word
    signed_at: str | None = None  # the signer's word
    has_token: bool = False
    token_failed: bool = False
    timestamp: str | None = None  # only from a token that holds


@dataclass(frozen=True)
class Signatures:
    found: list[SignedBy] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)

    def fingerprints(self, *, trusted: bool) -> tuple[str, ...]:
        made = (each for each in self.found if each.checked and each.trusted == trusted)
        return tuple(sorted(each.fingerprint for each in made if each.fingerprint))


def examine(envelope: Envelope, keys: Sequence[KnownKey], tokens: TokenCheck | None) -> Signatures:
    """`keys` has the trusted ones first."""
    result = Signatures()
    by_key: dict[object, SignedBy] = {}
    for number, signature in enumerate(envelope.signatures, 1):
        known = next((each for each in keys if envelope.is_by(signature, each.key)), None)
        signed = _signed_by(signature, known)
        if known and envelope.name_and_time_hold(signature, known.key):
            signed = replace(signed, signer=signature.signer or None, signed_at=signature.signed_at)
        elif known:
            result.problems.append(
                f"The name or time of signature {number} was changed, or is from another report."
            )
        if tokens and signature.timestamp is None:
            result.unchecked.append(
                f"Signature {number} has no timestamp, so its time is unproven."
            )
        elif tokens and signature.timestamp is not None:
            try:
                time = tokens(signature.timestamp, signature.sig)
                signed = replace(signed, timestamp=time if known else None)
            except Malformed as error:
                signed = replace(signed, token_failed=True)
                result.problems.append(f"The timestamp of signature {number} {error}.")
        # Keys are counted, not signatures: anyone can turn one ECDSA signature into a second.
        which = signed.fingerprint if known else number
        by_key[which] = max(by_key.get(which, signed), signed, key=_detail)
    result.found.extend(by_key.values())
    return result


def _signed_by(signature: Signature, known: KnownKey | None) -> SignedBy:
    has_token = signature.timestamp is not None
    if known is None:
        claimed = signature.keyid if SHA256.fullmatch(signature.keyid) else None
        return SignedBy(claimed, has_token=has_token)
    trusted = known.file is not None
    return SignedBy(fingerprint(known.key), True, trusted, known.file, has_token=has_token)


def _detail(signed: SignedBy) -> tuple[bool, bool]:
    return signed.signed_at is not None, signed.has_token
