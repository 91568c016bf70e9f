"""Sentences as a forest of token trees, in which whatever they share is there once."""

from collections.abc import Iterable
from typing import NamedTuple

from mtprobe.models.framing import Tokens


class Row(NamedTuple):
    """One sentence to score: `target`, given what the encoder reads and what the decoder has been fed."""

    source: Tokens
    lead: Tokens
    target: Tokens

    @property
    def inputs(self) -> Tokens:
        """What the decoder reads: the last token is only predicted."""
        return (self.lead + self.target)[:-1]

    @property
    def length(self) -> int:
        return max(len(self.source), len(self.lead) + len(self.target) - 1)


def shared_length(first: Row | None, second: Row) -> int:
    """How many of the decoder's positions two rows have in common."""
    if first is None or first.source != second.source:
        return 0
    pairs = enumerate(zip(first.inputs, second.inputs, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(first.inputs), len(second.inputs)))


class Forest:
    """The decoder's nodes in depth-first order, so that a node's descendants follow it without a gap.

    Each row shares what it can with the row before it, so sorted rows share the most.
    """

    def __init__(self, rows: Iterable[Row]) -> None:
        self.sources: list[Tokens] = []
        # For each node.
        self.tokens: list[int] = []
        self.depths: list[int] = []
        self.parents: list[int] = []
        self.source_of: list[int] = []
        # For each row, the nodes that predict its target's tokens.
        self.predictors: list[list[int]] = []
        path: list[int] = []
        previous = None
        for row in rows:
            if previous is None or row.source != previous.source:
                self.sources.append(row.source)
            del path[shared_length(previous, row) :]
            for token in row.inputs[len(path) :]:
                self._grow(path, token)
            self.predictors.append(path[len(row.lead) - 1 :])
            previous = row

    def fill(self, multiple: int) -> None:
        """Add lone nodes, which nothing reads, until the count is a multiple."""
        for _ in range(-len(self.tokens) % multiple):
            self._grow([], self.tokens[0])

    def ancestors(self, node: int) -> list[int]:
        found = []
        while (node := self.parents[node]) >= 0:
            found.append(node)
        return found

    def subtree_ends(self) -> list[int]:
        """For each node, the first one after its descendants."""
        ends = list(range(1, len(self.tokens) + 1))
        for node in reversed(range(len(ends))):
            if (parent := self.parents[node]) >= 0:
                ends[parent] = max(ends[parent], ends[node])
        return ends

    def _grow(self, path: list[int], token: int) -> None:
        self.parents.append(path[-1] if path else -1)
        self.depths.append(len(path))
        self.source_of.append(len(self.sources) - 1)
        path.append(len(self.tokens))
        self.tokens.append(token)
