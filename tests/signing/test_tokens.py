"""Keys on a SoftHSM token."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
from given import AS_OF, PERIOD
from small_exports import write_exports

from execlave_reports.errors import ReportsError
from execlave_reports.signing import load_private_key
from execlave_reports.signing.algorithms import is_valid, sign

DRIVERS = [*Path("/usr/lib").glob("softhsm/libsofthsm2.so")]
pytestmark = pytest.mark.skipif(not DRIVERS, reason="needs SoftHSM")
PIN = "pin-739104"
KINDS = {
    "p256": lambda: ec.generate_private_key(ec.SECP256R1()),
    "p384": lambda: ec.generate_private_key(ec.SECP384R1()),
    "p521": lambda: ec.generate_private_key(ec.SECP521R1()),
    "rsa": lambda: rsa.generate_private_key(65537, 3072),
    "ed25519": ed25519.Ed25519PrivateKey.generate,
    "weak": lambda: rsa.generate_private_key(65537, 1024),
}


def uri(name, token="Officer%20card"):
    return f"pkcs11:token={token};object={name}?module-path={DRIVERS[0]}"


@pytest.fixture(scope="module")
def card(tmp_path_factory):
    """A folder with each of the token's keys as NAME.pem and NAME.pub."""
    root = tmp_path_factory.mktemp("card")
    (root / "tokens").mkdir()
    (root / "conf").write_text(f"directories.tokendir = {root / 'tokens'}\n")

    def util(*args):
        subprocess.run(["softhsm2-util", "--pin", PIN, *args], check=True, capture_output=True)

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SOFTHSM2_CONF", str(root / "conf"))
        patch.setenv("EXECLAVE_REPORTS_PIN", PIN)
        util("--init-token", "--free", "--label", "Officer card", "--so-pin", "12345678")
        for number, (name, make) in enumerate(KINDS.items(), 1):
            key, path = make(), root / f"{name}.pem"
            path.write_bytes(
                key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
            )
            public = pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo
            (root / f"{name}.pub").write_bytes(key.public_key().public_bytes(*public))
            util("--import", path, "--token", "Officer card", "--label", name, "--id", f"0{number}")
        yield root


@pytest.mark.parametrize("name", [name for name in KINDS if name != "weak"])
def test_each_kind_of_key_signs(card, name):
    key = load_private_key(Path(uri(name)), pytest.fail)
    public = pem.load_pem_public_key((card / f"{name}.pub").read_bytes())
    assert key.public_key() == public
    assert is_valid(public, sign(key, b"text"), b"text")
    assert PIN not in repr(key)


def test_a_key_is_found_by_id_with_the_pin_typed(card, monkeypatch):
    monkeypatch.delenv("EXECLAVE_REPORTS_PIN")
    monkeypatch.setenv("EXECLAVE_REPORTS_PKCS11_MODULE", str(DRIVERS[0]))
    with pytest.raises(ReportsError, match="set EXECLAVE_REPORTS_PIN"):
        load_private_key(Path("pkcs11:id=%02"), pytest.fail)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("execlave_reports.signing.tokens.getpass", lambda _: PIN)
    key = load_private_key(Path("pkcs11:id=%02;type=private"), pytest.fail)
    assert key.public_key().curve.name == "secp384r1"


def test_a_month_is_closed_and_countersigned(card, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli("init", "books", "--name", "Larkspur", "--key", uri("p256")).code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["books"]
    Path("books/settings.toml").write_text("")
    write_exports(tmp_path / "books/exports")
    when = "--period", PERIOD, "--as-of", AS_OF, "--format", "json"
    closed = cli("close", "books", "--key", uri("p256"), "--yes", *when)
    report = tmp_path / "books/reports" / PERIOD
    added = cli("countersign", report, "--key", uri("rsa"), "--trust", card / "p256.pub")
    assert added.code == 0, closed.err + added.err
    shutil.copy(card / "rsa.pub", "books/trusted")
    done = cli("verify", report, "--trust", "books/trusted", "--signers", "2", "--json")
    assert (done.code, len(json.loads(done.out)["signers"])) == (0, 2)
    written = [path.read_text() for path in report.rglob("*") if path.is_file()]
    assert PIN not in "".join([*written, closed.out, closed.err, added.out, added.err])


@pytest.mark.skipif(not shutil.which("pdfsig"), reason="needs pdfsig")
def test_the_pdf_is_signed_on_the_token(card, cli, tmp_path):
    certificate, out = tmp_path / "officer.crt", tmp_path / "report"
    request = ["openssl", "req", "-x509", "-subj", "/CN=Officer", "-key", card / "p256.pem"]
    subprocess.run([*request, "-out", certificate], check=True)
    options = "--period", PERIOD, "--as-of", AS_OF, "--certificate", certificate, "--out", out
    done = cli("report", write_exports(tmp_path / "exports"), "--key", uri("p256"), *options)
    assert cli("verify", out, "--trust", card / "p256.pub").code == 0, done.err
    said = subprocess.run(["pdfsig", "-nocert", out / "report.pdf"], capture_output=True).stdout
    assert b"Signature is Valid" in said
    assert b"Total document signed" in said


@pytest.mark.parametrize(
    ("address", "pin", "cause"),
    [
        (lambda: uri("p256"), "pin-000000", "Wrong PIN"),
        (lambda: f"{uri('p256')}&pin-value={PIN}", PIN, "Take the PIN out"),
        (lambda: f"{uri('p256')}&pin={PIN}", PIN, "each of these once"),
        (lambda: uri("absent"), PIN, "No key on the token matches"),
        (lambda: uri("p256").replace(";object=p256", ""), PIN, "Several keys"),
        (lambda: uri("p256", "other"), PIN, "Present: 'Officer card'"),
        (lambda: uri("weak"), PIN, "weak RSA key of 1024 bits"),
        (lambda: "pkcs11:object=p256", PIN, "Name the token's driver"),
        (lambda: "pkcs11:?module-path=/no/driver.so", PIN, "Cannot start"),
    ],
)
def test_a_refusal_names_its_cause(card, cli, tmp_path, monkeypatch, address, pin, cause):
    monkeypatch.setenv("EXECLAVE_REPORTS_PIN", pin)
    done = cli("report", tmp_path, "--key", address(), "--out", tmp_path / "out")
    assert (done.code, cause in done.err, pin in done.out + done.err) == (2, True, False)
    assert not (tmp_path / "out").exists()
