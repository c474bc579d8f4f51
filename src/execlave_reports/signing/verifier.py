"""The verdict on a report folder. Takes bytes and digests, and does no I/O."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from execlave_reports.errors import Exit, ReportsError
from execlave_reports.signing.algorithms import PublicKey
from execlave_reports.signing.envelope import Envelope
from execlave_reports.signing.keys import parse_public_keys
from execlave_reports.signing.signatures import KnownKey, SignedBy, TokenCheck, examine
from execlave_reports.signing.statement import ENVELOPE, REPORT, SIGNER, parse_subjects
from execlave_reports.signing.strictjson import Malformed, parse_object

DRAFT = "This is a draft, not a signed report. Ask for the signed one."
NO_TRUST = "No key from outside the report folder was given to trust, so the signer is unknown."
LINE_ENDS = (
    "Git changes line ends, as when it checks files out on Windows (core.autocrlf). Put the line "
    "`* -text` in a .gitattributes file above the report's folder, then delete the folder and "
    "check it out again. Or ask for the report as a zip file."
)


@dataclass(frozen=True)
class Snapshot:
    """A folder as it was read, once. A link or special file has the digest None."""

    digests: Mapping[str, str | None]
    contents: Mapping[str, bytes]  # the very bytes hashed, of the files that get parsed
    # A file's digests if its lines ended otherwise. They explain a failure, and never excuse it.
    with_other_line_ends: Callable[[str], Sequence[str]] = lambda _: ()


@dataclass(frozen=True)
class Verification:
    """After a failed check, `report` and `digests` are empty, so nobody relies on them."""

    exit: Exit
    problems: tuple[str, ...] = ()
    signers: tuple[str, ...] = ()  # fingerprints of trusted keys with a valid signature
    untrusted_signers: tuple[str, ...] = ()  # the same for the folder's own key, if not trusted
    report: dict[str, Any] | None = None
    digests: dict[str, str] = field(default_factory=dict)
    signatures: tuple[SignedBy, ...] = ()  # one for each signer, in the order of signing


def verify(
    folder: Snapshot, trusted: Sequence[KnownKey], needed: int, tokens: TokenCheck | None = None
) -> Verification:
    # 1. There is an envelope, and it is well formed.
    if ENVELOPE not in folder.contents:
        return Verification(Exit.FAILED, (_why_unsigned(folder),))
    try:
        envelope = Envelope.parse(folder.contents[ENVELOPE])
    except Malformed as error:
        return Verification(Exit.FAILED, (f"The signature file {ENVELOPE} {error}.",))

    # 2. Some key signed the payload. Until then, nothing in it is read.
    own = [KnownKey(key, None) for key in _own_keys(folder)]
    signatures = examine(envelope, [*trusted, *own], tokens)
    signers, untrusted = (signatures.fingerprints(trusted=each) for each in (True, False))
    if not signers and not untrusted:
        keys = f"a trusted key or the folder's {SIGNER}" if trusted else f"the folder's {SIGNER}"
        problem = f"The signature does not match {keys}. One of them was changed or is missing."
        return Verification(Exit.FAILED, (problem,))
    found = tuple(signatures.found)
    failed = Verification(Exit.FAILED, (), signers, untrusted, signatures=found)

    # 3. Enough distinct trusted keys signed it, and their names, times and tokens hold.
    problems = list(signatures.problems)
    if trusted and not signers:
        problems.append("The report was signed, but not by a key that you trust.")
    elif trusted and len(signers) < needed:
        problems.append(f"{needed} trusted keys must sign, and only {len(signers)} did.")

    # 4. The payload is a statement about report.json and other files inside the folder.
    try:
        digests = parse_subjects(envelope.payload)
    except Malformed as error:
        return replace(failed, problems=(*problems, f"The signed statement {error}."))

    # 5. The folder holds exactly those files, unchanged.
    problems.extend(_differences(digests, folder))
    if problems:
        return replace(failed, problems=tuple(problems))

    # 6. report.json can be read, and is no draft.
    try:
        report = parse_object(folder.contents[REPORT])
    except Malformed as error:
        return replace(failed, problems=(f"{REPORT} {error}.",))
    if report.get("draft"):
        return replace(failed, problems=(DRAFT,))

    # 7. Anyone can sign a folder, so its own key never earns a full pass.
    unchecked = (*(() if trusted else (NO_TRUST,)), *signatures.unchecked)
    verdict = Exit.UNVERIFIED if unchecked else Exit.OK
    return Verification(verdict, unchecked, signers, untrusted, report, digests, found)


def _why_unsigned(folder: Snapshot) -> str:
    if ENVELOPE in folder.digests:
        return f"The signature file {ENVELOPE} is a link or special file."
    with suppress(Malformed):
        if parse_object(folder.contents.get(REPORT, b"")).get("draft"):
            return DRAFT
    return f"The signature file {ENVELOPE} is missing: it was removed, or this is a draft."


def _own_keys(folder: Snapshot) -> list[PublicKey]:
    try:
        # We write one key there. More would only be a way to slow the verifier down.
        return parse_public_keys(folder.contents.get(SIGNER, b""), SIGNER)[:1]
    except ReportsError:
        return []


def _differences(signed: Mapping[str, str], folder: Snapshot) -> Iterator[str]:
    found, has_other_line_ends = folder.digests, False
    for name in sorted(signed.keys() | (found.keys() - {ENVELOPE})):
        if name not in signed:
            yield f"{name!r} was added after signing."
        elif name not in found:
            yield f"{name!r} is missing."
        elif found[name] is None:
            yield f"{name!r} was replaced by a link or special file."
        elif found[name] == signed[name]:
            continue
        elif signed[name] in folder.with_other_line_ends(name):
            has_other_line_ends = True
            yield f"{name!r} differs from the signed file only in its line ends."
        else:
            yield f"{name!r} was changed after signing."
    if has_other_line_ends:
        yield LINE_ENDS
