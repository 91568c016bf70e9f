"""Which block translates which, so that one lost paragraph does not shift all that follow."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mtprobe_validators.documents.tree import RUN, Node

Pair = tuple[int, int]

_PLACEHOLDER = re.compile(r"\{\{?\s*[\w.]+|%\(\w+\)")
_SHARED_WORD = re.compile(r"\d+|[A-Za-z]{4,}|[?!:]$")
_SLACK = 8
_MOST_COMPARISONS = 200_000


@dataclass(frozen=True, slots=True)
class Profile:
    """What survives translation. `marks` must (addresses, code, ids); `hints` often do (numbers, names)."""

    tag: str
    marks: frozenset[str]
    hints: frozenset[str]
    length: int


class Aligner:
    def __init__(self, source: Node, hypothesis: Node) -> None:
        self.profiles: dict[Node, Profile] = {}
        for root in (source, hypothesis):
            for node in reversed(list(root.walk())):
                self.profiles[node] = self._profile(node)
        self._expansion = (self.profiles[hypothesis].length + 1) / (self.profiles[source].length + 1)
        self._shared_hints = self.profiles[source].hints & self.profiles[hypothesis].hints

    def _profile(self, node: Node) -> Profile:
        inner = [self.profiles[child] for child in node.children]
        marks = {node.attributes.get(name, "") for name in ("id", "name", "property", "href", "src")}
        marks = {mark for mark in (*marks, (node.verbatim or "").strip()) if mark and mark[0] != "#"}
        if node.tag == "option":
            marks.add(node.attributes.get("value", ""))
        text = node.text if node.tag == RUN else ""
        hints = {*_SHARED_WORD.findall(text), f"<{node.tag} {node.attributes.get('class', '')}>"}
        return Profile(
            node.tag,
            frozenset(marks.union(_PLACEHOLDER.findall(text), *(profile.marks for profile in inner))),
            frozenset(hints.union(*(profile.hints for profile in inner))),
            # A list item is known by its own text, whatever becomes of the lists under it.
            len(text) + sum(p.length for p in inner if node.tag != "li" or p.tag not in ("ul", "ol")),
        )

    def align(self, sources: Sequence[Node], targets: Sequence[Node]) -> list[Pair]:
        """The indexes of blocks that belong together, in order. Only blocks of one kind are paired."""
        left, right = ([self.profiles[node] for node in nodes] for nodes in (sources, targets))
        if [(p.tag, p.marks) for p in left] == [(p.tag, p.marks) for p in right]:
            return [(index, index) for index in range(len(left))]
        pairs: list[Pair] = []
        row = column = 0
        landmarks = _landmarks(left, right) if _comparisons(left, right) > _MOST_COMPARISONS // 20 else []
        for next_row, next_column in (*landmarks, (len(left), len(right))):
            between = self._best_pairs(left[row:next_row], right[column:next_column])
            pairs += [*((row + i, column + j) for i, j in between), (next_row, next_column)]
            row, column = next_row + 1, next_column + 1
        return pairs[:-1]

    def _best_pairs(self, left: Sequence[Profile], right: Sequence[Profile]) -> list[Pair]:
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

    def _likeness(self, source: Profile, target: Profile) -> float:
        """Hints and length can choose between pairings, but only marks can outweigh a whole pair."""
        expected = source.length * self._expansion + 5
        length = min(expected, target.length + 5) / max(expected, target.length + 5)
        hints = _overlap(source.hints & self._shared_hints, target.hints & self._shared_hints)
        marks = 6 * _overlap(source.marks, target.marks) - 1 if source.marks or target.marks else 0
        return 2 + length + hints + marks


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0


def _comparisons(left: Sequence[Profile], right: Sequence[Profile]) -> int:
    return min(len(left), len(right)) * (abs(len(left) - len(right)) + 2 * _SLACK)


def _landmarks(left: Sequence[Profile], right: Sequence[Profile]) -> list[Pair]:
    """The longest ordered chain of blocks whose marks occur once on each side."""
    counts = Counter((profile.tag, profile.marks) for profile in (*left, *right))
    columns = {(p.tag, p.marks): j for j, p in enumerate(right) if p.marks and counts[p.tag, p.marks] == 2}
    ends: list[Pair] = []
    previous: dict[Pair, Pair | None] = {}
    for i, profile in enumerate(left):
        if (j := columns.get((profile.tag, profile.marks))) is not None:
            place = bisect_left(ends, j, key=lambda pair: pair[1])
            previous[i, j] = ends[place - 1] if place else None
            ends[place : place + 1] = [(i, j)]
    chain, link = [], ends[-1] if ends else None
    while link:
        chain.append(link)
        link = previous[link]
    return chain[::-1]


def _in_order(left: Sequence[Profile], right: Sequence[Profile]) -> Iterator[Pair]:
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
