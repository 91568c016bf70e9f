"""Naming a project's files and keys."""

import os
from collections.abc import Sequence
from pathlib import Path

from mtprobe_validators.text import clipped

_NAMED = 3
_LONGEST_KEY = 40


def relative_name(path: Path, root: Path) -> str:
    """The same on every system, so that baselines and SARIF travel."""
    try:
        return encodable(Path(os.path.relpath(path, root)).as_posix())
    except ValueError:
        # Another drive.
        return path.as_posix()


def encodable(text: str) -> str:
    """File names and JSON escapes can hold lone surrogates, which no output can."""
    return text if text.isascii() else text.encode("utf-8", "replace").decode("utf-8")


def named_briefly(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if names[_NAMED:] else ""
    return ", ".join(names[:_NAMED]) + more


def keys_briefly(keys: Sequence[str]) -> str:
    short = (clipped(key, _LONGEST_KEY) for key in keys)
    return named_briefly([repr(key) for key in short])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
