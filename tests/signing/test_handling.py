"""What befalls a sound report: git, macOS, and approvers who sign at once or are cut off."""

import errno
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from execlave_reports.signing import verify_folder
from execlave_reports.signing.countersign import countersign
from execlave_reports.signing.envelope import Envelope


def signers(folder, *keys):
    envelope = Envelope.parse((folder / "report.dsse.json").read_bytes())
    return [envelope.is_signed_by(key.public_key()) for key in keys]


def test_line_ends_fail_with_their_cause_and_hide_no_edit(signed, trust):
    for path in filter(Path.is_file, signed.rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    result = verify_folder(signed, trust)
    assert (result.exit, result.report) == (1, None)
    assert ["only in its line ends" in problem for problem in result.problems[:-1]] == [True] * 2
    assert "* -text" in result.problems[-1]
    (signed / "listings/queue.csv").write_bytes(b"traceId\r\nt2\r\n")
    assert "queue.csv' was changed" in verify_folder(signed, trust).problems[0]


def test_the_files_that_macos_adds_are_litter(signed, trust):
    for path in (signed / "._report.json", signed / "listings/._a.csv", trust.with_name("._k.pub")):
        path.write_bytes(b"\0\5\x16\7\xff")
    assert verify_folder(signed, trust.parent).exit == 0


def test_approvers_at_once_all_keep_their_signatures(signed, key, trust, monkeypatch):
    sign = Envelope.with_signature
    monkeypatch.setattr(Envelope, "with_signature", lambda *a: time.sleep(0.05) or sign(*a))
    keys = [ec.generate_private_key(ec.SECP256R1()) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        assert [r.exit for r in pool.map(lambda k: countersign(signed, k, trust), keys)] == [0] * 3
    assert signers(signed, key, *keys) == [True] * 4


@pytest.mark.parametrize("is_own_drive", [False, True])
def test_the_report_verifies_throughout(signed, key, trust, stranger, monkeypatch, is_own_drive):
    replace, seen = Path.replace, []

    def watched(path, target):
        seen.append(verify_folder(signed, trust).exit)
        if is_own_drive:
            raise OSError(errno.EXDEV, "Invalid cross-device link")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", watched)
    countersign(signed, stranger, trust)
    assert (seen, signers(signed, key, stranger)) == ([0], [True, True])
