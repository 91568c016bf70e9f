"""A parsed document, the same for HTML and Markdown: blocks, with runs of text at their leaves."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from mtprobe_validators.findings import Side, Span
from mtprobe_validators.text import clipped, line_starts

RUN = "#text"
_LINE_END = re.compile(r"\r\n?|\n")
_LONGEST_SPAN = 200
# How far into a block a finding is sought, so that many findings in one huge block stay cheap.
FARTHEST_SEARCH = 5000


class TooDeep(Exception):
    """The document nests beyond the limit."""


class Refusal(Exception):
    """The MDX compiler throws at `at`. A `kind` that the source has too is one that its site allows."""

    def __init__(self, kind: str, message: str, at: int) -> None:
        self.kind, self.message, self.at = kind, message, at


class Profile(NamedTuple):
    """What often survives translation: `hints` are numbers and names."""

    hints: frozenset[str]
    length: int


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
    # For a run: the element behind each mask in its text.
    masked: tuple["Node", ...] = ()
    # What alignment has worked out, kept for a source's other translations.
    marks: frozenset[str] | None = None
    profile: Profile | None = None

    @property
    def is_citation(self) -> bool:
        """A run that is all one link to another site, whose title may well stay in its language."""
        links = (node for node in self.children if node.attributes.get("href", "").startswith("http"))
        return any(len(link.text) >= 0.9 * len(self.text) for link in links)

    @property
    def is_blank(self) -> bool:
        """Nothing but the bare frame of a row, an item or a paragraph."""
        return all(
            node.tag in ("tr", "td", "p", "li") and "id" not in node.attributes for node in self.walk()
        )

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
        return clipped(words, 50)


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
    # For each paragraph, heading and cell of Markdown, by its start: where its text begins and ends.
    extents: dict[int, tuple[int, int]] = field(default_factory=dict)
    refusals: list[Refusal] = field(default_factory=list)
    # Known only of a source.
    has_formulas: bool = False
    row_numbers: frozenset[str] = frozenset()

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
