"""Keys made by openssl sign a folder, and tools that are not ours verify it."""

import base64
import hashlib
import json
import subprocess

import pytest
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import VerificationError
from securesystemslib.signer import SSlibKey

from execlave_reports.signing import generate_key, load_private_key, sign_folder, verify_folder

# openssl's options for the key, its hash, and securesystemslib's name for the scheme
KINDS = {
    "p256": ("EC -pkeyopt ec_paramgen_curve:P-256", "sha256", "ecdsa-sha2-nistp256"),
    "p384": ("EC -pkeyopt ec_paramgen_curve:P-384", "sha384", "ecdsa-sha2-nistp384"),
    "p521": ("EC -pkeyopt ec_paramgen_curve:P-521", "sha512", "ecdsa-sha2-nistp521"),
    "ed25519": ("ED25519", None, "ed25519"),
    "rsa": ("RSA -pkeyopt rsa_keygen_bits:2048", "sha256", "rsa-pkcs1v15-sha256"),
}


@pytest.fixture
def openssl(tmp_path):
    return lambda line: subprocess.run(
        ["openssl", *line.split()], cwd=tmp_path, capture_output=True
    )


@pytest.mark.parametrize("kind", KINDS)
def test_openssl_and_securesystemslib_verify(kind, openssl, unsigned, tmp_path):
    options, digest, scheme = KINDS[kind]
    openssl(f"genpkey -out key -algorithm {options}")
    openssl("pkey -in key -pubout -out key.pub")
    keyid = hashlib.sha256(openssl("pkey -in key -pubout -outform DER").stdout).hexdigest()

    sign_folder(unsigned, load_private_key(tmp_path / "key", pytest.fail), {})

    result = verify_folder(unsigned, tmp_path / "key.pub")
    assert (result.exit, result.signers) == (0, (keyid,))

    envelope = Envelope.from_dict(json.loads((unsigned / "report.dsse.json").read_bytes()))
    public = load_pem_public_key((tmp_path / "key.pub").read_bytes())
    theirs = SSlibKey.from_crypto(public, keyid, scheme)
    assert list(envelope.verify([theirs], 1)) == [keyid]

    check = "pkeyutl -verify -pubin -inkey key.pub -rawin -in message -sigfile sig"
    check += f" -digest {digest}" if digest else ""
    (tmp_path / "sig").write_bytes(bytes.fromhex(envelope.signatures[keyid].signature))
    (tmp_path / "message").write_bytes(envelope.pae())
    assert openssl(check).returncode == 0

    envelope.payload += b" "
    (tmp_path / "message").write_bytes(envelope.pae())
    assert openssl(check).returncode == 1
    with pytest.raises(VerificationError):
        envelope.verify([theirs], 1)


def test_the_statement_lists_every_other_file(signed, openssl):
    envelope = json.loads((signed / "report.dsse.json").read_bytes())
    statement = json.loads(base64.b64decode(envelope["payload"]))
    names = ["listings/queue.csv", "report.html", "report.json", "signer.pub"]
    sums = [openssl(f"dgst -sha256 -r report/{name}").stdout[:64].decode() for name in names]

    assert envelope["payloadType"] == "application/vnd.in-toto+json"
    assert statement == {
        "_type": "https://in-toto.io/Statement/v1",
        "subject": [{"name": n, "digest": {"sha256": s}} for n, s in zip(names, sums, strict=True)],
        "predicateType": "urn:execlave-reports:report:v1",
        "predicate": {"period": "2026-09"},
    }


def test_openssl_opens_our_encrypted_key(openssl, tmp_path):
    fingerprint = generate_key(tmp_path / "key", "sesame")

    der = openssl("pkey -in key -passin pass:sesame -pubout -outform DER").stdout
    assert hashlib.sha256(der).hexdigest() == fingerprint
    assert b"P-256" in openssl("pkey -pubin -in key.pub -text").stdout
    assert openssl("pkey -in key -passin pass:wrong").returncode == 1
