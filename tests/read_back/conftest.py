"""A real endpoint on the loopback interface, and a folder of exports to ask it about."""

import hashlib
import hmac
import json
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest
from given import Given, unconfirmed, write_records

from execlave_reports import api

SECRET = "whsec_7f3a-not-for-any-output"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.body = json.loads(raw or "{}")
        self.server.requests.append(self)
        expected = "sha256=" + hmac.new(SECRET.encode(), raw, hashlib.sha256).hexdigest()
        with suppress(OSError):  # the client may have hung up
            if self.headers["X-Execlave-Signature"] != expected:
                self.reply({}, 401)
            elif (answer := self.server.answer(self)) is not None:
                self.reply(answer)

    def do_GET(self):
        self.do_POST()

    def reply(self, answer, code=200, **headers):
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        self.send_response(code)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    """Set `answer` to a function of the request. It returns the JSON, or replies by itself."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/read-back?tenant=1"
        self.answer = lambda request: {"status": "success"}
        self.requests = []
        self.released = Event()

    @property
    def asked(self):
        return sorted(request.body["traceId"] for request in self.requests)


@pytest.fixture
def server():
    with Server() as running:
        Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.released.set()
        running.shutdown()


class Desk:
    secret = SECRET

    def __init__(self, folder, server, cli):
        self.exports, self.out, self._cli = folder / "exports", folder / "answers", cli
        self.args = ["read-back", self.exports, "--agent", "a", "--url", server.url]
        self.args += ["--out", self.out]
        self.now = datetime.now(UTC).replace(microsecond=0)

    def ago(self, **delta):
        return f"{self.now - timedelta(**delta):%Y-%m-%dT%H:%M:%S}.000Z"

    def give(self, **kinds):
        for kind, records in kinds.items():
            write_records(self.exports / f"{kind}.jsonl", records)

    def give_due(self, ids):
        self.give(traces=[unconfirmed(id, at=self.ago(hours=1)) for id in ids])

    def run(self, *more):
        return self._cli(*self.args, *more)

    def written(self, kind):
        files = self.out.glob(f"{kind}*.jsonl")
        rows = [json.loads(line) for path in files for line in path.read_bytes().splitlines()]
        return sorted(rows, key=lambda row: row["traceId"])

    def files(self):
        return {path.name: path.read_bytes() for path in self.out.iterdir()}

    def loaded(self):
        period = f"{self.ago(days=2)[:10]}..{self.ago(days=0)[:10]}"
        return Given(api.load(self.exports, self.out, period=period))


@pytest.fixture
def desk(tmp_path, server, cli, monkeypatch):
    monkeypatch.setenv("EXECLAVE_READ_BACK_SECRET", SECRET)
    return Desk(tmp_path, server, cli)
