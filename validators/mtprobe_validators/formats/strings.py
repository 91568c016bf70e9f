"""Apple's .strings, as the property list parser reads them."""

import re

from mtprobe_validators.formats.catalog import Catalog, Entry, Form, MalformedError, has_directive
from mtprobe_validators.formats.escapes import C_ESCAPES, join_surrogates
from mtprobe_validators.formats.plist_syntax import parse_plist
from mtprobe_validators.formats.tree import add_tree

_BLANK = re.compile(r"(?:[ \t\r\n\v\f\u2028\u2029]++|//[^\r\n]*+|/\*.*?\*/)*+", re.DOTALL)
_STRING = re.compile(r""""((?:[^"\\]++|\\.)*+)"|'((?:[^'\\]++|\\.)*+)'|([A-Za-z0-9_$/:.-]+)""", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:[Uu]([0-9a-fA-F]{1,4})|([0-7]{1,3})|(.))", re.DOTALL)


def read(catalog: Catalog) -> None:
    if catalog.text.lstrip("\ufeff").startswith("<?xml"):
        add_tree(catalog, parse_plist(catalog))
    else:
        _read_pairs(catalog)
    for entry in catalog.entries.values():
        entry.syntax = "apple" if has_directive(entry.forms) else None


def _read_pairs(catalog: Catalog) -> None:
    text = catalog.text
    at = _skip(text, int(text.startswith("\ufeff")))
    while at < len(text):
        key, at = _string(text, at, "a key")
        # A key alone stands for itself.
        value = key
        if text.startswith("=", at):
            value, at = _string(text, _skip(text, at + 1), "a value")
        if not text.startswith(";", at):
            wanted = "'='" if value is key else "';'"
            raise MalformedError(
                f'expected {wanted} after this string; inside one, write " as \\"', value.end
            )
        catalog.add(Entry((key.text,), key.start, key.end, [value]))
        at = _skip(text, at + 1)


def _skip(text: str, at: int) -> int:
    blank = _BLANK.match(text, at)
    at = blank.end() if blank else at
    if text.startswith("/*", at):
        raise MalformedError("this comment never ends", at)
    return at


def _string(text: str, at: int, what: str) -> tuple[Form, int]:
    match = _STRING.match(text, at)
    if match is None or match.lastindex is None:
        reason = (
            "this string never ends" if text.startswith('"', at) else f"expected {what} in straight quotes"
        )
        raise MalformedError(reason, at)
    value = join_surrogates(_ESCAPE.sub(_unescape, match[match.lastindex]))
    return Form(value, *match.span(match.lastindex)), _skip(text, match.end())


def _unescape(match: re.Match[str]) -> str:
    if match[3]:
        return C_ESCAPES.get(match[3], match[3])
    return chr(int(match[1], 16) if match[1] else int(match[2], 8))
