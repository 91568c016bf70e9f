"""A parsed document, the same for HTML and Markdown: blocks, with runs of text at their leaves."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from mtprobe_validators.findings import Side, Span
from mtprobe_validators.text import line_starts

RUN = "#text"
_LINE_END = re.compile(r"\r\n?|\n")
_LONGEST_SPAN = 200
# How far into a block a finding is sought, so that many findings in one huge block stay cheap.
FARTHEST_SEARCH = 5000


class TooDeep(Exception):
    """The document nests beyond the limit."""


@dataclass(eq=False, slots=True)
class Node:
    """An element, or a run: the text between two blocks, whose children are all its inline elements.

    `text` is prose, with one mask for each thing that is not. `verbatim` is text that must not change.
    `start` is an offset into the document, at or before the node.
    """

    tag: str
    start: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    verbatim: str | None = None
    # For an inline element: whether there is anything in it to see or click.
    filled: bool = False
    # Marked as not to be translated, which holds for its attributes too.
    protected: bool = False

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def excerpt(self) -> str:
        """The first words, to tell a reader which node is meant."""
        texts = (node.text.replace("\ufffc", "…").strip("… ") or node.verbatim for node in self.walk())
        words = " ".join(next(filter(None, texts), "")[:200].split())
        return words if len(words) <= 50 else f"{words[:49]}…"


@dataclass(frozen=True, slots=True)
class Unclosed:
    """Markup that was opened and never closed. `name` is a tag's, or says what else it is."""

    name: str
    start: int
    end: int


@dataclass
class Document:
    text: str
    side: Side
    root: Node
    block_starts: list[int]
    unclosed: list[Unclosed]
    is_markdown: bool = False

    @cached_property
    def _line_starts(self) -> list[int]:
        return line_starts(self.text)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def span(self, start: int, end: int) -> Span:
        return Span(side=self.side, start=start, end=end)

    def end_of(self, node: Node) -> int:
        """Where the next block begins."""
        last = max(node.start, node.children[-1].start) if node.tag == RUN and node.children else node.start
        index = bisect_right(self.block_starts, last)
        return self.block_starts[index] if index < len(self.block_starts) else len(self.text)

    def opening(self, node: Node) -> Span:
        """The start of a node, up to the end of its line."""
        text = self.text[node.start : min(self.end_of(node), node.start + _LONGEST_SPAN)]
        return self.span(node.start, node.start + len(_LINE_END.split(text, maxsplit=1)[0]))

    def find(self, snippet: str, node: Node, skip: int = 0) -> Span | None:
        """Where `snippet` is written in `node`, after `skip` earlier occurrences, if it is spelled so."""
        at, end = node.start - 1, min(self.end_of(node), node.start + FARTHEST_SEARCH)
        for _ in range(skip + 1):
            at = self.text.find(snippet, at + 1, end)
            if at < 0 or not snippet:
                return None
        return self.span(at, at + len(snippet))
