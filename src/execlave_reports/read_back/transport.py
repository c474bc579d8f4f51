"""One POST, with a limit on its whole time and on the answer's size. Nothing is retried."""

import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from ipaddress import ip_address
from threading import Timer
from time import monotonic

from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, LocationParseError, NewConnectionError
from urllib3.util import Url, parse_url

from execlave_reports.errors import ReportsError
from execlave_reports.read_back.answers import Answer, failed, read_answer
from execlave_reports.scope import parse_instant

ANSWER_BYTES = 64 * 1024


class Transport:
    def __init__(self, url: str, timeout: float) -> None:
        self._url = check_url(url)
        self._timeout = timeout
        self._tls = ssl.create_default_context() if self._url.scheme == "https" else None

    def post(self, body: bytes, headers: dict[str, str]) -> Answer:
        deadline = monotonic() + self._timeout
        try:
            with closing(self._connection()) as connection:
                connection.connect()
                with _cut_off(connection.sock, deadline):
                    answer = self._exchange(connection, body, headers)
        except (HTTPError, HTTPException, OSError) as error:
            answer = failed(_reason(error))  # its own message may quote the URL or the answer
        is_late = answer.status == "failed" and monotonic() >= deadline
        return failed("timed out") if is_late else answer

    def _connection(self) -> HTTPConnection:
        """Not from a pool, which would keep the socket out of reach until the headers are in."""
        host = str(self._url.host).strip("[]")
        if self._tls is None:
            return HTTPConnection(host, self._url.port or 80, timeout=self._timeout)
        port = self._url.port or 443
        return HTTPSConnection(host, port, timeout=self._timeout, ssl_context=self._tls)

    def _exchange(self, connection: HTTPConnection, body: bytes, headers: dict[str, str]) -> Answer:
        connection.request("POST", self._url.request_uri, body, headers, preload_content=False)
        with connection.getresponse() as response:
            if 300 <= response.status < 400:
                return failed(f"HTTP {response.status}, a redirect, not followed")
            if not 200 <= response.status < 300:
                return failed(f"HTTP {response.status}")
            content = response.read(ANSWER_BYTES + 1)
        if len(content) > ANSWER_BYTES:
            return failed(f"the answer is larger than {ANSWER_BYTES // 1024} kB")
        return read_answer(content, parse_instant(None))


@contextmanager
def _cut_off(line: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's own time-out starts again with every byte, so a slow drip would never end."""

    def cut() -> None:
        with suppress(OSError):
            socket.socket.shutdown(line, socket.SHUT_RDWR)  # beneath TLS, which is being read

    timer = Timer(deadline - monotonic(), cut)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def check_url(url: str) -> Url:
    try:
        parts = parse_url(url)
    except LocationParseError:
        parts = Url()
    if not parts.host or parts.auth or parts.scheme not in ("http", "https"):
        raise ReportsError("--url takes an address like https://host/path, with no password in it.")
    if parts.scheme == "http" and not _is_loopback(parts.host):
        raise ReportsError("--url must use https, unless the endpoint is on this machine.")
    return parts


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def _reason(error: Exception) -> str:
    if isinstance(error, NewConnectionError):
        return "could not connect"
    if isinstance(error, ssl.SSLError):
        return "the TLS connection or its certificate failed"
    return "the connection broke"
