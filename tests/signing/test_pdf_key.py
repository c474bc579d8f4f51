"""Every kind of key that PDF readers know signs inside a PDF, on a token too."""

from functools import partial

import pytest
from asn1crypto import pem, x509
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from pypdf import PdfWriter
from timestamp_authority import certificate

from execlave_reports.signing.algorithms import TokenKey, sign
from execlave_reports.signing.pades import PdfSigner


@pytest.mark.parametrize("curve", [ec.SECP256R1, ec.SECP384R1, ec.SECP521R1, None])
def test_a_key_that_cannot_be_read_out_signs_the_pdf(curve, tmp_path):
    key = ec.generate_private_key(curve()) if curve else rsa.generate_private_key(65537, 3072)
    own, pdf, writer = tmp_path / "own.crt", tmp_path / "report.pdf", PdfWriter()
    own.write_bytes(certificate("Officer", key, "Officer", key))
    writer.add_blank_page(100, 100)
    writer.write(pdf)

    PdfSigner(TokenKey(key.public_key(), partial(sign, key)), own).sign(pdf)

    from pyhanko.pdf_utils.reader import PdfFileReader
    from pyhanko.sign.validation import validate_pdf_signature
    from pyhanko_certvalidator import ValidationContext

    context = ValidationContext([x509.Certificate.load(pem.unarmor(own.read_bytes())[2])])
    with pdf.open("rb") as file:
        (signature,) = PdfFileReader(file).embedded_signatures
        status = validate_pdf_signature(signature, context)
    assert status.intact and status.valid
