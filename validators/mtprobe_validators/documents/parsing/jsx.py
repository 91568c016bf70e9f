"""One JSX tag or expression, read as the MDX compiler reads it."""

import re
from html import escape, unescape
from typing import NamedTuple

from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.javascript import end_of_expression, is_malformed, without_comments
from mtprobe_validators.documents.parsing.stand_ins import start_tag
from mtprobe_validators.documents.parsing.tree import Refusal

_IDENTIFIER = r"(?:[^\W\d]|\$)[\w$-]*+"
_OPENING = re.compile(rf"<(?P<slash>/?)\s*+(?P<name>{_IDENTIFIER}(?::{_IDENTIFIER}|(?:\.{_IDENTIFIER})*+))?")
_PROP = re.compile(
    rf"""\s*+(?P<name>{_IDENTIFIER}(?::{_IDENTIFIER})?)(?:\s*+=\s*+(?P<value>"[^"]*+"|'[^']*+'|(?=\{{)))?"""
    r"|\s*+(?=\{\s*+\.\.\.)"
)
_CLOSING = re.compile(r"\s*+(?P<slash>/?)\s*+>")
_SPACE = re.compile(r"\s*+")
_ADDRESS = re.compile(r"<(?:\w+://|[\w.+-]+@)")
_PLAIN_STRING = re.compile(r""""[^"\\\n]*"|'[^'\\\n]*'""")
_HEADING_ID = re.compile(r"\{(?:/\*\s*+)?#[^\s{}*]++\s*+(?:\*/)?\}")


class Piece(NamedTuple):
    """`nesting` is 1 where it opens an element and -1 where it closes one."""

    start: int
    end: int
    html: str
    name: str = ""
    nesting: int = 0


def read_expression(text: str, start: int) -> Piece | None:
    """None for a heading's id, which site generators take out before compiling."""
    if _HEADING_ID.match(text, start):
        return None
    end, code = _expression(text, start)
    if _PLAIN_STRING.fullmatch(code):
        return Piece(start, end, escape(code[1:-1]))
    opening = start_tag("code", start, {"class": f"language-{elements.EXPRESSION}"})
    return Piece(start, end, f"{opening}{escape(code)}</code>" if code else "")


def read_tag(text: str, start: int) -> Piece:
    opening = _OPENING.match(text, start)
    assert opening
    name, at = opening["name"] or "", opening.end()
    props: dict[str, str] = {}
    while name and not opening["slash"] and (prop := _PROP.match(text, at)):
        at, value = prop.end(), prop["value"]
        if value == "" or not prop["name"]:
            at, code = _expression(text, at)
            value = code if _PLAIN_STRING.fullmatch(code) else f'"{{{code}}}"'
        props[prop["name"] or "..."] = unescape((value or "")[1:-1])
    closing = _CLOSING.match(text, at)
    if not closing or (closing["slash"] and opening["slash"]):
        raise _refusal(text, start, name, at)
    # A component may share its name with an element of HTML, whose parser knows no capitals.
    tag = name if name in elements.KNOWN else elements.component_tag(name)
    if opening["slash"]:
        return Piece(start, closing.end(), f"</{tag}>", name, -1)
    html = start_tag(tag, start, props)
    if closing["slash"]:
        return Piece(start, closing.end(), html if tag in elements.VOID else f"{html}</{tag}>", name)
    return Piece(start, closing.end(), html, name, 1)


def _expression(text: str, start: int) -> tuple[int, str]:
    end = end_of_expression(text, start)
    if end is None:
        raise Refusal("brace", "This { is never closed. Write \\{ for a brace that is text.", start)
    code = text[start + 1 : end - 1]
    if is_malformed(code):
        message = (
            f"{text[start:end][:60]!r} is not JavaScript. Copy the source's, or write \\{{ for a brace that "
            "is text."
        )
        raise Refusal("expression", message, start)
    return end, without_comments(code)


def _refusal(text: str, start: int, name: str, at: int) -> Refusal:
    if _ADDRESS.match(text, start):
        return Refusal("address", "An address cannot stand in angle brackets. Write [text](address).", start)
    if not name:
        return Refusal("bracket", "This < starts no tag. Write \\< or &lt; for one that is text.", start)
    space = _SPACE.match(text, at)
    at = min(space.end() if space else at, len(text) - 1)
    message = (
        f"The tag <{name[:60]}> cannot have {text[at]!r} here. A value needs straight quotes around it "
        "and none of that kind within it, and a < that is text is written \\<."
    )
    return Refusal("tag", message, at)
