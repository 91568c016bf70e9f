"""Turns a hub name or a folder into a reference to exact weights, without loading them."""

import json
import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from mtprobe.caller import current_caller
from mtprobe.identity import digest, file_digest
from mtprobe.models import hub
from mtprobe.models.conversions import with_safetensors
from mtprobe.models.worker import require_local_extra
from mtprobe.paths import user_path
from mtprobe_validators.errors import InputError

_HUB_NAME = re.compile(r"(?P<name>\w[\w.-]*(?:/\w[\w.-]*)?)(?:@(?P<revision>\w[\w./-]*))?", re.ASCII)
_FINGERPRINT_LENGTH = 12
# What a chat template that writes its own prompt reads from a message.
CODE_SLOT = "source_lang_code"


@dataclass(frozen=True, slots=True)
class ModelRef:
    """Plain data, so that it can travel to the process that loads the model."""

    name: str
    # The hub's commit, or a hash of the folder's contents: it changes whenever the model does.
    fingerprint: str
    # The argument that named the model, for errors.
    argument: str = "model"
    folder: str | None = None
    commit: str | None = None

    def __str__(self) -> str:
        return f"{self.name}@{self.fingerprint}"


def resolve_model(name_or_folder: str | Path, argument: str) -> ModelRef:
    """The model that `argument` names: a folder, `owner/name` or `owner/name@revision`."""
    given = str(name_or_folder).strip()
    require_local_extra(f"{argument}: {given[:80]}")
    if not given:
        raise InputError(f"{argument}: name a model or its folder, as in hf:google-t5/t5-small.")
    on_hub = _HUB_NAME.fullmatch(given)
    if not on_hub or ".." in given or _is_folder(given):
        return _folder_reference(user_path(given, argument), argument)
    snapshot = hub.find_config(on_hub["name"], on_hub["revision"], argument).parent
    commit = snapshot.name if on_hub["revision"] else with_safetensors(on_hub["name"], snapshot)
    return ModelRef(on_hub["name"], commit[:_FINGERPRINT_LENGTH], argument, commit=commit)


def model_files(ref: ModelRef) -> Path:
    """The folder that holds the model, downloaded if need be. Loaders get this, and never a name."""
    folder = Path(ref.folder) if ref.folder else hub.download(ref.name, ref.commit or "main", ref.argument)
    _check_weights(folder, f"{ref.argument}: {ref.name}")
    return folder


def model_settings(ref: ModelRef) -> dict[str, Any]:
    """The model's `config.json`, which resolving has already fetched."""
    path = (
        Path(ref.folder, "config.json") if ref.folder else hub.find_config(ref.name, ref.commit, ref.argument)
    )
    return _settings(path, f"{ref.argument}: {ref.name}")


def writes_own_prompt(ref: ModelRef) -> bool:
    """TranslateGemma's template takes two language codes and a text, and no instructions."""
    if not ref.folder:
        # The template is fetched only with the weights.
        return "translategemma" in ref.name.lower()
    files = (Path(ref.folder, name) for name in ("chat_template.jinja", "tokenizer_config.json"))
    return any(file.is_file() and CODE_SLOT.encode() in file.read_bytes() for file in files)


def _is_folder(given: str) -> bool:
    roots = current_caller().roots
    return os.path.isdir((roots[0] if roots else Path.cwd()) / given)  # noqa: PTH112 - never raises


def _folder_reference(folder: Path, argument: str) -> ModelRef:
    if not (folder / "config.json").is_file():
        raise InputError(
            f"{argument}: {folder} has no config.json. Name the folder that save_pretrained wrote."
        )
    hashes = {}
    for entry in sorted([*folder.iterdir(), *folder.glob("additional_chat_templates/*")]):
        real = user_path(entry, argument, must_exist=False)
        if hub.is_model_file(entry.name) and real.is_file():
            status = real.stat()
            hashes[entry.name] = _content_hash(real, status.st_size, status.st_mtime_ns)
    _check_weights(folder, f"{argument}: {folder}")
    return ModelRef(folder.name, digest(hashes)[:_FINGERPRINT_LENGTH], argument, folder=str(folder))


@lru_cache(maxsize=1024)
def _content_hash(path: Path, size: int, modified: int) -> str:
    """Weights are large, so each version of a file is read once."""
    return file_digest(path)


def _check_weights(folder: Path, subject: str) -> None:
    """Refuse weights that are pickled, or that the model's own files place somewhere else."""
    present = {path.name for path in folder.glob("*.safetensors")}
    if not present:
        raise InputError(
            f"{subject} has no safetensors weights, and pickled ones can run code. Name a revision that has "
            "them, such as the hub's conversion (NAME@refs/pr/N). Or, if you trust the model, load it with "
            "transformers, call save_pretrained(FOLDER), and name that folder."
        )
    if (folder / "adapter_config.json").exists():
        raise InputError(f"{subject} is an adapter. Merge it into its base model and save that first.")
    _check_versioned_files(folder, subject)
    named = [_settings(path, subject).get("transformers_weights") for path in folder.glob("config.*json")]
    for index in folder.glob("*.safetensors.index.json"):
        present.add(index.name)
        shards = _settings(index, subject).get("weight_map")
        named += shards.values() if isinstance(shards, dict) else []
    if missing := [str(name) for name in named if name and str(name) not in present]:
        raise InputError(
            f"{subject} names weights that are no safetensors file of its own: {missing[0][:80]}"
        )


def _check_versioned_files(folder: Path, subject: str) -> None:
    """These settings name files for other releases of transformers, which follows them anywhere."""
    for file, setting in (
        ("config.json", "configuration_files"),
        ("tokenizer_config.json", "fast_tokenizer_files"),
    ):
        names = _settings(folder / file, subject).get(setting) if (folder / file).is_file() else None
        if names and re.search(r"[/\\]", str(names)):
            raise InputError(f"{subject}: {setting} in {file} names a file outside the model's folder.")


def _settings(path: Path, subject: str) -> dict[str, Any]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (ValueError, TypeError, RecursionError):
        raise InputError(f"{subject}: {path.name} is not a JSON object. Save the model again.") from None
