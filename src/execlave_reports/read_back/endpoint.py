"""One signed request to a read-back endpoint, as Execlave would send it."""

import hashlib
import hmac
import json
import uuid
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from execlave_reports.errors import ReportsError
from execlave_reports.read_back.answers import Answer
from execlave_reports.read_back.transport import Transport
from execlave_reports.scope import iso, parse_instant


class Endpoint:
    def __init__(self, url: str, secret: str, validator_id: str | None, timeout: float) -> None:
        self._transport = Transport(url, timeout)
        if validator_id and not (validator_id.isascii() and validator_id.isprintable()):
            raise ReportsError("--validator-id takes the validator's id as the console shows it.")
        self._secret = secret
        self._validator_id = validator_id or str(uuid.uuid5(uuid.NAMESPACE_URL, url))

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
        answer = self._transport.post(body, headers)
        return replace(
            answer,
            detail=self._redacted(answer.detail),
            effect_ref=self._redacted(answer.effect_ref),
        )

    def _redacted(self, text: str | None) -> str | None:
        return text and text.replace(self._secret, "[secret]")
