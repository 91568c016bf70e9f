"""Serving over stdio, or over HTTP for a shared machine."""

import hmac
import io
import ipaddress
import os
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import uvicorn
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mtprobe import InputError, MtprobeError
from mtprobe.models.worker import stop_worker
from mtprobe.runs.engine import stop_all
from mtprobe_server.serving.app import MtprobeServer
from mtprobe_server.serving.wire import watching

TOKEN_VARIABLE = "MTPROBE_HTTP_TOKEN"
REQUEST_BYTES = 64 * 2**20

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def serve_stdio(server: MtprobeServer) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Anything still buffered at exit would land on the wire.
        sys.stdout.reconfigure(line_buffering=True)
    with _stopping_work():
        server.run("stdio")


def serve_http(server: MtprobeServer, host: str, port: int, other_names: Sequence[str]) -> None:
    app = http_app(server, host, other_names)
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        )
    except (OSError, OverflowError) as error:
        raise MtprobeError(f"Cannot listen on {host} port {port}: {error}. Choose another --port.") from None
    print(f"Serving at http://{_in_url(host)}:{listener.getsockname()[1]}/mcp", file=sys.stderr, flush=True)
    with listener, _stopping_work():
        config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run(sockets=[listener])


def http_app(server: MtprobeServer, host: str, other_names: Sequence[str]) -> ASGIApp:
    """The server behind Host and Origin checks, and behind the bearer token if one is set."""
    token = os.environ.get(TOKEN_VARIABLE, "").strip()
    names = [*_LOOPBACK_NAMES, host, *other_names]
    if not _is_loopback(host):
        if not token:
            raise InputError(
                f"--host {host} is reachable from other machines, so it needs a bearer token. "
                f"Set {TOKEN_VARIABLE} to a long random secret, or leave --host out."
            )
        names.append(socket.gethostname())
    hosts = [_in_url(name) + port for name in names for port in ("", ":*")]
    security = TransportSecuritySettings(
        allowed_hosts=hosts,
        allowed_origins=[f"{scheme}://{name}" for scheme in ("http", "https") for name in hosts],
    )
    served = server.streamable_http_app(transport_security=security, max_request_body_size=REQUEST_BYTES)
    app = watching(served, REQUEST_BYTES)
    return _requiring(token, app) if token else app


def _requiring(token: str, app: ASGIApp) -> ASGIApp:
    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scheme, _, offered = Headers(scope=scope).get("authorization", "").partition(" ")
            if scheme.lower() != "bearer" or not hmac.compare_digest(
                offered.encode("latin-1"), token.encode()
            ):
                refusal = PlainTextResponse("Send the bearer token.", 401, {"WWW-Authenticate": "Bearer"})
                return await refusal(scope, receive, send)
        return await app(scope, receive, send)

    return guarded


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _in_url(host: str) -> str:
    return f"[{host}]" if host.count(":") > 1 else host


@contextmanager
def _stopping_work() -> Iterator[None]:
    try:
        yield
    finally:
        stop_all()
        stop_worker()
