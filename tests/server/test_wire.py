"""Clients that the SDK's own would never be: one that dies, and one that sends half a character."""

import json
import subprocess
import threading

import httpx2
import pytest
from tests.server.test_http import ACCEPT, HELLO, serving
from tests.support.llm_server import LLMServer
from tests.support.serving import COMMAND, greetings

import mtprobe
from mtprobe_server.serving.wire import with_halves_marked

READY = {"jsonrpc": "2.0", "method": "notifications/initialized"}


def call(tool, **arguments):
    return {
        "jsonrpc": "2.0",
        "id": 2,
        "method": "tools/call",
        "params": {"name": tool, "arguments": arguments},
    }


HALF = call("validate_record", source="Hi", hypothesis="Hallo \ud83d", target_lang="de")


@pytest.mark.parametrize("text", ["😀", "\\ud83d", "\\\\ud83d 😀😀"])
def test_whole_characters_and_backslashes_are_left_alone(text):
    assert json.loads(with_halves_marked(json.dumps(text).encode())) == text


def test_half_a_character_over_stdio_is_named(tmp_path):
    with subprocess.Popen(
        [*COMMAND, "serve"], cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        server.stdin.write("".join(json.dumps(each) + "\n" for each in (HELLO, READY, HALF)).encode())
        server.stdin.flush()
        reply = [json.loads(server.stdout.readline()) for _ in range(2)][-1]
    assert reply["result"]["content"][0]["text"].startswith("hypothesis: a \\u escape holds half")


def test_over_http_half_a_character_is_named_and_a_dead_client_stops_the_spending(tmp_path, monkeypatch):
    greetings(tmp_path / "data.jsonl", 20)
    holding, go = threading.Event(), threading.Event()

    def answer(chat):
        holding.set()
        go.wait(60)
        return chat.text

    job = call("run_dataset", dataset="data.jsonl", translator="openai:test", concurrency=1)
    with LLMServer(answer).serving(monkeypatch) as llm, serving(tmp_path) as url:
        with httpx2.Client(
            headers=ACCEPT | {"Content-Type": "application/json"}, trust_env=False, timeout=60
        ) as client:
            client.headers["mcp-session-id"] = client.post(url, json=HELLO).headers["mcp-session-id"]
            client.post(url, json=READY)
            assert "half of a surrogate pair" in client.post(url, content=json.dumps(HALF)).text
            with client.stream("POST", url, json=job):
                assert holding.wait(60)
        run = mtprobe.get_run(run_id=mtprobe.list_available().runs[0].run_id, wait_seconds=30)
        go.set()
    assert (run.status, len(llm.requests)) == ("cancelled", 1)
