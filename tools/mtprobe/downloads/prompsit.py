"""A Prompsit archive's layout: how it is verified, put in place and counted."""

import contextlib
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from mtprobe.checksums import CHECKSUMS_FILE, mismatches
from mtprobe.downloads.archive import BadArchiveError, unpack
from mtprobe.downloads.published import Dataset
from mtprobe.downloads.splits import SPLIT_PATHS, read_manifest
from mtprobe.identity import file_digest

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
    if not (manifest := read_manifest(root)):
        raise BadArchiveError("it has no readable manifest.json")
    named = _PROMPSIT_NAME.match(str(manifest.get("name")))
    if named and named[0] != dataset.name:
        raise BadArchiveError(f"it holds {named[0]}, not {dataset.name}")
    if not (root / SPLIT_PATHS["dev"]).is_file():
        raise BadArchiveError(f"it has no {SPLIT_PATHS['dev']}")
    if (root / CHECKSUMS_FILE).is_file() and (faults := mismatches(root, SPLIT_PATHS.values())):
        raise BadArchiveError(faults[0])


def version(root: Path) -> str | None:
    stated = read_manifest(root).get("version")
    return None if stated is None else str(stated)[:40]


def split_files(root: Path) -> dict[str, Path]:
    return {split: root / name for split, name in SPLIT_PATHS.items() if (root / name).is_file()}


def doubts(dataset: Dataset, root: Path) -> list[str]:
    """What keeps a sound archive from being known to be the published one."""
    notes = []
    if not (root / CHECKSUMS_FILE).is_file():
        notes.append(
            f"The archive has no {CHECKSUMS_FILE}, as in release 1.0, so its files were not checked."
        )
    if file_digest(root / SPLIT_PATHS["dev"]) != dataset.dev_sha256:
        notes.append("Its dev split is not that of release 1.1, so scores may not match published ones.")
    return notes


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
