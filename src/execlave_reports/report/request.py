"""What a report was asked to be. Everything that could stop it is checked before the work."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from execlave_reports.errors import ReportsError
from execlave_reports.report.destination import check_request
from execlave_reports.report.restatement import Restatement
from execlave_reports.signing import PrivateKey, Signing, load_private_key
from execlave_reports.signing.extras import authority_at

if TYPE_CHECKING:
    from execlave_reports.signing.pades import PdfSigner


@dataclass(frozen=True)
class Request:
    out: Path
    formats: frozenset[str]
    key: PrivateKey | None  # none: a draft
    signing: Signing
    pdf_signer: "PdfSigner | None"
    restatement: Restatement | None
    allow_empty: bool
    restart_chains: str | None  # the reason


def prepare(
    out: Path,
    key: Path | PrivateKey | None,
    formats: Collection[str] | str,
    ask_passphrase: Callable[[], str],
    *,
    signer: str | None,
    timestamp: str | None,
    certificate: Path | None,
    supersedes: Path | None,
    reason: str | None,
    trust: Path | None,
    allow_empty: bool,
    restart_chains: str | None,
) -> Request:
    """No option has a default, so that no caller can skip a check by forgetting one."""
    listed = formats.lower().replace(",", " ").split() if isinstance(formats, str) else formats
    wanted = frozenset({"json", *listed})
    check_request(out, wanted)
    if reason is not None and supersedes is None:
        raise ReportsError("--reason goes with --supersedes, which names the report to replace.")
    restatement = None if supersedes is None else Restatement(supersedes, reason, trust)
    authority = authority_at(timestamp)
    signing = Signing(signer, authority.stamp if authority else None)
    private = load_private_key(key, ask_passphrase) if isinstance(key, Path) else key
    pdf_signer = None
    if certificate is not None:
        if private is None or "pdf" not in wanted:
            raise ReportsError("--certificate signs the PDF, so it needs --key and the format pdf.")

        from execlave_reports.signing.pades import PdfSigner

        pdf_signer = PdfSigner(private, certificate, signer, authority)
    return Request(
        out, wanted, private, signing, pdf_signer, restatement, allow_empty, restart_chains
    )
