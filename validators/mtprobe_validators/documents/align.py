"""Which block translates which, so that one lost paragraph does not shift all that follow."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from mtprobe_validators.documents.parsing.directive_lines import SYNTAX, TITLE
from mtprobe_validators.documents.parsing.tree import RUN, Node, Profile

Pair = tuple[int, int]

_PLACEHOLDER = re.compile(r"\{\{?\s*[\w.]+|%\(\w+\)")
_SHARED_WORD = re.compile(r"\d+|[A-Za-z]{4,}|[?!:]$")
_VERSION = re.compile(r"\d++\.\d++")
# What is left of a broken directive translates no paragraph.
_MARKER_STARTS = tuple("!?=！？＝／：")
_SLACK = 8
_MOST_COMPARISONS = 200_000
_MARKED_BY = ("id", "name", "property", "href", "src", SYNTAX)
_NO_MARKS: frozenset[str] = frozenset()


def marks(node: Node) -> frozenset[str]:
    """What must survive translation: addresses, code, ids and placeholders."""
    if node.marks is None:
        own: list[str] = []
        for child in node.children:
            if child.children or child.attributes or child.verbatim or child.tag == RUN:
                own += marks(child)
        for name, value in node.attributes.items():
            own += _VERSION.findall(value) if name == TITLE else ()
            if value and value[0] != "#" and (name in _MARKED_BY or (name, node.tag) == ("value", "option")):
                own.append(value)
        if node.verbatim and (code := node.verbatim.strip()) and code[0] != "#":
            own.append(code)
        if node.tag == RUN and ("{" in node.text or "%" in node.text):
            own += _PLACEHOLDER.findall(node.text)
        if node.tag == RUN and node.text.startswith(_MARKER_STARTS):
            own.append(node.text[0])
        node.marks = frozenset(own) if own else _NO_MARKS
    return node.marks


def profile(node: Node) -> Profile:
    if node.profile is None:
        text = node.text if node.tag == RUN else node.attributes.get(TITLE, "")
        hints, length = (
            [*_SHARED_WORD.findall(text), f"<{node.tag} {node.attributes.get('class', '')}>"],
            len(text),
        )
        for child in node.children:
            inner = profile(child)
            hints += inner.hints
            # A list item is known by its own text, whatever becomes of the lists under it.
            length += inner.length if node.tag != "li" or child.tag not in ("ul", "ol") else 0
        node.profile = Profile(frozenset(hints), length)
    return node.profile


class Aligner:
    def __init__(self, source: Node, hypothesis: Node) -> None:
        self._source, self._hypothesis = source, hypothesis

    @cached_property
    def expansion(self) -> float:
        return (profile(self._hypothesis).length + 1) / (profile(self._source).length + 1)

    @cached_property
    def _shared_hints(self) -> frozenset[str]:
        return profile(self._source).hints & profile(self._hypothesis).hints

    def align(self, left: Sequence[Node], right: Sequence[Node]) -> list[Pair]:
        """The indexes of blocks that belong together, in order. Only blocks of one kind are paired."""
        if _are_parallel(left, right):
            return [(index, index) for index in range(len(left))]
        pairs: list[Pair] = []
        row = column = 0
        landmarks = _landmarks(left, right) if _comparisons(left, right) > _MOST_COMPARISONS // 20 else []
        for next_row, next_column in (*landmarks, (len(left), len(right))):
            between = self._best_pairs(left[row:next_row], right[column:next_column])
            pairs += [*((row + i, column + j) for i, j in between), (next_row, next_column)]
            row, column = next_row + 1, next_column + 1
        return pairs[:-1]

    def _best_pairs(self, left: Sequence[Node], right: Sequence[Node]) -> list[Pair]:
        """The pairing with the most likeness, sought in a band around the diagonal."""
        if _comparisons(left, right) > _MOST_COMPARISONS:
            return list(_in_order(left, right))
        behind, ahead = _SLACK + max(len(left) - len(right), 0), _SLACK + max(len(right) - len(left), 0)
        best: dict[Pair, float] = {}
        paired: set[Pair] = set()
        for i in reversed(range(len(left))):
            for j in reversed(range(max(i - behind, 0), min(i + ahead + 1, len(right)))):
                best[i, j] = max(best.get((i + 1, j), 0), best.get((i, j + 1), 0))
                if left[i].tag == right[j].tag:
                    together = self._likeness(left[i], right[j]) + best.get((i + 1, j + 1), 0)
                    if together >= best[i, j]:
                        best[i, j] = together
                        paired.add((i, j))
        pairs, i, j = [], 0, 0
        while (i, j) in best:
            if (i, j) in paired:
                pairs.append((i, j))
                i, j = i + 1, j + 1
            elif best.get((i + 1, j), 0) >= best.get((i, j + 1), 0):
                i += 1
            else:
                j += 1
        return pairs

    def _likeness(self, source: Node, target: Node) -> float:
        """Hints and length can choose between pairings, but only marks can outweigh a whole pair."""
        old, new = profile(source), profile(target)
        expected = old.length * self.expansion + 5
        length = min(expected, new.length + 5) / max(expected, new.length + 5)
        hints = _overlap(old.hints & self._shared_hints, new.hints & self._shared_hints)
        kept = 6 * _overlap(marks(source), marks(target)) - 1 if marks(source) or marks(target) else 0
        return 2 + length + hints + kept


def _are_parallel(left: Sequence[Node], right: Sequence[Node]) -> bool:
    """The same kinds of block, and nothing that one has lost turns up in another."""
    if [node.tag for node in left] != [node.tag for node in right]:
        return False
    if len(left) < 2:
        return True
    pairs = [(old, new) for old, new in zip(map(marks, left), map(marks, right), strict=True) if old != new]
    lost = {mark for old, new in pairs for mark in old - new}
    return all(lost.isdisjoint(new - old) for old, new in pairs)


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0


def _comparisons(left: Sequence[Node], right: Sequence[Node]) -> int:
    return min(len(left), len(right)) * (abs(len(left) - len(right)) + 2 * _SLACK)


def _landmarks(left: Sequence[Node], right: Sequence[Node]) -> list[Pair]:
    """The longest ordered chain of blocks whose marks occur once on each side."""
    counts = Counter((node.tag, marks(node)) for node in (*left, *right))
    columns = {(n.tag, marks(n)): j for j, n in enumerate(right) if marks(n) and counts[n.tag, marks(n)] == 2}
    ends: list[Pair] = []
    previous: dict[Pair, Pair | None] = {}
    for i, node in enumerate(left):
        if (j := columns.get((node.tag, marks(node)))) is not None:
            place = bisect_left(ends, j, key=lambda pair: pair[1])
            previous[i, j] = ends[place - 1] if place else None
            ends[place : place + 1] = [(i, j)]
    chain, link = [], ends[-1] if ends else None
    while link:
        chain.append(link)
        link = previous[link]
    return chain[::-1]


def _in_order(left: Sequence[Node], right: Sequence[Node]) -> Iterator[Pair]:
    """For lists too long to search: pair blocks of one kind, or else skip in the longer list."""
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i].tag == right[j].tag:
            yield i, j
            i, j = i + 1, j + 1
        elif len(left) - i > len(right) - j:
            i += 1
        else:
            j += 1
