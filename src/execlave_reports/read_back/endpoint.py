"""One signed request to a read-back endpoint, as Execlave would send it."""

import hashlib
import hmac
import json
import time
import uuid
from collections.abc import Mapping
from dataclasses import replace
from ipaddress import ip_address
from typing import Any

import urllib3
from urllib3.exceptions import HTTPError, LocationParseError, NewConnectionError, SSLError

from execlave_reports.errors import ReportsError
from execlave_reports.read_back.answers import Answer, failed, read_answer
from execlave_reports.scope import iso, parse_instant

ANSWER_BYTES = 64 * 1024


class Endpoint:
    def __init__(
        self, url: str, secret: str, validator_id: str | None, timeout: float, concurrency: int
    ) -> None:
        check_url(url)
        if validator_id and not (validator_id.isascii() and validator_id.isprintable()):
            raise ReportsError("--validator-id takes the validator's id as the console shows it.")
        self._url = url
        self._secret = secret
        self._validator_id = validator_id or str(uuid.uuid5(uuid.NAMESPACE_URL, url))
        self._timeout = timeout
        self._pool = urllib3.PoolManager(maxsize=concurrency, retries=False)

    def ask(self, action: Mapping[str, Any], is_test: bool = False) -> Answer:
        delivery, sent_at = str(uuid.uuid4()), iso(parse_instant(None))
        request = {
            "type": "read_back",
            "deliveryId": delivery,
            "timestamp": sent_at,
            "organizationId": action["organization_id"],
            "agentId": action["agent_uuid"],
            "agentName": action["agent_name"],
            "traceId": action["trace_id"],
            "acknowledgementId": action["acknowledgement_id"],
            "effectRef": action["effect_ref"],
            "tracedAt": action["traced_at"],
            "test": is_test,
        }
        # Spelled as JavaScript would, for endpoints that check the signature after parsing.
        body = json.dumps(request, separators=(",", ":"), ensure_ascii=False).encode()
        key = self._secret.encode(errors="surrogateescape")
        headers = {
            "Content-Type": "application/json",
            "X-Execlave-Signature": f"sha256={hmac.new(key, body, hashlib.sha256).hexdigest()}",
            "X-Execlave-Timestamp": sent_at,
            "X-Execlave-Delivery-Id": delivery,
            "X-Execlave-Validator-Id": self._validator_id,
        }
        answer = self._post(body, headers)
        return replace(
            answer,
            detail=self._redacted(answer.detail),
            effect_ref=self._redacted(answer.effect_ref),
        )

    def _post(self, body: bytes, headers: dict[str, str]) -> Answer:
        deadline = time.monotonic() + self._timeout
        try:
            with self._pool.request(
                "POST",
                self._url,
                body=body,
                headers=headers,
                redirect=False,
                preload_content=False,
                timeout=urllib3.Timeout(total=self._timeout),
            ) as response:
                if not 200 <= response.status < 300:
                    is_redirect = 300 <= response.status < 400
                    return failed(
                        f"HTTP {response.status}" + is_redirect * ", a redirect, not followed"
                    )
                content = b""
                while chunk := response.read1(ANSWER_BYTES, decode_content=True):
                    content += chunk
                    if len(content) > ANSWER_BYTES:
                        return failed(f"the answer is larger than {ANSWER_BYTES // 1024} kB")
                    if time.monotonic() > deadline:
                        return failed("timed out")
        except HTTPError as error:  # its own message would quote the URL, which may hold a token
            return failed(_reason(error))
        return read_answer(content, parse_instant(None))

    def _redacted(self, text: str | None) -> str | None:
        return text and text.replace(self._secret, "[secret]")


def check_url(url: str) -> None:
    try:
        parts = urllib3.util.parse_url(url)
    except LocationParseError:
        parts = urllib3.util.Url()
    if not parts.host or parts.auth or parts.scheme not in ("http", "https"):
        raise ReportsError("--url takes an address like https://host/path, with no password in it.")
    if parts.scheme == "http" and not _is_loopback(parts.host):
        raise ReportsError("--url must use https, unless the endpoint is on this machine.")


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _reason(error: HTTPError) -> str:
    if isinstance(error, NewConnectionError):
        return "could not connect"
    if isinstance(error, SSLError):
        return "the TLS connection or its certificate failed"
    return (
        "timed out"
        if isinstance(error, urllib3.exceptions.TimeoutError)
        else "the connection broke"
    )
