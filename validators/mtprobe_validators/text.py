"""What holds for text in any language: the mask, where lines begin, and scripts without spaces."""

import re
from itertools import accumulate

# Stands in for each character of markup in the prose that later checks read, so that offsets still hold.
MASK = "\ufffc"

# The letters of scripts that put no spaces between words, for a character class: Thai and Lao, Tibetan,
# Myanmar, Khmer, kana and Han.
KATAKANA = "\u30a1-\u30fa\u30fc\uff66-\uff9f"
UNSPACED = (
    "\u0e00-\u0eff\u0f40-\u0fbc\u1000-\u109f\u1780-\u17ff"
    f"\u3005\u3007\u3041-\u3096{KATAKANA}\u3400-\u9fff\uf900-\ufaff"
)
# Korean has spaces, but joins particles and counters to the word or number before them.
HANGUL = "\u1100-\u11ff\uac00-\ud7a3"


def line_starts(text: str) -> list[int]:
    """Only line feeds and carriage returns end a line."""
    if "\r" in text:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
    return [0, *accumulate([len(line) + 1 for line in text.split("\n")[:-1]])]


def clipped(text: str, most: int) -> str:
    """At most so many characters, the last an ellipsis where some were cut."""
    return text if len(text) <= most else f"{text[: most - 1]}…"
