"""Where a text's lines begin. Only line feeds and carriage returns end one."""

import re


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text))]
