import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

SERVICE_PREFIXES = ("OPENAI_", "ANTHROPIC_", "DEEPL_", "GOOGLE_", "AZURE_", "MDC_")


def pytest_configure():
    """The models' process lowers its priority, and would starve beside tests that kept theirs."""
    if hasattr(os, "nice"):
        os.nice(19)


def pytest_collection_finish():
    """PyTorch and the tests are millions of objects by now, which every full collection would walk."""
    gc.freeze()


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Every test gets its own MTPROBE_HOME and configuration, and none of the user's keys."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MTPROBE_HOME", str(folder))
    monkeypatch.setenv("MTPROBE_CONFIG", str(folder / "config.toml"))
    (folder / "config.toml").touch()
    for name in [name for name in os.environ if name.startswith(SERVICE_PREFIXES)]:
        monkeypatch.delenv(name)
    return folder


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("MTPROBE_TEST_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("MTPROBE_TEST_DATA does not name the folder of outside data")
    return Path(folder).resolve()


@pytest.fixture
def anyio_backend():
    return "asyncio"
