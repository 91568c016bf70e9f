import subprocess
from contextlib import contextmanager

import httpx2
import pytest
from mcp import Client
from starlette.testclient import TestClient
from tests.support.serving import COMMAND, ask

from mtprobe_server.cli.main import main
from mtprobe_server.serving.app import MtprobeServer
from mtprobe_server.serving.transports import TOKEN_VARIABLE, http_app

HELLO = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "t", "version": "1"},
    },
}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@contextmanager
def serving(folder):
    command = [*COMMAND, "serve", "--http", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process.stderr.readline().split()[-1]
        finally:
            process.terminate()


@pytest.mark.anyio
async def test_it_serves_on_loopback_and_checks_host_and_origin(tmp_path):
    with serving(tmp_path) as url:
        assert url.startswith("http://127.0.0.1:")
        async with Client(url) as client:
            assert (await ask(client, "validate_record", source="%d", hypothesis="%d", target_lang="de"))[
                "passed"
            ]
        for header, status in (({"Host": "evil.example"}, 421), ({"Origin": "https://evil.example"}, 403)):
            assert (
                httpx2.post(url, json=HELLO, headers=ACCEPT | header, trust_env=False).status_code == status
            )


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "gpu.example"])
def test_any_other_address_needs_a_token(host, capsys, monkeypatch):
    monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
    assert main(["serve", "--http", "--host", host]) == 2
    assert TOKEN_VARIABLE in capsys.readouterr().err


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 401),
        ({"Authorization": "Bearer wrong"}, 401),
        ({"Authorization": "Bearer s3cret"}, 200),
        ({"Authorization": "Bearer s3cret", "Host": "evil.example"}, 421),
        ({"Authorization": "Bearer s3cret", "Origin": "https://evil.example"}, 403),
    ],
)
def test_with_a_token_every_request_must_bear_it(tmp_path, monkeypatch, headers, status):
    monkeypatch.setenv(TOKEN_VARIABLE, "s3cret")
    app = http_app(MtprobeServer([tmp_path]), "0.0.0.0", ["gpu.example"])
    # The test client calls the application directly and opens no socket.
    with TestClient(app, base_url="http://gpu.example:8000") as client:
        assert client.post("/mcp", json=HELLO, headers=ACCEPT | headers).status_code == status
