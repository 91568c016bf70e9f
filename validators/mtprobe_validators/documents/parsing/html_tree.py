"""HTML to a tree, by the HTML5 algorithm."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING

from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.tags import POSITION, TagMarker
from mtprobe_validators.documents.parsing.tree import RUN, Document, Node, TooDeep
from mtprobe_validators.findings import Side
from mtprobe_validators.limits import NESTING
from mtprobe_validators.text import MASK

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

# Marks a link that Markdown made of a bare address.
AUTOLINK = "data-mtprobe-autolink"

_TABLE_PART = re.compile(r"\s*<(?:t[rdh]|tbody|thead|tfoot)[\s>]", re.IGNORECASE)
_SPACES = " \t\n\r\f"
_SPACE = re.compile(f"[{_SPACES}]+")
_NEVER_TRANSLATED = elements.CODE | {"math"}


def parse_html(text: str, side: Side) -> Document:
    marker = TagMarker(text)
    marked = marker.mark(text, 0, len(text)).removeprefix("\ufeff")
    # Outside a table the parser would drop the tags of a fragment that is rows or cells.
    root, starts = build_tree(f"<table>{marked}" if _TABLE_PART.match(marked) else marked, len(text))
    return Document(text, side, root, starts, marker.unclosed)


def build_tree(
    marked: str, length: int, runs: Mapping[int, Node] = MappingProxyType({})
) -> tuple[Node, list[int]]:
    """The tree of markup whose tags hold offsets into a text of `length`, and where its blocks start.

    `runs` are the contents of paragraphs that the markup leaves empty, by their offsets.
    """
    from selectolax.lexbor import LexborHTMLParser

    # Both sides get a doctype, so that neither is parsed in quirks mode.
    page = LexborHTMLParser(b"<!doctype html>" + marked.encode(errors="replace"))
    builder = _Builder(length, runs)
    root = builder.block(builder.read(page.root, 0, protected=False)) if page.root else Node("html", 0)
    return root, sorted(builder.block_starts)


@dataclass(slots=True)
class _Element:
    node: Node
    is_block: bool
    content: list["_Element | str"]

    def all_text(self) -> str:
        parts, pending = [], list(reversed(self.content))
        while pending:
            item = pending.pop()
            if isinstance(item, str):
                parts.append(item)
            else:
                pending += ["\n"] if item.node.tag == "br" else reversed(item.content)
        return unicodedata.normalize("NFC", "".join(parts))


class _Builder:
    def __init__(self, length: int, runs: Mapping[int, Node]) -> None:
        self._length, self._runs = length, runs
        self.block_starts: set[int] = set()
        self._position = 0

    def read(self, element: "LexborNode", depth: int, *, protected: bool) -> _Element:
        """An element that holds a block is a block, whatever its tag."""
        if depth > NESTING.most + 2:
            raise TooDeep
        tag = (element.tag or "").removesuffix("-")
        written = element.attributes
        position = written.pop(POSITION, None) or ""
        if position.isdecimal() and len(position) < 10 and (at := int(position)) <= self._length:
            self._position = at
        node = Node(
            tag, self._position, {name: value or "" for name, value in written.items()} if written else {}, []
        )
        if written or protected or tag in _NEVER_TRANSLATED:
            node.protected = protected = _is_protected(tag, node.attributes, protected)
        is_block = tag in elements.BLOCKS
        content: list[_Element | str] = []
        child = element.first_child
        while child is not None:
            if child.is_text_node:
                content.append(child.text_content or "")
            elif child.is_element_node:
                content.append(inner := self.read(child, depth + 1, protected=protected))
                is_block = is_block or (inner.is_block and tag not in elements.EMBEDDED)
            child = child.next
        return _Element(node, is_block, content)

    def block(self, element: _Element) -> Node:
        node = element.node
        if element.is_block:
            self.block_starts.add(node.start)
        if node.tag in elements.VERBATIM_BLOCKS:
            node.verbatim = element.all_text()
            code = next((item for item in element.content if isinstance(item, _Element)), None)
            node.attributes = (
                code.node.attributes if code and code.node.tag == "code" else {}
            ) | node.attributes
            return node
        if not element.content:
            node.children += [self._runs[node.start]] if node.tag == "p" and node.start in self._runs else ()
            return node
        run, is_first = None, True
        for item in element.content:
            if isinstance(item, str):
                if not run and not item.strip(_SPACES):
                    continue
            elif item.is_block:
                node.children += run.finish() if run else ()
                node.children.append(self.block(item))
                run, is_first = None, False
                continue
            if not run:
                run = _Run(Node(RUN, node.start if is_first else _last_start(node), {}, []), [], [])
                run.node.protected = node.protected
            if isinstance(item, str):
                run.add_text(item, run.node if node.protected else None)
            else:
                self._add(item, run, run.node if node.protected else None)
        node.children += run.finish() if run else ()
        return node

    def _add(self, item: _Element, run: "_Run", keeper: Node | None) -> None:
        """Add to a run. `keeper` is the node that holds the text verbatim, if it is not to be translated."""
        node = item.node
        if node.tag in ("rt", "rp"):
            return
        run.open(node)
        if node.tag in elements.EMBEDDED:
            self.block(item)
            run.mask(node)
            return
        if not node.protected:
            keeper = None
        elif keeper is None:
            keeper = node
            run.mask(node)
        first_part, first_child = len(run.parts), len(run.node.children)
        for inner in item.content:
            if isinstance(inner, str):
                run.add_text(inner, keeper)
                node.filled |= bool(inner.strip())
            else:
                self._add(inner, run, keeper)
                node.filled |= inner.node.filled or len(run.node.children) > first_child
        if len(run.parts) > first_part:
            node.text = collapsed("".join(run.parts[first_part:]))
        run.after_element = node.tag not in elements.TYPOGRAPHIC


@dataclass(slots=True)
class _Run:
    node: Node
    parts: list[str]
    masked: list[Node]
    after_element: bool = False

    def mask(self, node: Node) -> None:
        self.parts.append(MASK)
        self.masked.append(node)

    def add_text(self, text: str, keeper: Node | None) -> None:
        self.after_element = False
        if keeper is None:
            self.parts.append(text)
        else:
            keeper.verbatim = (keeper.verbatim or "") + text

    def open(self, node: Node) -> None:
        """Elements side by side, as in a menu, are not one word, and a superscript is no part of a number."""
        if node.tag not in elements.TYPOGRAPHIC:
            self.node.children.append(node)
        if node.tag in ("sup", "sub", "img", "input"):
            self.mask(node)
        elif node.tag == "br" or (self.after_element and node.tag not in elements.TYPOGRAPHIC):
            self.parts.append(" ")
        self.after_element = False

    def finish(self) -> list[Node]:
        run = self.node
        run.text, run.masked = collapsed("".join(self.parts)), tuple(self.masked)
        for node in (run, *run.masked):
            if node.verbatim is not None:
                node.verbatim = unicodedata.normalize("NFC", collapsed(node.verbatim)) or None
        return [run] if run.text.strip() or run.verbatim or run.children else []


def _is_protected(tag: str, attributes: dict[str, str], inherited: bool) -> bool:
    # On a whole page the mark only keeps browsers from offering to translate it.
    if tag in ("html", "body"):
        return False
    if not attributes:
        return inherited or tag in _NEVER_TRANSLATED
    translate = attributes.get("translate", "?").lower()
    if translate in ("yes", ""):
        return False
    marked = translate == "no" or "notranslate" in attributes.get("class", "").split()
    return inherited or marked or tag in _NEVER_TRANSLATED or AUTOLINK in attributes


def collapsed(text: str) -> str:
    return (text if text.isprintable() and "  " not in text else _SPACE.sub(" ", text)).strip(" ")


def _last_start(node: Node) -> int:
    while node.children:
        node = node.children[-1]
    return node.start
