"""Adds an approver's signature to a report that they have verified."""

import errno
from pathlib import Path

from execlave_reports.atomic import staged
from execlave_reports.atomic.scratch import locked
from execlave_reports.errors import Exit, ReportsError
from execlave_reports.signing.algorithms import PrivateKey
from execlave_reports.signing.envelope import UNNAMED, Envelope, Signing
from execlave_reports.signing.folder import verify_folder
from execlave_reports.signing.statement import ENVELOPE, parse_subjects
from execlave_reports.signing.verifier import Verification


def countersign(
    folder: Path, key: PrivateKey, trust: Path, signing: Signing = UNNAMED
) -> Verification:
    """Returns the verification that came first. Only if that passed was anything signed."""
    with locked(folder):  # a second approver waits, and then signs what this one wrote
        result = verify_folder(folder, trust)
        if result.exit is not Exit.OK:
            return result
        envelope = Envelope.parse((folder / ENVELOPE).read_bytes())
        if parse_subjects(envelope.payload) != result.digests:
            raise ReportsError(f"{folder} changed while it was verified. Try again.")
        if envelope.is_signed_by(key.public_key()):
            raise ReportsError(
                "This key has signed the report already. An approver needs their own."
            )
        _replace_envelope(folder, envelope.with_signature(key, signing).to_bytes())
    return result


def _replace_envelope(folder: Path, content: bytes) -> None:
    """No other file is ever in the report: if a kill left it there, the report would fail."""
    try:
        with staged(folder / ENVELOPE, beside=folder.resolve()) as built:
            built.write_bytes(content)
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EXDEV):
            raise
        # The folder above is closed to us, or on another drive. One write is the next best.
        with (folder / ENVELOPE).open("r+b") as file:
            file.write(content)
            file.truncate()
