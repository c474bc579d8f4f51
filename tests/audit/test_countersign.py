import shutil

import pytest

from execlave_reports.signing import generate_key


@pytest.fixture
def report(honest, tmp_path):
    return shutil.copytree(honest, tmp_path / "report")


@pytest.fixture
def approver(tmp_path):
    generate_key(tmp_path / "keys/approver", None)
    return tmp_path / "keys/approver"


def test_signers_counts_distinct_trusted_keys(cli, report, approver, trust, recompute):
    def verify(keys, signers):
        return cli("verify", report, "--trust", keys, "--signers", signers).code

    both = approver.parent
    shutil.copy(trust, both / "officer.pub")
    shutil.copy(trust, both / "officer-again.pub")
    assert verify(both, 2) == 1
    assert cli("countersign", report, "--key", approver, "--trust", trust).code == 0
    assert [verify(both, 2), verify(both, 3), verify(trust, 2)] == [0, 1, 1]
    assert verify(f"{approver}.pub", 1) == 0
    assert recompute(report)["exitCode"] == 0


def test_nothing_is_signed_unless_it_verifies(cli, report, approver, key, trust):
    def countersign(*options):
        return cli("countersign", report, *options).code

    before = (report / "report.dsse.json").read_bytes()
    assert countersign("--key", approver) == 2
    assert countersign("--key", key, "--trust", trust) == 2
    assert countersign("--key", approver, "--trust", f"{approver}.pub") == 1
    assert countersign("--key", approver, "--trust", report / "signer.pub") == 3
    (report / "report.html").write_text("changed")
    assert countersign("--key", approver, "--trust", trust) == 1
    assert (report / "report.dsse.json").read_bytes() == before
