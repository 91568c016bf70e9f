"""Where a project's files are read from."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from mtprobe.paths import is_allowed
from mtprobe.reading.text import reading
from mtprobe_validators.errors import InputError
from mtprobe_validators.limits import DOCUMENT_SIZE

Kind = Literal["file", "folder", "linked folder"]


class Tree:
    """The files on disk that the caller may touch. Each folder is listed once, so make one for each call."""

    def __init__(self) -> None:
        self._listings: dict[str, Mapping[str, Kind]] = {}

    def listing(self, folder: Path) -> Mapping[str, Kind]:
        """Sorted by name. Raises `InputError` if the folder is there and cannot be read."""
        if (name := str(folder)) not in self._listings:
            self._listings[name] = dict(sorted(self._list(folder).items()))
        return self._listings[name]

    def names(self, folder: Path) -> Mapping[str, Kind]:
        """As `listing`, for looking around: a folder that cannot be read holds nothing."""
        try:
            return self.listing(folder)
        except InputError:
            return {}

    def has(self, path: Path) -> bool:
        # Discovery asks this very often, and paths are slow to take apart.
        folder, name = os.path.split(path)
        listing = self._listings.get(folder)
        return (self.names(path.parent) if listing is None else listing).get(name) == "file"

    def read(self, path: Path) -> bytes:
        with reading(path, DOCUMENT_SIZE):
            return path.read_bytes()

    def peek(self, path: Path) -> bytes:
        """As `read`, for looking around: a file that cannot be read holds nothing."""
        try:
            return self.read(path) if self.has(path) else b""
        except InputError:
            return b""

    def head(self, path: Path) -> str:
        """The start of a file, decoded well enough to tell what kind it is."""
        data = self.peek(path)[:4096]
        is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return data.decode("utf-16" if is_wide else "utf-8-sig", "replace")

    def _list(self, folder: Path) -> dict[str, Kind]:
        if not is_allowed(folder):
            return {}
        try:
            with os.scandir(folder) as entries:
                return {entry.name: kind for entry in entries if (kind := _kind(entry))}
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise InputError(
                f"{folder} cannot be read: {error.strerror}. Allow it, or exclude it in mtprobe.toml."
            ) from error


def _kind(entry: os.DirEntry[str]) -> Kind | None:
    if not entry.is_symlink():
        return "folder" if entry.is_dir() else "file" if entry.is_file() else None
    if not is_allowed(Path(entry.path)):
        return None
    # Unlike the entry's own methods, these never raise on a loop of links.
    is_file, is_folder = os.path.isfile(entry.path), os.path.isdir(entry.path)  # noqa: PTH112, PTH113
    return "file" if is_file else "linked folder" if is_folder else None
