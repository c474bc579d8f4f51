"""An RFC 3161 authority on the loopback address, made with `openssl ts`."""

import subprocess
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

from cryptography import x509
from cryptography.hazmat.primitives import serialization as pem
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256

CONFIG = """[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = tsa.crt
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256, sha384, sha512
ess_cert_id_alg = sha256
"""
AUTHORITY = x509.BasicConstraints(ca=True, path_length=None)
STAMPING = x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING])


def certificate(name, key, issuer, issuer_key, *extensions, days=(-1, 9)):
    subject, issuer = (x509.Name.from_rfc4514_string(f"CN={each}") for each in (name, issuer))
    span = (datetime.now(UTC) + timedelta(days=day) for day in days)
    made = x509.CertificateBuilder(issuer, subject, key.public_key(), 1, *span)
    for extension in extensions:
        made = made.add_extension(extension, critical=True)
    return made.sign(issuer_key, SHA256()).public_bytes(pem.Encoding.PEM)


class Authority:
    def __init__(self, folder, days=(-1, 9)):
        self.folder, self.roots = folder, folder / "root.crt"
        root, key = (ec.generate_private_key(ec.SECP256R1()) for _ in range(2))
        self.roots.write_bytes(certificate("Root", root, "Root", root, AUTHORITY))
        (folder / "tsa.crt").write_bytes(certificate("TSA", key, "Root", root, STAMPING, days=days))
        secret = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
        (folder / "tsa.key").write_bytes(secret)
        (folder / "tsa.cnf").write_text(CONFIG)
        (folder / "serial").write_text("01")

    def openssl(self, line):
        command = ["openssl", "ts", *line.split(), "-config", "tsa.cnf"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, check=True).stdout

    def reply(self, query):
        (self.folder / "query").write_bytes(query)
        return 200, self.openssl("-reply -queryfile query")


@contextmanager
def serving(reply):
    """Gives the address. `reply` turns a request's body into a status and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status, body = reply(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(status)
            self.send_header("Content-Type", "application/timestamp-reply")
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
