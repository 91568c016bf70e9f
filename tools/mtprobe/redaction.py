"""Keeps keys out of error messages, which are stored and shown to models."""

import os
import re
from base64 import b64encode
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from mtprobe_validators.text import clipped

_SECRET_NAME = re.compile(r"(?:^|_)(?:API_?KEY|KEY|TOKEN|SECRET|PASSWORD)(?:_|$)", re.IGNORECASE)
# Services echo keys whole or partly starred, and addresses carry passwords and signatures.
_SECRET_SHAPE = re.compile(r"\bsk-[\w*.-]{8,}|(?<=://)[^\s/@]{1,500}(?=@)|(?<=[?&]key=)[^\s&]+")
# Shorter values are placeholders such as "none" or "ollama", and would blank out ordinary words.
_SHORTEST_KEY = 7
# A translation is refused only for a key so long that it cannot be there by chance.
_SHORTEST_ECHO = 12
_LONGEST_MESSAGE = 500


def credentials_in(url: str) -> list[str]:
    """An address's user and password, in each spelling that a server could echo."""
    parts = urlsplit(url)
    if not (secret := parts.password or parts.username):
        return []
    pair = f"{unquote(parts.username or '')}:{unquote(parts.password or '')}"
    return [secret, unquote(secret), pair, b64encode(pair.encode()).decode().rstrip("=")]


def is_echoed(keys: Iterable[str], text: str) -> bool:
    """Whether a reply holds a key, as when a gateway words its refusal as the model's answer."""
    return any(len(key) >= _SHORTEST_ECHO and key in text for key in keys)


def redact(message: str, *keys: str | None) -> str:
    """`message` on one short line, without these keys or any that the environment holds."""
    secrets = {value.strip() for name, value in os.environ.items() if _SECRET_NAME.search(name)}
    for secret in sorted(secrets.union(filter(None, keys)), key=len, reverse=True):
        if len(secret) >= _SHORTEST_KEY:
            message = message.replace(secret, "[redacted]")
    message = " ".join(_SECRET_SHAPE.sub("[redacted]", message).split())
    message = message.encode(errors="replace").decode()
    return clipped(message, _LONGEST_MESSAGE)
