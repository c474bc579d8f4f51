"""The kinds of key we accept, and the one way each of them signs.

The key alone decides the algorithm, so an envelope cannot ask for a weaker one.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, padding, rsa
from cryptography.hazmat.primitives.asymmetric.types import PublicKeyTypes
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from execlave_reports.errors import ReportsError

PublicKey = ec.EllipticCurvePublicKey | ed25519.Ed25519PublicKey | rsa.RSAPublicKey


@dataclass(frozen=True)
class TokenKey:
    """A private key that stays on its token, which signs as `sign` below does."""

    public: PublicKey
    sign: Callable[[bytes], bytes] = field(repr=False)  # it holds the PIN

    def public_key(self) -> PublicKey:
        return self.public


PrivateKey = ec.EllipticCurvePrivateKey | ed25519.Ed25519PrivateKey | rsa.RSAPrivateKey | TokenKey

# securesystemslib accepts each curve with this hash only.
CURVE_HASHES = {
    "secp256r1": hashes.SHA256(),
    "secp384r1": hashes.SHA384(),
    "secp521r1": hashes.SHA512(),
}
# Not PSS, which cosign does not verify.
RSA_PADDING = padding.PKCS1v15()
MIN_RSA_BITS = 2048
ACCEPTED = f"Use ECDSA (P-256, P-384 or P-521), Ed25519, or RSA of {MIN_RSA_BITS} bits or more."


def require_supported(key: PublicKeyTypes, source: object) -> PublicKey:
    if not isinstance(key, PublicKey):
        raise ReportsError(f"{source} holds an unsupported kind of key. {ACCEPTED}")
    if isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name not in CURVE_HASHES:
        raise ReportsError(f"{source} uses the unsupported curve {key.curve.name}. {ACCEPTED}")
    if isinstance(key, rsa.RSAPublicKey) and key.key_size < MIN_RSA_BITS:
        raise ReportsError(f"{source} holds a weak RSA key of {key.key_size} bits. {ACCEPTED}")
    return key


def fingerprint(key: PrivateKey | PublicKey) -> str:
    """The SHA-256 of the public key's DER SubjectPublicKeyInfo, in hex. Also the key id."""
    public = key.public_key() if isinstance(key, PrivateKey) else key
    der = public.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    return hashlib.sha256(der).hexdigest()


def sign(key: PrivateKey, message: bytes) -> bytes:
    if isinstance(key, ec.EllipticCurvePrivateKey):
        return key.sign(message, ec.ECDSA(CURVE_HASHES[key.curve.name]))
    if isinstance(key, rsa.RSAPrivateKey):
        return key.sign(message, RSA_PADDING, hashes.SHA256())
    return key.sign(message)


def is_valid(key: PublicKey, signature: bytes, message: bytes) -> bool:
    try:
        if isinstance(key, ec.EllipticCurvePublicKey):
            key.verify(signature, message, ec.ECDSA(CURVE_HASHES[key.curve.name]))
        elif isinstance(key, rsa.RSAPublicKey):
            key.verify(signature, message, RSA_PADDING, hashes.SHA256())
        else:
            key.verify(signature, message)
    except InvalidSignature:
        return False
    return True
