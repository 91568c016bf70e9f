"""Finds a test set by name or path, and reads it as the suite that its shape shows."""

import os
from pathlib import Path

from mtprobe.contrastive.cases import CaseSource
from mtprobe.contrastive.testsets import aligned, entries, prompsit
from mtprobe.downloads.published import find_downloaded
from mtprobe.paths import user_path
from mtprobe_validators.errors import InputError


def open_testset(testset: str | Path) -> CaseSource:
    path = _locate(testset)
    if path.is_file():
        return prompsit.read([path], path.name) if prompsit.is_pack(path) else entries.read_file(path)
    if sets := aligned.find_sets(path):
        return aligned.read(sets, path.name)
    if packs := prompsit.find_packs(path):
        return prompsit.read(packs, path.name)
    if (path / "lingeval97.json").exists():
        return entries.read_file(user_path(path / "lingeval97.json", "testset"))
    raise InputError(
        f"testset: {path} holds no test set. Name a folder with src.en, tgt.correct.de and tgt.incorrect.de, "
        "a folder of such folders, a benchmark with data/contrastive.dev.jsonl, or a file of pairs."
    )


def _locate(testset: str | Path) -> Path:
    """A path as given, else a name: in `data/`, where DistilLingEval's checkout has it, or downloaded."""
    path = user_path(testset, "testset", must_exist=False)
    name = str(testset).strip()
    if os.path.exists(path) or Path(name).name != name:  # noqa: PTH110 - never raises
        return user_path(testset, "testset")
    if os.path.isdir(path.parent / "data" / name):  # noqa: PTH112 - never raises
        return user_path(Path("data", name), "testset")
    if downloaded := find_downloaded(name):
        return downloaded
    raise InputError(
        f"testset: {name[:80]} is neither a file or folder here nor a downloaded test set. download_dataset "
        "fetches distil-lingeval, one of its sets such as np_agreement.mt, and lingeval97."
    )
