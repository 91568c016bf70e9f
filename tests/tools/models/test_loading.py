"""Naming models, the guards on what is loaded, and the memory bound."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from functools import partial

import pytest
import transformers
from tests.support.loopback import LoopbackServer, Response
from tests.support.tiny_models import copy_of, tiny_model

from mtprobe import InputError, MtprobeError
from mtprobe.caller import Caller, calling_as
from mtprobe.models import worker
from mtprobe.models.device import choose_device, describe_device, is_out_of_memory
from mtprobe.models.loading import load
from mtprobe.models.reference import resolve_model

COMMIT = "c0ffee" * 6 + "1234"


class Hub(LoopbackServer):
    """Has one model's configuration, under any revision."""

    def respond(self, request):
        if not request.path.startswith("/owner/known/"):
            return Response(b"", 404, {"X-Error-Code": "RepoNotFound"})
        headers = {"X-Repo-Commit": COMMIT, "ETag": '"1"'}
        return Response(b"{}", headers=headers, cut_after=0 if request.method == "HEAD" else None)


RESOLVE = """
import sys
from pathlib import Path
from mtprobe import MtprobeError
from mtprobe.caller import Caller, calling_as
from mtprobe.models.reference import resolve_model

with calling_as(Caller(roots=(Path(sys.argv[1]),))):
    for name in sys.argv[2:]:
        try:
            print(resolve_model(name, "model"))
        except MtprobeError as error:
            print(type(error).__name__, error)
print("torch" in sys.modules)
"""


def resolved_in(tmp_path, hub, *names, **settings):
    # The hub's client reads its address on import.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": hub.url, "HF_HOME": str(tmp_path / "cache"), **settings}
    command = [sys.executable, "-c", RESOLVE, str(tmp_path / "root"), *names]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
    assert done.stderr == ""
    return done.stdout.split("\n")


class HubOfPickles(Hub):
    """Its model has safetensors in three pull requests: a stranger's, an outdated one and the right one."""

    def respond(self, request):
        if request.path.endswith("/discussions"):
            said = {
                "title": "Add safetensors",
                "status": "open",
                "isPullRequest": True,
                "repo": {"name": "owner/known", "type": "model"},
            }
            listed = [
                said | {"num": number, "author": {"name": author}, "createdAt": "2024-01-01T00:00:00.000Z"}
                for number, author in enumerate(["stranger", "SFconvertbot", "SFconvertbot"], 1)
            ]
            return Response({"discussions": listed, "count": 3, "start": 0})
        if "/revision/" not in request.path:
            return super().respond(request)
        number = request.path[-1] if "refs" in request.path else None
        files = [{"rfilename": "pytorch_model.bin", "blobId": "old" if number == "2" else "new"}]
        files += [{"rfilename": "model.safetensors", "blobId": "any"}] if number else []
        return Response({"id": "owner/known", "sha": number * 40 if number else COMMIT, "siblings": files})


def test_pickled_weights_resolve_to_the_hubs_conversion_of_them_and_stay_so_offline(tmp_path):
    (tmp_path / "root").mkdir()
    with HubOfPickles() as hub:
        found, named, *_ = resolved_in(tmp_path, hub, "owner/known", "owner/known@v2")
        offline, *_ = resolved_in(tmp_path, hub, "owner/known", HF_HUB_OFFLINE="1")
    assert found == offline == f"owner/known@{'3' * 12}"
    assert named == f"owner/known@{COMMIT[:12]}"


@pytest.mark.parametrize(
    ("model", "model_type", "tokenizer"), [("t5", "t5", "llama"), ("llama", "qwen2", "t5")]
)
def test_a_tokenizer_that_does_not_fit_is_explained(tmp_path, model, model_type, tokenizer):
    folder = copy_of(model, tmp_path / "model", model_type=model_type)
    if model_type == "qwen2":
        config = transformers.AutoConfig.from_pretrained(folder)
        transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    for file in tiny_model(tokenizer).glob("tokenizer*"):
        shutil.copy(file, folder)
    with pytest.raises(InputError, match="its tokenizer does not fit its weights"):
        load(resolve_model(folder, "model"), "translator")


@pytest.mark.parametrize(
    "words",
    ["DefaultCPUAllocator: not enough memory: you tried to allocate 9 bytes.", "Invalid buffer size: 20 GB"],
)
def test_other_words_for_out_of_memory(words):
    assert is_out_of_memory(RuntimeError(words)) and not is_out_of_memory(ValueError(words))


def test_hub_names_resolve_to_a_commit_and_never_to_a_folder_outside_the_roots(tmp_path):
    copy_of("t5", tmp_path / "owner" / "unknown")
    (tmp_path / "root").mkdir()

    resolved = partial(resolved_in, tmp_path)
    with Hub() as hub:
        known, pinned, unknown, imported_torch, _ = resolved(
            hub, "owner/known", "owner/known@v2", "owner/unknown"
        )
        cached, absent, *_ = resolved(hub, "owner/known", "owner/other", HF_HUB_OFFLINE="1")
    assert known == pinned == cached == f"owner/known@{COMMIT[:12]}"
    assert any("/v2/" in request.path for request in hub.requests)
    assert unknown.startswith("InputError model: owner/unknown is neither a folder nor a model")
    assert absent.startswith("MtprobeError") and "not downloaded yet" in absent
    assert imported_torch == "False"


def test_a_folders_fingerprint_follows_its_contents_and_not_its_place(tmp_path):
    same, changed = copy_of("t5", tmp_path / "a"), copy_of("t5", tmp_path / "b", dropout_rate=0.3)
    moved = copy_of("t5", tmp_path / "c")
    prints = [resolve_model(folder, "model").fingerprint for folder in (same, moved, changed)]
    assert prints[0] == prints[1] != prints[2]


def test_model_folders_and_their_files_stay_inside_the_roots(tmp_path):
    root, outside = tmp_path / "root", copy_of("t5", tmp_path / "outside")
    inside, linked = copy_of("t5", root / "inside"), copy_of("t5", root / "linked")
    (root / "alias").symlink_to(outside)
    (linked / "model.safetensors").unlink()
    (linked / "model.safetensors").symlink_to(outside / "model.safetensors")
    with calling_as(Caller(roots=(root,))):
        assert resolve_model("inside", "model").folder == str(inside)
        for name in (outside, "../outside", "alias", "linked"):
            with pytest.raises(InputError, match=r"model: .* is outside"):
                resolve_model(name, "model")


@pytest.mark.parametrize(
    ("file", "setting"),
    [("config.json", "configuration_files"), ("tokenizer_config.json", "fast_tokenizer_files")],
)
def test_a_models_settings_cannot_name_a_file_elsewhere(tmp_path, file, setting):
    path = copy_of("t5", tmp_path / "model") / file
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {setting: ["../tokenizer.1.0.json"]}), "utf-8")
    with pytest.raises(InputError, match="outside the model's folder"):
        resolve_model(path.parent, "model")


def test_pickled_weights_are_refused_however_they_are_named(tmp_path):
    only, named = (
        copy_of("t5", tmp_path / "only"),
        copy_of("t5", tmp_path / "named", transformers_weights="a.bin"),
    )
    (only / "model.safetensors").unlink()
    (only / "pytorch_model.bin").write_bytes(pickle.dumps({}))
    sharded = copy_of("t5", tmp_path / "sharded")
    index = {"weight_map": {"shared.weight": "../named/model.safetensors"}}
    (sharded / "model.safetensors.index.json").write_text(json.dumps(index), "utf-8")
    for folder in (only, named, sharded):
        with pytest.raises(InputError, match="no safetensors"):
            resolve_model(folder, "model")


def test_a_models_own_code_is_never_run(tmp_path):
    folder = copy_of("llama", tmp_path / "model", model_type="own", auto_map={"AutoConfig": "own.Config"})
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()", "utf-8")
    with pytest.raises(InputError, match="needs code of its own"):
        load(resolve_model(folder, "model"), "translator")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / "config.json").unlink(), "has no config.json"),
        (lambda folder: (folder / "config.json").write_bytes(b"{"), "not a JSON object"),
        (lambda folder: (folder / "model.safetensors").write_bytes(b"cut"), "cannot be loaded"),
        (lambda folder: [path.unlink() for path in folder.glob("tokenizer*")], "tokenizer"),
    ],
)
def test_a_damaged_folder_is_explained(tmp_path, damage, message):
    folder = copy_of("t5", tmp_path / "model")
    damage(folder)
    with pytest.raises(InputError, match=message):
        load(resolve_model(folder, "model"), "translator")


def test_a_missing_head_is_not_filled_with_random_weights():
    with pytest.raises(InputError, match="as a text classifier: its weights lack score"):
        load(resolve_model(tiny_model("llama"), "model"), "classifier")


def test_models_stay_loaded_until_the_bound_needs_their_room(tmp_path, monkeypatch):
    first, second = (resolve_model(copy_of("t5", tmp_path / name), "model") for name in ("first", "second"))
    held = load(first, "translator")
    assert load(first, "translator") is held
    monkeypatch.setenv("MTPROBE_MODEL_MEMORY_GB", "0")
    assert load(second, "translator") is load(second, "translator")
    assert load(first, "translator") is not held


def test_the_device_can_be_chosen(monkeypatch):
    monkeypatch.setenv("MTPROBE_DEVICE", "cpu")
    assert choose_device() == "cpu" and describe_device().startswith("cpu (")
    monkeypatch.setenv("MTPROBE_DEVICE", "abacus")
    with pytest.raises(MtprobeError, match="MTPROBE_DEVICE"):
        choose_device()


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(worker, "has_local_extra", lambda: False)
    with pytest.raises(MtprobeError, match='install the "local" extra'):
        resolve_model(tiny_model("t5"), "model")
