"""Fetches models from the Hugging Face hub: data files only, at a known commit."""

import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from mtprobe_validators.errors import InputError, MtprobeError

_MODEL_FILES = ["*.json", "*.safetensors", "*.model", "*.spm", "*.txt", "*.jinja", "*.codes", "*.tiktoken"]
# Subfolders hold exports for other runtimes, and "consolidated" is a second copy of the weights.
_OTHER_FILES = ["*/*", "consolidated*"]


def is_model_file(name: str) -> bool:
    return any(fnmatch(name, pattern) for pattern in _MODEL_FILES)


def find_config(name: str, revision: str | None, argument: str) -> Path:
    """`config.json`, in a folder named for its commit. A cached one wins, so repeats need no network."""
    return download_file(name, revision, "config.json", argument)


def cached_file(name: str, revision: str | None, file: str) -> Path | None:
    from huggingface_hub import try_to_load_from_cache

    path = try_to_load_from_cache(name, file, revision=revision)
    return Path(path) if isinstance(path, str) else None


def download_file(
    name: str, revision: str | None, file: str, argument: str, on_bytes: Callable[[int], None] | None = None
) -> Path:
    """`on_bytes` is told how much of the file has come, from any thread."""
    from huggingface_hub import hf_hub_download

    with _explained(name, argument):
        return cached_file(name, revision, file) or Path(
            hf_hub_download(name, file, revision=revision, tqdm_class=on_bytes and _bar_telling(on_bytes))
        )


def download(name: str, commit: str, argument: str) -> Path:
    from huggingface_hub import snapshot_download

    with _explained(name, argument):
        return Path(
            snapshot_download(
                name, revision=commit, allow_patterns=_MODEL_FILES, ignore_patterns=_OTHER_FILES
            )
        )


def _bar_telling(on_bytes: Callable[[int], None]) -> Any:
    """The hub's client reports only to a progress bar, so it gets one that draws nothing."""
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            on_bytes(int(self.n))

    return Bar


@contextmanager
def _explained(name: str, argument: str) -> Iterator[None]:
    """Keep the hub's client quiet, and say what to do about its errors."""
    import httpx2
    from huggingface_hub import errors
    from huggingface_hub.utils.tqdm import disable_progress_bars

    if "HF_HUB_VERBOSITY" not in os.environ:
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    if "HF_HUB_DISABLE_PROGRESS_BARS" not in os.environ:
        disable_progress_bars()
    try:
        yield
    except (httpx2.HTTPError, errors.EntryNotFoundError, errors.HFValidationError, ConnectionError) as error:
        response = getattr(error, "response", None) or getattr(error.__cause__, "response", None)
        if isinstance(error, errors.HFValidationError) or (
            response and response.status_code in (401, 403, 404)
        ):
            raise InputError(
                f"{argument}: {name} is neither a folder nor a model that the Hugging Face hub gives you. "
                "Check the name and revision (as in google-t5/t5-small); a gated model needs HF_TOKEN."
            ) from None
        raise MtprobeError(
            f"{argument}: {name} is not downloaded yet, and the Hugging Face hub could not be reached. "
            "Check the connection and HF_HUB_OFFLINE, or name a folder that holds the model."
        ) from None
