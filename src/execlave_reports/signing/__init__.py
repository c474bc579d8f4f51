"""Keys, and the DSSE signature over a report folder."""

from execlave_reports.signing.algorithms import PrivateKey, fingerprint
from execlave_reports.signing.envelope import Signing
from execlave_reports.signing.folder import sign_folder, verify_folder
from execlave_reports.signing.keys import generate_key, load_private_key
from execlave_reports.signing.verifier import Verification

__all__ = [
    "PrivateKey",
    "Signing",
    "Verification",
    "fingerprint",
    "generate_key",
    "load_private_key",
    "sign_folder",
    "verify_folder",
]
