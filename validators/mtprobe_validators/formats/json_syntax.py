"""Strict JSON (RFC 8259) with the offset of every value, which the standard library does not give."""

import json
import re

from mtprobe_validators.formats.catalog import Kind, MalformedError
from mtprobe_validators.formats.tree import Node
from mtprobe_validators.limits import NESTING

_BLANK = re.compile(r"[ \t\r\n]*")
_LITERAL = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null")
_KINDS: dict[str, Kind] = {"true": "boolean", "false": "boolean", "null": "null"}
_DECODER = json.JSONDecoder()


def parse_json_object(text: str, *, or_list: bool = False) -> Node:
    parser = _Parser(text)
    root = parser.value(1)
    if parser.peek():
        raise MalformedError("there is more text after the JSON value", parser.at)
    if root.kind != "group" and not (or_list and root.kind == "list"):
        raise MalformedError("the file must hold a JSON object", root.start)
    return root


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = int(text.startswith("\ufeff"))

    def peek(self) -> str:
        """The next character that is not blank."""
        if blank := _BLANK.match(self.text, self.at):
            self.at = blank.end()
        return self.text[self.at : self.at + 1]

    def expected(self, what: str, advice: str = "") -> MalformedError:
        found = repr(self.peek()) if self.peek() else "the end of the file"
        return MalformedError(f"expected {what} but found {found}{advice}", self.at)

    def value(self, depth: int) -> Node:
        opener = self.peek()
        if opener == '"':
            return self.string()
        if opener in ("{", "["):
            NESTING.enforce(depth, "The JSON")
            return self.container(depth)
        literal = _LITERAL.match(self.text, self.at)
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
            if is_group:
                node.members.append((self.key(), self.value(depth + 1)))
            else:
                node.items.append(self.value(depth + 1))
        self.at = node.end = self.at + 1
        return node

    def comma(self, closer: str) -> None:
        if self.peek() != ",":
            after_string = self.text[self.at - 1] == '"' and self.peek()
            raise self.expected(
                f"',' or '{closer}'", '; inside a string, write " as \\"' if after_string else ""
            )
        comma = self.at
        self.at += 1
        if self.peek() == closer:
            raise MalformedError(f"JSON allows no comma before '{closer}'", comma)

    def key(self) -> Node:
        if self.peek() != '"':
            raise self.expected("a key in double quotes")
        key = self.string()
        if self.peek() != ":":
            raise self.expected("':'")
        self.at += 1
        return key
