"""A real HTTP server on a free loopback port, for tests to script."""

import contextlib
import json
import socket
import threading
import time
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Received:
    method: str
    path: str
    query: dict
    headers: Message
    content: bytes

    @property
    def json(self):
        return json.loads(self.content)


@dataclass
class Response:
    """`body` is bytes, or anything else as JSON. The connection is cut after `cut_after` bytes of it."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_after: int | None = None


class LoopbackServer:
    """A context manager. Responses put in `script` are sent first; after them, `respond` answers."""

    def __init__(self, latency=0.0):
        self.latency = latency
        self.script = []
        self.requests = []
        self.most_in_flight = 0
        self._in_flight = 0
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.owner = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def respond(self, request):
        return Response({"message": "Not found"}, 404)

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self._server.shutdown()
        self._server.server_close()

    def handle(self, request):
        with self._lock:
            self.requests.append(request)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
            scripted = self.script.pop(0) if self.script else None
        try:
            time.sleep(self.latency)
            return scripted or self.respond(request)
        finally:
            with self._lock:
                self._in_flight -= 1


def unused_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        # Tests kill their clients.
        with contextlib.suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        address = urlsplit(self.path)
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Received(self.command, address.path, dict(parse_qsl(address.query)), self.headers, content)
        response = self.server.owner.handle(request)
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        headers = {"Content-Type": "application/json", "Content-Length": len(body)} | response.headers
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: response.cut_after])
        self.close_connection = self.close_connection or response.cut_after is not None

    do_POST = do_HEAD = do_GET

    def log_message(self, *arguments):
        pass
