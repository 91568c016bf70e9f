"""Findings about a pair of documents, each placed in the translation."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.documents.parsing.tree import Document, Node
from mtprobe_validators.findings import Finding, Span


class Segment(NamedTuple):
    """A text and its translation, and the nodes in which they stand."""

    source: str
    hypothesis: str
    source_node: Node
    node: Node
    # Its markup is already reported as broken, and what is left of that in the text is the same defect.
    has_broken_markup: bool = False


@dataclass(slots=True)
class Report:
    source: Document
    hypothesis: Document
    context: Context
    placed: list[tuple[int, Finding]] = field(default_factory=list)
    segments: list[Segment] = field(default_factory=list)
    # For each block of the source, the block that translates it.
    counterparts: dict[Node, Node] = field(default_factory=dict)
    # Runs of the source whose words went into a neighbour, or into two blocks.
    reflowed: set[Node] = field(default_factory=set)
    # The links within the page, block by block: the source's and the translation's.
    page_links: list[tuple[list[Node], list[Node]]] = field(default_factory=list)

    def add(self, finding: Finding, at: int) -> None:
        """`line` is always the translation's: where the defect is, or where what is lost belongs."""
        if finding.span and finding.span.side == "hypothesis":
            at = finding.span.start
        self.placed.append((at, finding.model_copy(update={"line": self.hypothesis.line_at(at)})))

    def locate(self, value: str, node: Node) -> tuple[Span, bool]:
        """The span of a value in the translation, and whether it is exact enough for a fix."""
        for before, after in ('""', "''", "()", "``", "><", ("(", " "), ("#", "}"), ("", "")):
            if value and (span := self.hypothesis.find(f"{before}{value}{after}", node)):
                return self.hypothesis.span(span.start + len(before), span.end - len(after)), bool(before)
        return self.hypothesis.opening(node), False
