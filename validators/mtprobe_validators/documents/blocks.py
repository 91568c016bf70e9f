"""Comparing two trees block by block."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from mtprobe_validators.documents import elements, rules
from mtprobe_validators.documents.align import Aligner
from mtprobe_validators.documents.attributes import compare_attributes
from mtprobe_validators.documents.code import compare_code
from mtprobe_validators.documents.elements import describe
from mtprobe_validators.documents.inlines import compare_runs, is_page_furniture
from mtprobe_validators.documents.markdown_tree import PADDING
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.tree import RUN, Node
from mtprobe_validators.findings import Finding

_FAMILIES = (elements.HEADINGS, elements.CELLS, frozenset({"ul", "ol"}))


@dataclass(slots=True)
class _Gap:
    """Blocks without a counterpart, between two that have one. `at` is the place in the translation."""

    lost: list[Node]
    added: list[Node]
    at: int


class BlockComparison:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._aligner = Aligner(report.source.root, report.hypothesis.root)
        self._gaps: list[_Gap] = []
        # Gaps with no text between them are one defect, even at different depths: a list lost its nesting.
        self._gap_is_open = False
        self._table_is_reported = False

    def run(self) -> None:
        self._compare(self._report.source.root, self._report.hypothesis.root)
        self._report_moves()
        for gap in self._gaps:
            if gap.lost or gap.added:
                self._report.add(self._gap_finding(gap), gap.at)

    def _compare(self, source: Node, target: Node) -> None:
        self._report.counterparts[source] = target
        if source.tag == RUN:
            self._gap_is_open = False
            for source_embedded, embedded in compare_runs(source, target, self._report):
                self._compare_children(source_embedded, embedded)
        elif source.tag in elements.VERBATIM_BLOCKS:
            self._gap_is_open = False
            compare_code(source, target, self._report)
        elif source.tag != "tr" or self._has_same_cells(source, target):
            if source.tag == "table":
                self._table_is_reported = False
            compare_attributes(source, target, self._report)
            self._compare_children(source, target)

    def _compare_children(self, source: Node, target: Node) -> None:
        sources, targets = source.children, target.children
        if source.tag == "tr":
            pairs = [(index, index) for index in range(min(len(sources), len(targets)))]
        else:
            pairs = self._aligner.align(sources, targets)
        row = column = 0
        for index, (i, j) in enumerate([*pairs, (len(sources), len(targets))]):
            if i > row or j > column:
                at = targets[column].start if column < len(targets) else self._end_of(target)
                self._note_gap(_Gap(sources[row:i], targets[column:j], at))
            if index < len(pairs):
                next_i, next_j = pairs[index + 1] if index + 1 < len(pairs) else (len(sources), len(targets))
                lost = [*sources[row:i][-1:], *sources[i + 1 : next_i][:1]]
                added = [*targets[column:j][-1:], *targets[j + 1 : next_j][:1]]
                if not (
                    self._absorbs(targets[j], sources[i], lost)
                    or self._absorbs(sources[i], targets[j], added)
                ):
                    self._compare(sources[i], targets[j])
            row, column = i + 1, j + 1

    def _absorbs(self, whole: Node, part: Node, neighbours: Sequence[Node]) -> bool:
        """Whether a block is two on the other side, so that their differences are the gap's."""
        if not neighbours:
            return False
        profiles = self._aligner.profiles
        surplus = profiles[whole].marks - profiles[part].marks
        return any(surplus & profiles[neighbour].marks for neighbour in neighbours)

    def _end_of(self, node: Node) -> int:
        while node.children and node.tag != RUN:
            node = node.children[-1]
        return max(self._report.hypothesis.end_of(node) - 1, node.start)

    def _note_gap(self, gap: _Gap) -> None:
        gap.added = [node for node in gap.added if not is_page_furniture(node)]
        gap.lost = [node for node in gap.lost if "charset" not in node.attributes or gap.added]
        if len(gap.lost) == len(gap.added) and all(map(_are_akin, gap.lost, gap.added)):
            for source, target in zip(gap.lost, gap.added, strict=True):
                self._report.add(self._gap_finding(_Gap([source], [target], target.start)), target.start)
                self._report.counterparts[source] = target
                self._compare_children(source, target)
        elif self._gap_is_open:
            self._gaps[-1].lost += gap.lost
            self._gaps[-1].added += gap.added
        else:
            self._gaps.append(gap)
            self._gap_is_open = True

    def _has_same_cells(self, source: Node, target: Node) -> bool:
        """A lost column is one defect, so a table is reported once."""
        expected, found = [cell.tag for cell in source.children], [cell.tag for cell in target.children]
        pairs = zip(source.children, target.children, strict=False)
        short = any(PADDING in cell.attributes and original.children for original, cell in pairs)
        if expected == found and not short:
            return True
        if not self._table_is_reported:
            self._table_is_reported = True
            count = sum(PADDING not in cell.attributes for cell in target.children)
            problem = (
                "Header cells and data cells changed places in this table row."
                if count == len(expected)
                else f"This table row has {count} of the source's {len(expected)} cells."
                if count < len(expected)
                else f"This table row has {count} cells; the source's has {len(expected)}."
            )
            span = self._report.hypothesis.opening(target)
            if "｜" in self._report.hypothesis.text[span.start : span.end]:
                problem += " The full-width bar ｜ (U+FF5C) does not part cells: use |."
            self._report.add(rules.TABLE_SHAPE.finding(problem, span), target.start)
        return False

    def _report_moves(self) -> None:
        """A block lost here, and one like it added there."""
        profiles = self._aligner.profiles
        arrivals: dict[object, deque[tuple[_Gap, Node]]] = defaultdict(deque)
        for gap in self._gaps:
            for node in gap.added:
                arrivals[node.tag, profiles[node].marks].append((gap, node))
        settled: set[Node] = set()
        for gap in self._gaps:
            keys = [(node.tag, profiles[node].marks) for node in gap.lost]
            if not keys or not all(arrivals[key] and arrivals[key][0][0] is not gap for key in keys):
                continue
            moved = {arrivals[key].popleft()[1] for key in keys if arrivals[key]}
            first = min(moved, key=lambda node: node.start)
            message = f"The {_named(gap.lost)} stands at another place than in the source. Keep the order."
            self._report.add(
                rules.BLOCK_MOVED.finding(message, self._report.hypothesis.opening(first)), first.start
            )
            gap.lost = []
            settled |= moved
        for gap in self._gaps:
            gap.added = [node for node in gap.added if node not in settled]

    def _gap_finding(self, gap: _Gap) -> Finding:
        source, hypothesis = self._report.source, self._report.hypothesis
        if not gap.added:
            only_text = all(node.tag == RUN and node.text.strip("\ufffc ") for node in gap.lost)
            rule = rules.TEXT_LOST if only_text else rules.BLOCK_MISSING
            message = f"The {_named(gap.lost)} is missing (source line {source.line_at(gap.lost[0].start)})."
            return rule.finding(message, source.opening(gap.lost[0]))
        span = hypothesis.opening(gap.added[0])
        if not gap.lost:
            return rules.BLOCK_ADDED.finding(
                f"The {_named(gap.added)} is not in the source. Remove it.", span
            )
        expected, found = _kind(gap.lost[0]), _kind(gap.added[0])
        change = "changed its nesting" if expected == found else f"became a {found}"
        message = f"The {_named(gap.lost)} {change}.{self._cause(gap)}"
        return rules.BLOCK_CHANGED.finding(message, span, expected=expected, found=found)

    def _cause(self, gap: _Gap) -> str:
        if not self._report.hypothesis.is_markdown or gap.added[0].tag != "p":
            return ""
        if gap.lost[0].tag == "table":
            return " Its header and its row of dashes need the same number of cells, parted by |."
        if gap.lost[0].tag in elements.HEADINGS | {"ul", "ol", "blockquote"}:
            return " Its marker must be the source's ASCII one, with a space after it."
        return ""


def _are_akin(source: Node, target: Node) -> bool:
    return any(source.tag in family and target.tag in family for family in _FAMILIES)


def _kind(node: Node) -> str:
    """A run without words is known by its first element."""
    is_bare = node.tag == RUN and node.children and not node.text.strip("\ufffc ")
    return describe(node.children[0].tag if is_bare else node.tag)


def _named(nodes: Sequence[Node]) -> str:
    excerpt = nodes[0].excerpt()
    name = f"{_kind(nodes[0])} {excerpt!r}" if excerpt else _kind(nodes[0])
    more = len(nodes) - 1
    return f"{name}, with the {more} block{'s' * (more > 1)} after it," if more else name
