import json

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from execlave_reports.signing import generate_key, load_private_key, sign_folder

REPORT = {
    "period": {
        "label": "2026-09",
        "timezone": "UTC",
        "start": "2026-09-01T00:00:00Z",
        "end": "2026-10-01T00:00:00Z",
    },
    "asOf": "2026-10-03T08:00:00Z",
    "scope": {"organization": None, "agent": "refund-bot", "environment": None},
    "settings": {"organization": {"name": "Acme Freight"}},
}


@pytest.fixture(autouse=True)
def no_passphrase_variable(monkeypatch):
    monkeypatch.delenv("EXECLAVE_REPORTS_PASSPHRASE", raising=False)


@pytest.fixture
def key(tmp_path):
    generate_key(tmp_path / "keys/officer", None)
    return load_private_key(tmp_path / "keys/officer", pytest.fail)


@pytest.fixture
def trust(tmp_path, key):
    return tmp_path / "keys/officer.pub"


@pytest.fixture
def stranger():
    return ec.generate_private_key(ec.SECP256R1())


@pytest.fixture
def unsigned(tmp_path):
    folder = tmp_path / "report"
    (folder / "listings").mkdir(parents=True)
    (folder / "report.json").write_text(json.dumps(REPORT))
    (folder / "report.html").write_text("<p>91.4%</p>")
    (folder / "listings/queue.csv").write_text("traceId\nt1\n")
    return folder


@pytest.fixture
def signed(unsigned, key):
    sign_folder(unsigned, key, {"period": "2026-09"})
    return unsigned
