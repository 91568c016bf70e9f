"""`openai:` against a real model behind `transformers serve`."""

import contextlib
import os
import subprocess
import sys
import time

import httpx2
import pytest
from tests.support.loopback import unused_port
from tests.support.translating import dispatcher_for, error_of, outcomes_of

from mtprobe.translators.base import Request

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# So small a model rambles on most prompts. On this one it stops.
PROMPT = 'Translate into {target_language}: "{text}"'
HOUSE = Request("The house is small.", "fr")

pytestmark = pytest.mark.model


@pytest.fixture
def base_url(tmp_path):
    port = unused_port()
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", MODEL, "--host", "127.0.0.1"]
    command += ["--port", str(port), "--device", "cpu", "--dtype", "float32"]
    log = tmp_path / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, stdout=output, stderr=output, env=os.environ | {"OMP_NUM_THREADS": "1"}
        )
    try:
        while not is_healthy(f"http://127.0.0.1:{port}"):
            assert server.poll() is None, log.read_text(encoding="utf-8", errors="replace")
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


def is_healthy(url):
    with contextlib.suppress(httpx2.TransportError):
        return httpx2.get(f"{url}/health").is_success
    return False


def test_a_real_model_answers_is_cached_and_is_caught_when_cut_off(base_url, configure, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", base_url)
    configure(f"""
        translators.greedy = {{ translator = "openai:{MODEL}", temperature = 0, max_tokens = 80 }}
        translators.terse = {{ translator = "openai:{MODEL}", temperature = 0, max_tokens = 2 }}
    """)
    first, again = (dispatcher_for("greedy", PROMPT) for _ in range(2))
    (outcome,) = outcomes_of(first, [HOUSE])

    assert outcome.error is None and outcome.translation.strip()
    assert first.usage.input_tokens > first.usage.output_tokens > 0
    assert outcomes_of(again, [HOUSE])[0].translation == outcome.translation
    assert again.calls == 0
    assert "cut off" in error_of("terse", "The weather is fine today, and the trains run on time.")
