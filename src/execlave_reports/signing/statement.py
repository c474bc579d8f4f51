"""The in-toto Statement inside the envelope: which files are signed, by name and digest."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath

from execlave_reports.jsontext import encode_json
from execlave_reports.signing.strictjson import Malformed, parse_object

REPORT = "report.json"
ENVELOPE = "report.dsse.json"
SIGNER = "signer.pub"

STATEMENT_TYPE = "https://in-toto.io/Statement/v1"
PREDICATE_TYPE = "urn:execlave-reports:report:v1"
SHA256 = re.compile("[0-9a-f]{64}")


def build_statement(digests: Mapping[str, str], predicate: dict[str, object]) -> bytes:
    subjects = [{"name": name, "digest": {"sha256": digests[name]}} for name in sorted(digests)]
    return encode_json(
        {
            "_type": STATEMENT_TYPE,
            "subject": subjects,
            "predicateType": PREDICATE_TYPE,
            "predicate": predicate,
        }
    )


def parse_subjects(payload: bytes) -> dict[str, str]:
    """The signed SHA-256 of each file, by name."""
    statement = parse_object(payload)
    if statement.get("_type") != STATEMENT_TYPE:
        raise Malformed("is not an in-toto Statement v1")
    # The same key may sign other things, such as software releases.
    if statement.get("predicateType") != PREDICATE_TYPE:
        raise Malformed(f"is not about a report: its predicate type is not {PREDICATE_TYPE}")
    subjects = statement.get("subject")
    if not isinstance(subjects, list):
        raise Malformed("has no list of files")
    digests: dict[str, str] = {}
    for name, digest in map(_subject, subjects):
        if not is_plain_name(name):
            raise Malformed(f"names {name!r}, which is outside the folder or not a plain path")
        if name in digests:
            raise Malformed(f"names {name!r} twice")
        digests[name] = digest
    if REPORT not in digests:
        raise Malformed(f"does not cover {REPORT}")
    return digests


def is_plain_name(name: str) -> bool:
    """Whether a name stays inside the folder, on every system, and has only one spelling."""
    return (
        name.isprintable()
        and "\\" not in name
        and not PureWindowsPath(name).drive
        and not {"", ".", ".."} & set(name.split("/"))
    )


def _subject(entry: object) -> tuple[str, str]:
    match entry:
        case {"name": str(name), "digest": {"sha256": str(digest)}} if SHA256.fullmatch(digest):
            return name, digest
    raise Malformed("lists a file without a name or a SHA-256 digest")
