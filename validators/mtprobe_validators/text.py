"""What holds for text in any language: the mask, where lines begin, and scripts without spaces."""

import re

# Stands in for each character of markup in the prose that later checks read, so that offsets still hold.
MASK = "\ufffc"


def line_starts(text: str) -> list[int]:
    """Only line feeds and carriage returns end a line."""
    return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
