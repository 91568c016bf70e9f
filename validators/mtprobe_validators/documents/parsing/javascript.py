"""As much of JavaScript as MDX needs: where an expression ends, and whether it is plainly none."""

import re
from itertools import pairwise

from mtprobe_validators.documents.parsing.elements import names

_STRING = r""""(?:[^"\\\n]|\\.){0,2000}+"|'(?:[^'\\\n]|\\.){0,2000}+'|`(?:[^`\\]|\\[\s\S])*+`"""
_COMMENT = r"/\*(?s:.*?)(?:\*/|\Z)|(?<!:)//[^\n]*+"
_BRACES = re.compile(rf"[{{}}]|(?<!\w)(?:{_STRING})|{_COMMENT}")
_COMMENTS = re.compile(rf"(?P<string>{_STRING})|{_COMMENT}")
_TOKEN = re.compile(rf"(?P<value>{_STRING}|[\w$]+)|\S")
# Markup and regular expressions may hold any text.
_HOLDS_TEXT = re.compile(r"<[A-Za-z>]|(?:^|[(,=:])\s*+/")
_KEYWORDS = names(
    "async await new typeof void delete in of instanceof function class extends return const let var if else "
    "yield get set case throw import export from as default"
)
_PAIRS = {")": "(", "]": "[", "}": "{"}


def end_of_expression(text: str, start: int) -> int | None:
    """The offset after the brace that closes the one at `start`."""
    depth = 0
    for token in _BRACES.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return None


def without_comments(code: str) -> str:
    return _COMMENTS.sub(lambda match: match["string"] or "", code).strip()


def is_malformed(code: str) -> bool:
    """True only where no parser would take it: words side by side, stray marks, brackets that do not pair."""
    code = without_comments(code)
    if not code or _HOLDS_TEXT.search(code):
        return False
    tokens = list(_TOKEN.finditer(code))
    marks = [token[0] for token in tokens if not token["value"]]
    return (
        any(mark in "\"'#@\\" or not mark.isascii() for mark in marks)
        or code[0] in "%*,:=>?|&^"
        or code[-1] in "%,:=<>?|&!"
        or any(_are_adjacent_values(*pair) for pair in pairwise(tokens))
        or not _is_balanced(marks)
    )


def _are_adjacent_values(first: re.Match[str], second: re.Match[str]) -> bool:
    if not (first["value"] and second["value"]) or second[0][0] == "`":
        return False
    # A line break can end a statement.
    return not {first[0], second[0]} & _KEYWORDS and "\n" not in first.string[first.end() : second.start()]


def _is_balanced(marks: list[str]) -> bool:
    opened = []
    for mark in marks:
        if mark in "([{":
            opened.append(mark)
        elif mark in _PAIRS and (not opened or opened.pop() != _PAIRS[mark]):
            return False
    return not opened
