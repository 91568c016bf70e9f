"""A Prompsit archive's layout: how it is verified, put in place and counted."""

import contextlib
import json
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mtprobe.downloads.archive import BadArchiveError, inner_path, unpack
from mtprobe.downloads.catalog import Dataset
from mtprobe.identity import file_digest

_SPLIT_FILES = {
    "dev": "data/dev.jsonl",
    "test": "data/test.input.jsonl",
    "contrastive": "data/contrastive.dev.jsonl",
}
_CHECKSUMS = "checksums.sha256"
_CHECKSUM_LINE = re.compile(r"([0-9a-fA-F]{64}) [ *](.+)")
_PROMPSIT_NAME = re.compile(r"prompsit-d\d+")


def install(dataset: Dataset, archive: Path, destination: Path, scratch: Path) -> None:
    """Unpack and verify in `scratch`, then rename: `destination` never holds half of anything."""
    with _emptied(scratch):
        unpack(archive, scratch / "new")
        root = _root_of(scratch / "new")
        verify(dataset, root)
        if destination.exists():
            destination.rename(scratch / "old")
        root.rename(destination)


def verify(dataset: Dataset, root: Path) -> None:
    named = _PROMPSIT_NAME.match(str(_manifest(root).get("name")))
    if named and named[0] != dataset.name:
        raise BadArchiveError(f"it holds {named[0]}, not {dataset.name}")
    if not (root / _SPLIT_FILES["dev"]).is_file():
        raise BadArchiveError(f"it has no {_SPLIT_FILES['dev']}")
    if not (root / _CHECKSUMS).is_file():
        return
    listed = dict(_listed_checksums(root))
    for path in {*listed, *(root / name for name in _SPLIT_FILES.values() if (root / name).exists())}:
        if not path.is_file() or file_digest(path) != listed.get(path):
            raise BadArchiveError(f"{path.relative_to(root).as_posix()[:80]} does not match {_CHECKSUMS}")


def version(root: Path) -> str | None:
    stated = _manifest(root).get("version")
    return None if stated is None else str(stated)[:40]


def split_files(root: Path) -> dict[str, Path]:
    return {split: root / name for split, name in _SPLIT_FILES.items() if (root / name).is_file()}


def doubts(dataset: Dataset, root: Path) -> list[str]:
    """What keeps a sound archive from being known to be the published one."""
    notes = []
    if not (root / _CHECKSUMS).is_file():
        notes.append(f"The archive has no {_CHECKSUMS}, as in release 1.0, so its files were not checked.")
    if file_digest(root / _SPLIT_FILES["dev"]) != dataset.dev_sha256:
        notes.append("Its dev split is not that of release 1.1, so scores may not match published ones.")
    return notes


def _manifest(root: Path) -> dict[str, Any]:
    with contextlib.suppress(FileNotFoundError, IsADirectoryError, ValueError, RecursionError):
        if isinstance(manifest := json.loads((root / "manifest.json").read_bytes()), dict):
            return manifest
    raise BadArchiveError("it has no readable manifest.json")


def _listed_checksums(root: Path) -> Iterator[tuple[Path, str]]:
    with (root / _CHECKSUMS).open(encoding="utf-8-sig", errors="replace") as lines:
        for line in filter(None, map(str.strip, lines)):
            entry = _CHECKSUM_LINE.fullmatch(line)
            if entry is None:
                raise BadArchiveError(f"its {_CHECKSUMS} is unreadable")
            yield inner_path(root, entry[2]), entry[1].lower()


def _root_of(unpacked: Path) -> Path:
    """The published archives have no top folder, but one that a person packed again usually has."""
    manifests = list(unpacked.glob("manifest.json")) or list(unpacked.glob("*/manifest.json"))
    return manifests[0].parent if len(manifests) == 1 else unpacked


@contextlib.contextmanager
def _emptied(folder: Path) -> Iterator[None]:
    shutil.rmtree(folder, ignore_errors=True)
    try:
        yield
    finally:
        shutil.rmtree(folder, ignore_errors=True)
