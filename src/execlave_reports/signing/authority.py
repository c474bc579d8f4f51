"""Asking a timestamp authority for a token. This module needs pyHanko: see `extras`."""

import hashlib
from http.client import HTTPException
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from asn1crypto import cms, tsp
from pyhanko.sign.timestamps import TimeStamper, TimestampRequestError

from execlave_reports.errors import ReportsError
from execlave_reports.signing.extras import wait_for
from execlave_reports.signing.strictjson import Malformed
from execlave_reports.signing.timestamps import intact_status

TIMEOUT_SECONDS = 20
MAX_REPLY_BYTES = 1 << 20


class Authority(TimeStamper):
    """It is sent only a digest. urllib, unlike pyHanko's client, heeds proxy settings."""

    def __init__(self, url: str) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        try:
            parts = urlsplit(url)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or parts.username is not None:
            raise ReportsError(
                "--timestamp takes the http:// or https:// address of an RFC 3161 authority, "
                "without a user name or password."
            )
        self._url, self._host = url, parts.netloc  # the rest may hold an account's secret

    def stamp(self, message: bytes) -> bytes:
        """The token as DER."""
        reply = wait_for(self.async_timestamp(hashlib.sha256(message).digest(), "sha256"))
        token: bytes = reply.dump()
        try:
            intact_status(token, message)
        except Malformed as error:
            raise self._failure(f"its token {error}") from None
        return token

    async def async_timestamp(self, message_digest: bytes, md_algorithm: str) -> cms.ContentInfo:
        try:
            token = await super().async_timestamp(message_digest, md_algorithm)
            info = token["content"]["encap_content_info"]["content"].parsed
            stamped = info["message_imprint"]["hashed_message"].native
        except TimestampRequestError as error:
            raise self._failure(ascii(str(error))[1:-1].rstrip(".")) from None
        except (ValueError, TypeError, KeyError, AttributeError):
            raise self._failure("it refused, or its answer is no RFC 3161 token") from None
        if stamped != message_digest:
            raise self._failure("its token is for something else")
        return token

    async def async_request_tsa_response(self, req: tsp.TimeStampReq) -> tsp.TimeStampResp:
        request = Request(self._url, req.dump(), {"Content-Type": "application/timestamp-query"})
        try:
            with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                reply = response.read(MAX_REPLY_BYTES)
        except HTTPError as error:
            error.close()
            raise self._failure(f"it answered with the HTTP status {error.code}") from None
        except OSError as error:
            raise self._failure(error.reason if isinstance(error, URLError) else error) from None
        except HTTPException:
            raise self._failure("no HTTP answer came from that address") from None
        return tsp.TimeStampResp.load(reply)

    def _failure(self, cause: object) -> ReportsError:
        return ReportsError(
            f"No timestamp from {self._host}: {cause}. Nothing was written. "
            "Check the address given to --timestamp, or try again later."
        )
