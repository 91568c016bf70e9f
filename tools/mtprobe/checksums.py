"""A dataset's `checksums.sha256`, in the format of `sha256sum`."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from mtprobe.identity import file_digest

CHECKSUMS_FILE = "checksums.sha256"

_LINE = re.compile(r"([0-9a-fA-F]{64}) [ *](?:\./)?([^\0]+)")


def listing(files: Mapping[str, bytes]) -> bytes:
    return "".join(f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files)).encode()


def mismatches(root: Path, required: Iterable[str]) -> list[str]:
    """What under `root` differs from its checksums. Those of `required` that exist must be listed."""
    listed: dict[str, str | None] = {name: None for name in required if (root / name).exists()}
    with (root / CHECKSUMS_FILE).open(encoding="utf-8-sig", errors="replace") as lines:
        for line in filter(None, map(str.strip, lines)):
            if not (entry := _LINE.fullmatch(line)):
                return [f"its {CHECKSUMS_FILE} is unreadable"]
            listed[entry[2]] = entry[1].lower()
    wrong = (name for name, expected in sorted(listed.items()) if not _matches(root, name, expected))
    return [f"{name[:80]} does not match {CHECKSUMS_FILE}" for name in wrong]


def _matches(root: Path, name: str, expected: str | None) -> bool:
    path = (root / name).resolve()
    return path.is_relative_to(root.resolve()) and path.is_file() and file_digest(path) == expected
