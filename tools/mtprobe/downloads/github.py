"""Gets files from GitHub at a pinned commit, and verifies each against its git blob id."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mtprobe.config import environment
from mtprobe.downloads.published import PinnedFile, datasets_folder
from mtprobe.downloads.transfer import Progress, fetch
from mtprobe.web import checked_url

if TYPE_CHECKING:
    import httpx2

_URL_VARIABLE = "MTPROBE_GITHUB_URL"
_RAW_FILES = "https://raw.githubusercontent.com"


def blob_id(path: Path) -> str:
    header = f"blob {path.stat().st_size}\0".encode()
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()


def is_in_place(file: PinnedFile) -> bool:
    path = datasets_folder() / file.place
    return path.is_file() and blob_id(path) == file.blob_id


def fetch_files(
    client: "httpx2.Client", files: Sequence[PinnedFile], parts: Path, progress: Progress
) -> None:
    """Each file takes its place only once it is verified. Progress is in files."""
    base_url = checked_url(environment(_URL_VARIABLE) or _RAW_FILES, _URL_VARIABLE)
    for done, file in enumerate(files):
        part = parts / f"{file.blob_id}.part"
        on_bytes = partial(_in_files, progress, done, len(files))
        fetch(client, f"{base_url}/{file.address}", part, partial(_fault_in, file), on_bytes)
        destination = datasets_folder() / file.place
        destination.parent.mkdir(parents=True, exist_ok=True)
        part.replace(destination)
    progress(len(files), len(files))


def _in_files(progress: Progress, done: int, total: int, *_bytes: int) -> None:
    progress(done, total)


def _fault_in(file: PinnedFile, part: Path) -> str | None:
    return None if blob_id(part) == file.blob_id else f"{file.place} is not the file at the pinned commit"
