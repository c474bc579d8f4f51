"""A signature inside the PDF, for people who get only that file."""

import io
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from execlave_reports.errors import ReportsError
from execlave_reports.signing.algorithms import PrivateKey, fingerprint
from execlave_reports.signing.extras import importing_for, wait_for

if TYPE_CHECKING:
    from execlave_reports.signing.authority import Authority


class PdfSigner:
    """Checks at once all that could stop it later."""

    def __init__(
        self,
        key: PrivateKey,
        certificate: Path,
        name: str | None = None,
        authority: "Authority | None" = None,
    ) -> None:
        with importing_for("--certificate"):
            from execlave_reports.signing.pdf_key import PdfKey
        if isinstance(key.public_key(), Ed25519PublicKey):
            raise ReportsError("PDF readers cannot check Ed25519. Use a P-256 or an RSA key.")
        chain = _read_chain(certificate)
        own = [found for found in chain if found.public_key() == key.public_key()]
        if not own:
            raise ReportsError(
                f"{certificate} holds no certificate for the key {fingerprint(key)}. "
                "Give the certificate that was issued for --key."
            )
        self._signer = PdfKey(key, (_in_force(own, certificate), *chain))
        self._name, self._authority = name, authority

    def sign(self, pdf: Path) -> None:
        from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
        from pyhanko.sign.fields import SigSeedSubFilter
        from pyhanko.sign.signers import PdfSignatureMetadata, async_sign_pdf

        writer = IncrementalPdfFileWriter(io.BytesIO(pdf.read_bytes()))
        about = PdfSignatureMetadata(
            "Signature", self._signer.digest, name=self._name, subfilter=SigSeedSubFilter.PADES
        )
        signed = wait_for(async_sign_pdf(writer, about, self._signer, self._authority))
        pdf.write_bytes(signed.read())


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
