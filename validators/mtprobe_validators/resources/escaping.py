"""Escapes that load, but not as what they were meant for."""

import re

from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.formats.rules import BAD_ESCAPE

_LEFTOVER = re.compile(r"""\\(?:[nt"']|u[0-9a-fA-F]{4})""")
_TORN_LINE_BREAK = re.compile(r"\\(?: +n|N)")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)


def check_escapes(source: str, value: str, spelled: str) -> Finding | None:
    """`source` and `value` are as loaded; `spelled` is the value as the file has it."""
    if "\\" not in spelled:
        return None
    if "\\" not in source and (leftover := _LEFTOVER.search(value)):
        message = f"{leftover[0]} is escaped twice, so its backslash is shown."
        return BAD_ESCAPE.finding(message, in_hypothesis(*leftover.span()), found=leftover[0])
    if value.count("\n") < source.count("\n") and (torn := _TORN_LINE_BREAK.search(spelled)):
        return BAD_ESCAPE.finding(f"“{torn[0]}” is no line break. Write \\n.", found=torn[0])
    if "\\" in source and "\\" not in value:
        letters = [letter for letter in _ESCAPE.findall(spelled) if letter.isalpha() and letter != "u"]
        if len(letters) > source.count("\n") + source.count("\t") + source.count("\r"):
            return BAD_ESCAPE.finding("A single backslash starts an escape, and is lost. Write \\\\.")
    return None
