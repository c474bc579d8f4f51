"""Lets pyHanko sign with any of our keys, without ever taking the secret out of it."""

from collections.abc import Sequence

from asn1crypto.x509 import Certificate
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePublicKey
from cryptography.hazmat.primitives.serialization import Encoding
from pyhanko.sign.signers import Signer
from pyhanko_certvalidator.registry import SimpleCertificateStore

from execlave_reports.signing.algorithms import CURVE_HASHES, PrivateKey, sign


class PdfKey(Signer):
    def __init__(self, key: PrivateKey, own_first: Sequence[x509.Certificate]) -> None:
        chain = [Certificate.load(found.public_bytes(Encoding.DER)) for found in own_first]
        store = SimpleCertificateStore.from_certs(chain)  # type: ignore[no-untyped-call]
        super().__init__(signing_cert=chain[0], cert_registry=store)
        self._key, public = key, key.public_key()
        self.digest = (
            CURVE_HASHES[public.curve.name].name
            if isinstance(public, EllipticCurvePublicKey)
            else "sha256"
        )

    async def async_sign_raw(
        self, data: bytes, digest_algorithm: str, dry_run: bool = False
    ) -> bytes:
        assert digest_algorithm == self.digest
        return sign(self._key, data)
