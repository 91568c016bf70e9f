"""The tokens that a project describes with patterns of its own."""

import re
from functools import lru_cache

from mtprobe_validators.inline.dialects.grammar import Dialect, Placeholder, Scan


@lru_cache(maxsize=64)
def dialect_of(patterns: tuple[str, ...]) -> Dialect:
    """Of two matches that overlap, the one that starts first counts, and then the longer."""
    compiled = [re.compile(pattern) for pattern in patterns]

    def scan(text: str) -> Scan:
        matches = [match for pattern in compiled for match in pattern.finditer(text) if match[0]]
        found: list[Placeholder] = []
        for match in sorted(matches, key=lambda match: (match.start(), -match.end())):
            if not found or found[-1].end <= match.start():
                found.append(Placeholder(*match.span(), match[0], match[0], noun="token"))
        return Scan(found)

    return Dialect("token", "", scan, counted=True, is_markup=True)
