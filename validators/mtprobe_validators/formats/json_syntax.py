"""JSON (RFC 8259), JSONC and JSON5, with the offsets that the standard library does not give."""

import json
import re
from typing import Literal

from mtprobe_validators.formats.catalog import Kind, MalformedError
from mtprobe_validators.formats.escapes import unescape_javascript
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.limits import NESTING

Dialect = Literal["json", "jsonc", "json5"]

_COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)\*/"
_BLANKS = {
    "json": re.compile(r"[ \t\r\n]*"),
    "jsonc": re.compile(rf"(?:[ \t\r\n]++|{_COMMENT})*+"),
    "json5": re.compile(rf"(?:[\s\ufeff]++|{_COMMENT})*+"),
}
_JSON5_STRING = re.compile(r"""(["'])(?:[^"'\\\r\n]++|\\(?:\r\n|.)|(?!\1)["'])*+\1""", re.DOTALL)
_JSON5_KEY = re.compile(r"(?!\d)[\w$]+")
_JSON5_LITERAL = re.compile(
    r"[-+]?(?:0[xX][0-9a-fA-F]+|(?:(?:0|[1-9][0-9]*)\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|Infinity|NaN)"
    r"|true|false|null"
)
_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")
# After a quote, the line goes on with neither a further key nor a further item, and closes a string.
_MORE_OF_A_STRING = re.compile(
    r"""(["'])(?![ \t]++\1|\1[^"'\r\n]*+\1[ \t]*+:|[ \t]*+\w++:)(?=[^\r\n]*\1[ \t]*+[,}\]\r\n])"""
)
_KINDS: dict[str, Kind] = {"true": "boolean", "false": "boolean", "null": "null"}
_DECODER = json.JSONDecoder()


def parse_json_object(text: str, *, or_list: bool = False, dialect: Dialect = "json") -> Node:
    parser = (_Json5Parser if dialect == "json5" else _Parser)(text, dialect)
    root = parser.value(1)
    if parser.peek():
        raise MalformedError("there is more text after the JSON value", parser.at)
    if root.kind != "group" and not (or_list and root.kind == "list"):
        raise MalformedError("the file must hold a JSON object", root.start)
    return root


class _Parser:
    quotes: tuple[str, ...] = ('"',)
    literal = _LITERAL

    def __init__(self, text: str, dialect: Dialect) -> None:
        self.text = text
        self.blank = _BLANKS[dialect]
        self.allows_trailing_comma = dialect != "json"
        self.at = int(text.startswith("\ufeff"))

    def peek(self) -> str:
        """The next character that is not blank."""
        if blank := self.blank.match(self.text, self.at):
            self.at = blank.end()
        return self.text[self.at : self.at + 1]

    def expected(self, what: str, advice: str = "") -> MalformedError:
        found = repr(self.peek()) if self.peek() else "the end of the file"
        return MalformedError(f"expected {what} but found {found}{advice}", self.at)

    def value(self, depth: int) -> Node:
        opener = self.peek()
        if opener in self.quotes:
            return self.string()
        if opener in ("{", "["):
            NESTING.enforce(depth, "The JSON")
            return self.container(depth)
        literal = self.literal.match(self.text, self.at)
        if literal is None:
            raise self.expected("a value")
        self.at = literal.end()
        return Node(_KINDS.get(literal[0], "number"), *literal.span(), literal[0])

    def string(self) -> Node:
        start = self.at
        try:
            text, self.at = _DECODER.raw_decode(self.text, start)
        except json.JSONDecodeError as error:
            reason = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            raise MalformedError(
                reason.replace("control character", "line break or tab"), error.pos
            ) from None
        return Node("text", start + 1, self.at - 1, text)

    def container(self, depth: int) -> Node:
        is_group = self.peek() == "{"
        node = Node("group" if is_group else "list", self.at, self.at + 1)
        closer = "}" if is_group else "]"
        self.at += 1
        while self.peek() != closer:
            if node.members or node.items:
                self.comma(closer)
                if self.peek() == closer:
                    break
            if is_group:
                node.members.append((self.key(), self.value(depth + 1)))
            else:
                node.items.append(self.value(depth + 1))
        self.at = node.end = self.at + 1
        return node

    def comma(self, closer: str) -> None:
        if self.peek() != ",":
            raise self.missing_comma(closer)
        comma = self.at
        self.at += 1
        if self.peek() == closer and not self.allows_trailing_comma:
            raise MalformedError(f"JSON allows no comma before '{closer}'", comma, fix="")

    def missing_comma(self, closer: str) -> MalformedError:
        last = len(self.text[: self.at].rstrip()) - 1
        quote = self.text[last]
        if quote not in self.quotes or not _MORE_OF_A_STRING.match(self.text, last):
            return self.expected(f"',' or '{closer}'")
        return MalformedError(
            f"this quote ends the string; inside one, write {quote} as \\{quote}", last, f"\\{quote}"
        )

    def key(self) -> Node:
        key = self.string() if self.peek() in self.quotes else self.bare_key()
        if self.peek() != ":":
            raise self.expected("':'")
        self.at += 1
        return key

    def bare_key(self) -> Node:
        raise self.expected("a key in double quotes")


class _Json5Parser(_Parser):
    quotes = ('"', "'")
    literal = _JSON5_LITERAL

    def string(self) -> Node:
        string = _JSON5_STRING.match(self.text, self.at)
        if string is None:
            raise MalformedError("this string does not end on its line", self.at)
        start, self.at = self.at + 1, string.end()
        return Node("text", start, self.at - 1, unescape_javascript(string[0][1:-1], start))

    def bare_key(self) -> Node:
        name = _JSON5_KEY.match(self.text, self.at)
        if name is None:
            raise self.expected("a key")
        self.at = name.end()
        return Node("text", *name.span(), name[0])
