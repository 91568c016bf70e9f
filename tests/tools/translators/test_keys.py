"""No key reaches a result, a log or the disk, however a server echoes it."""

import json
import logging

import pytest
from tests.support.llm_server import anthropic_reply, failure, openai_reply
from tests.support.loopback import LoopbackServer, Response
from tests.support.mt_services import SERVICES

from mtprobe import run_dataset

KEY = "a-secret-0123456789"
ECHO = f"Bad key {KEY}"
AS_TRANSLATION = {
    "openai:m": openai_reply(ECHO),
    "anthropic:m": anthropic_reply(ECHO),
    "deepl": Response({"translations": [{"text": ECHO}]}),
    "google": Response({"data": {"translations": [{"translatedText": ECHO}]}}),
    "azure": Response([{"translations": [{"text": ECHO}]}]),
}
ECHOES = [
    *(failure(status, f"{ECHO}, or sk-abc****wxyz") for status in (400, 401, 402, 404, 500)),
    failure(429, ECHO, retry_after=9_000),
    Response(ECHO.encode()),
    Response(ECHO.encode(), 400, {"Content-Type": "text/plain"}),
    openai_reply(None, refusal=ECHO),
]


@pytest.mark.parametrize("spec", ["openai:m", "anthropic:m", *SERVICES])
def test_an_echoed_key_goes_no_further(spec, configure, monkeypatch, caplog, home, tmp_path):
    # Nothing in this variable's name says that it is secret.
    monkeypatch.setenv("MY_ACCESS", KEY)
    (tmp_path / "a.jsonl").write_text(json.dumps({"source": "Hello", "target_lang": "de"}), encoding="utf-8")
    caplog.set_level(logging.INFO)
    with LoopbackServer() as server:
        configure(
            f'translators.mine = {{ translator = "{spec}", base_url = "{server.url}", '
            'api_key_env = "MY_ACCESS" }'
        )
        for echo in (*ECHOES, AS_TRANSLATION[spec]):
            server.respond = lambda request, echo=echo: echo
            run = run_dataset(dataset=tmp_path / "a.jsonl", translator="mine")
            assert run.status == "failed" or run.errors == 1
            stored = (path.read_bytes().decode("latin-1") for path in home.rglob("*") if path.is_file())
            shown = "".join([run.model_dump_json(), caplog.text, *stored])
            assert KEY not in shown and "sk-abc" not in shown
    assert "Bad key [redacted]" in run.message
    assert KEY in str(server.requests[0].headers)
