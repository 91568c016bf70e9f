"""Where mtprobe keeps its data, and which of the user's paths a caller may reach."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_data_path

from mtprobe.caller import current_caller
from mtprobe.sharing import patiently
from mtprobe_validators.errors import InputError

_SHARED_FOLDERS = ("runs", "datasets")


def home() -> Path:
    """`MTPROBE_HOME`, or the user's data folder."""
    chosen = os.environ.get("MTPROBE_HOME")
    return (Path(chosen).expanduser() if chosen else user_data_path("mtprobe", appauthor=False)).resolve()


def home_folder(name: str) -> Path:
    """A folder under the home, created for its owner alone: it holds the user's texts."""
    folder = home() / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def is_allowed(path: Path) -> bool:
    """Whether the caller may touch `path`, after following `..` and symlinks."""
    roots = current_caller().roots
    if roots is None:
        return True
    real = Path(os.path.realpath(path))
    return any(real.is_relative_to(root) for root in (*roots, *(home() / name for name in _SHARED_FOLDERS)))


def user_path(value: str | Path, argument: str, *, must_exist: bool = True) -> Path:
    """The absolute path that `argument` names. Every path from a caller, or found under one, passes here."""
    if not str(value).strip() or "\0" in str(value):
        raise InputError(f"{argument}: {str(value)[:80]!r} is not a path.")
    roots = current_caller().roots
    path = (roots[0] if roots else Path.cwd()) / os.path.expanduser(value)  # noqa: PTH111 - never raises
    if not is_allowed(path):
        raise InputError(
            f"{argument}: {value} is outside the folders that this server may use "
            f"({', '.join(map(str, roots or ()))}). Move it there, or start the server with another --root."
        )
    if must_exist and not os.path.exists(path):  # noqa: PTH110 - never raises
        raise InputError(f"{argument}: {value} does not exist (looked for {path}).")
    return Path(os.path.realpath(path))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write `path` whole or not at all, so that a crash or a full disk leaves the old contents."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".writing-") as scratch:
        draft = Path(scratch) / path.name
        with draft.open("wb") as file:
            yield file
        patiently(lambda: draft.replace(path))
