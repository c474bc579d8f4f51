"""The address of a key on a PKCS#11 token (RFC 7512). No message quotes it: it may hold a PIN."""

import os
import re
from dataclasses import dataclass
from urllib.parse import unquote_to_bytes

from execlave_reports.errors import ReportsError

SCHEME = "pkcs11:"
PIN_VARIABLE, MODULE_VARIABLE = "EXECLAVE_REPORTS_PIN", "EXECLAVE_REPORTS_PKCS11_MODULE"
OF_TOKEN = ("token", "manufacturer", "model", "serial", "slot-id")
KNOWN = (*OF_TOKEN, "object", "id", "type", "module-path")
EXAMPLE = "pkcs11:token=NAME;object=KEY?module-path=/path/to/driver.so"


@dataclass(frozen=True)
class TokenUri:
    module: str
    token: dict[str, bytes]  # what the token must match
    label: str | None
    id: bytes | None


def is_token_uri(key: object) -> bool:
    return str(key).lower().startswith(SCHEME)


def parse_token_uri(text: str) -> TokenUri:
    if re.search("pin-(value|source)", text, re.IGNORECASE):
        raise ReportsError(
            "Take the PIN out of --key, where others can see it. "
            f"Type it when asked, or set {PIN_VARIABLE}."
        )
    given: dict[str, bytes] = {}
    for part in filter(None, re.split("[;?&]", text[len(SCHEME) :])):
        name, equals, value = part.partition("=")
        if not equals or name not in KNOWN or name in given:
            raise ReportsError(
                f"A pkcs11: address may give each of these once: {', '.join(KNOWN)}. "
                f"For example: '{EXAMPLE}'"
            )
        given[name] = unquote_to_bytes(os.fsencode(value))
    if given.get("type", b"private") != b"private":
        raise ReportsError("Signing needs the private key. Give type=private, or no type.")
    module = os.fsdecode(given.get("module-path", b"")) or os.environ.get(MODULE_VARIABLE)
    if not module:
        raise ReportsError(
            f"Name the token's driver in {MODULE_VARIABLE}, or in --key, in quotes: '{EXAMPLE}'"
        )
    label = given["object"].decode(errors="replace") if "object" in given else None
    return TokenUri(module, {n: given[n] for n in OF_TOKEN if n in given}, label, given.get("id"))
