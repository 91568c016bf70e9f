"""Hashes that name things by their contents, and the signatures that make numbers comparable."""

import hashlib
import json
from pathlib import Path

from mtprobe.version import __version__


def digest(value: object) -> str:
    """SHA-256 of a JSON value, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def signature(**parts: object) -> str:
    """`name:value|...|version:...`, after sacreBLEU. Parts that are None are left out."""
    stated = {name: value for name, value in parts.items() if value is not None} | {"version": __version__}
    return "|".join(f"{name}:{str(value).replace('|', '/')}" for name, value in stated.items())


def signature_parts(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (part.partition(":") for part in text.split("|"))}
