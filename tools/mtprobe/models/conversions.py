"""Finds safetensors for a model whose main branch has only pickled weights.

The hub's bot converts such weights in a pull request, which the model's owner often never merges.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mtprobe.identity import digest
from mtprobe.paths import home_folder, replacing

if TYPE_CHECKING:
    from huggingface_hub import ModelInfo

# Anyone can open a pull request with the same title, and with other weights.
_BOT = "SFconvertbot"


def with_safetensors(name: str, snapshot: Path) -> str:
    """The commit to load: the snapshot's own, or that of its conversion. That is kept for offline use."""
    import httpx2

    if any(snapshot.glob("*.safetensors")):
        return snapshot.name
    pin = home_folder("cache") / "conversions" / digest([name, snapshot.name])
    if pin.is_file():
        return pin.read_text(encoding="utf-8")
    # Where the hub cannot be asked, the download that follows says what is wrong.
    with suppress(httpx2.HTTPError, ConnectionError):
        if converted := _conversion(name, snapshot.name):
            pin.parent.mkdir(exist_ok=True)
            with replacing(pin) as file:
                file.write(converted.encode())
            return converted
    return snapshot.name


def _conversion(name: str, commit: str) -> str | None:
    from huggingface_hub import HfApi

    hub = HfApi()
    original = hub.model_info(name, revision=commit, files_metadata=True)
    if _weights(original, ".safetensors"):
        return None
    pickled = _weights(original, ".bin")
    for proposal in hub.get_repo_discussions(name, author=_BOT, discussion_type="pull_request"):
        if proposal.author == _BOT:
            converted = hub.model_info(name, revision=proposal.git_reference, files_metadata=True)
            # An older pull request may have converted weights that were replaced since.
            if _weights(converted, ".safetensors") and _weights(converted, ".bin") == pickled:
                return converted.sha
    return None


def _weights(model: "ModelInfo", suffix: str) -> dict[str, str | None]:
    files = model.siblings or []
    return {f.rfilename: f.blob_id for f in files if f.rfilename.endswith(suffix) and "/" not in f.rfilename}
