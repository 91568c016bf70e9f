"""Editing JSON with comments and trailing commas, as editors write it, without disturbing the rest."""

import json
import re
from collections.abc import Sequence
from typing import Any

_STRING = r'"(?:[^"\\]|\\.)*"'
_COMMENT = re.compile(rf"({_STRING})|//[^\r\n]*|/\*.*?\*/", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])")
_KEY = re.compile(rf"\s*,?\s*({_STRING})\s*:\s*")


def loads(text: str) -> Any:
    return json.loads(_strict(text))


def with_value(text: str, path: Sequence[str], value: object) -> str:
    """`text`, which is an object, with `value` set under the keys of `path`."""
    strict = _strict(text)
    indent = found[1] if (found := re.search(r'\n([ \t]+)"', strict)) else "  "
    start = end = strict.index("{")
    for depth, key in enumerate(path, 1):
        members = _members(strict, start)
        if key not in members:
            for inner in reversed(path[depth:]):
                value = {inner: value}
            member = f"\n{indent * depth}{json.dumps(key)}: {_written(value, indent, depth)}"
            # Added first, where no comment or trailing comma of the last member is in the way.
            closing = "," if members else f"\n{indent * (depth - 1)}"
            return text[: start + 1] + member + closing + text[start + 1 :]
        start, end = members[key]
    return text[:start] + _written(value, indent, len(path)) + text[end:]


def _strict(text: str) -> str:
    """Plain JSON of the same length: comments and trailing commas become spaces."""
    for pattern in (_COMMENT, _TRAILING_COMMA):
        text = pattern.sub(lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)
    return text


def _members(strict: str, start: int) -> dict[str, tuple[int, int]]:
    """Where each value of the object at `start` lies."""
    members, end = {}, start + 1
    while key := _KEY.match(strict, end):
        _, end = json.JSONDecoder().raw_decode(strict, key.end())
        members[json.loads(key[1])] = (key.end(), end)
    return members


def _written(value: object, indent: str, depth: int) -> str:
    return json.dumps(value, indent=indent, ensure_ascii=False).replace("\n", f"\n{indent * depth}")
