"""A signature inside the PDF, for people who get only that file."""

import io
import warnings
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from execlave_reports.errors import ReportsError
from execlave_reports.signing.algorithms import PrivateKey, fingerprint


class PdfSigner:
    """Checks at once all that could stop it later."""

    def __init__(self, key: PrivateKey, certificate: Path) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):  # about algorithms that we do not use
                from asn1crypto.keys import PrivateKeyInfo
                from asn1crypto.x509 import Certificate
                from pyhanko.sign.signers import SimpleSigner
                from pyhanko_certvalidator.registry import SimpleCertificateStore
        except ImportError:
            raise ReportsError(
                '--certificate needs pyHanko. In the project\'s folder, run: pip install ".[pades]"'
            ) from None
        if isinstance(key, Ed25519PrivateKey):
            raise ReportsError("PDF readers cannot check Ed25519. Use a P-256 or an RSA key.")
        chain = _read_chain(certificate)
        own = [found for found in chain if found.public_key() == key.public_key()]
        if not own:
            raise ReportsError(
                f"{certificate} holds no certificate for the key {fingerprint(key)}. "
                "Give the certificate that was issued for --key."
            )
        ordered = (_in_force(own, certificate), *chain)
        own_first = [Certificate.load(found.public_bytes(Encoding.DER)) for found in ordered]
        secret = key.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption())
        store = SimpleCertificateStore.from_certs(own_first)  # type: ignore[no-untyped-call]
        self._signer = SimpleSigner(own_first[0], PrivateKeyInfo.load(secret), store)

    def sign(self, pdf: Path) -> None:
        from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
        from pyhanko.sign.fields import SigSeedSubFilter
        from pyhanko.sign.signers import PdfSignatureMetadata, sign_pdf

        writer = IncrementalPdfFileWriter(io.BytesIO(pdf.read_bytes()))
        about = PdfSignatureMetadata("Signature", subfilter=SigSeedSubFilter.PADES)
        pdf.write_bytes(sign_pdf(writer, about, self._signer).read())


def _in_force(own: list[x509.Certificate], path: Path) -> x509.Certificate:
    """A file may hold a key's old certificate beside the renewed one."""
    now = datetime.now(UTC)
    for found in own:
        if found.not_valid_before_utc <= now <= found.not_valid_after_utc:
            return found
    latest = max(own, key=lambda found: found.not_valid_after_utc)
    start, end = latest.not_valid_before_utc, latest.not_valid_after_utc
    fault = "has expired" if end < now else "is not yet valid"
    raise ReportsError(
        f"The certificate in {path} {fault}: it runs from {start:%Y-%m-%d %H:%M} to "
        f"{end:%Y-%m-%d %H:%M} UTC. Give one that is valid now, or leave --certificate out."
    )


def _read_chain(path: Path) -> list[x509.Certificate]:
    try:
        return x509.load_pem_x509_certificates(path.read_bytes())
    except ValueError:
        raise ReportsError(
            f"{path} holds no PEM certificate. Convert it with: openssl x509 -inform der -in FILE"
        ) from None
