import pytest
from tests.support.llm_server import LLMServer

from mtprobe.translators import retries


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE_SECONDS", 0.002)


@pytest.fixture
def llm(monkeypatch):
    with LLMServer().serving(monkeypatch) as server:
        yield server


@pytest.fixture
def configure(home):
    return lambda toml: (home / "config.toml").write_text(toml, encoding="utf-8")
