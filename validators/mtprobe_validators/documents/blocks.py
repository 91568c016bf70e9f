"""Comparing two trees block by block."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.align import Aligner, marks, profile
from mtprobe_validators.documents.attributes import compare_attributes
from mtprobe_validators.documents.code import compare_code
from mtprobe_validators.documents.directives import compare_directives
from mtprobe_validators.documents.gaps import Gap, explain, is_reflowed, report_gaps
from mtprobe_validators.documents.inlines import compare_runs, is_page_furniture
from mtprobe_validators.documents.notices import without_notices
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.directive_lines import DIRECTIVE
from mtprobe_validators.documents.parsing.markdown_html import PADDING
from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.documents.report import Report
from mtprobe_validators.project.notices import PAGE_END, PAGE_START

_FAMILIES = (elements.HEADINGS, elements.CELLS, elements.LISTS)


class _Item(NamedTuple):
    whole: Node
    depth: int

    @property
    def node(self) -> Node:
        """The list item without the lists under it."""
        own = [child for child in self.whole.children if child.tag not in elements.LISTS]
        return replace(self.whole, children=own, marks=None, profile=None)


class BlockComparison:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._aligner = Aligner(report.source.root, report.hypothesis.root)
        self._gaps: list[Gap] = []
        # Gaps with no text between them are one defect, even at different depths: a list lost its nesting.
        self._gap_is_open = False
        self._table_is_reported = False

    def run(self) -> None:
        self._compare(self._report.source.root, self._report.hypothesis.root)
        if self._gaps:
            report_gaps(self._gaps, self._aligner.expansion, self._report)

    def _compare(self, source: Node, target: Node) -> None:
        self._report.counterparts[source] = target
        if source.tag == RUN or not (source.children or target.children):
            self._gap_is_open = False
        if source.tag == RUN:
            for source_embedded, embedded in compare_runs(source, target, self._report):
                self._compare_children(source_embedded, embedded)
        elif source.tag == DIRECTIVE:
            compare_directives(source, target, self._report)
        elif source.tag in elements.VERBATIM_BLOCKS:
            compare_code(source, target, self._report)
        elif source.tag in elements.LISTS and (items := _renested_items(source, target)):
            self._compare_renested(items)
        elif source.tag != "tr" or self._has_same_cells(source, target):
            if source.tag == "table":
                self._table_is_reported = False
            compare_attributes(source, target, self._report)
            self._compare_children(source, target)

    def _compare_renested(self, items: list[tuple[_Item, _Item]]) -> None:
        """However many items changed their depth, the list is reported once."""
        original, moved = next(pair for pair in items if pair[0].depth != pair[1].depth)
        message = (
            f"The list item {moved.node.excerpt()!r} changed its nesting, "
            f"from level {original.depth} to level {moved.depth}."
        )
        span = self._report.hypothesis.opening(moved.node)
        self._report.add(rules.BLOCK_CHANGED.finding(message, span, impact="cosmetic"), span.start)
        for source, target in items:
            self._compare_children(source.node, target.node)

    def _compare_children(self, source: Node, target: Node) -> None:
        sources, targets = source.children, target.children
        if len(sources) == len(targets) == 1 and sources[0].tag == targets[0].tag:
            self._compare(sources[0], targets[0])
            return
        targets = _without_direction_wrappers(source, target)
        if source.tag == "body":
            targets = without_notices(sources, targets, self._report)
        if source.tag == "tr":
            pairs = [(index, index) for index in range(min(len(sources), len(targets)))]
        else:
            pairs = self._aligner.align(sources, targets)
        if len(pairs) == len(sources) == len(targets):
            for pair in zip(sources, targets, strict=True):
                self._compare(*pair)
            return
        gaps = self._gaps_around(pairs, sources, targets, target)
        for (i, j), before, after in zip(pairs, gaps, gaps[1:], strict=False):
            is_absorbed = (before or after) and self._absorbs(sources[i], targets[j], before, after)
            if before:
                self._note_gap(before)
            if is_absorbed:
                self._report.reflowed.update(sources[i].walk())
            else:
                self._compare(sources[i], targets[j])
        if gaps[-1]:
            self._note_gap(gaps[-1])

    def _gaps_around(
        self, pairs: list[tuple[int, int]], sources: list[Node], targets: list[Node], parent: Node
    ) -> list[Gap | None]:
        """What has no counterpart before each pair, and after the last."""
        gaps: list[Gap | None] = []
        row = column = 0
        for i, j in [*pairs, (len(sources), len(targets))]:
            gaps.append(None)
            if i > row or j > column:
                at = targets[column].start if column < len(targets) else self._end_of(parent)
                is_top = row == 0 or (row == 1 and sources[0].tag == "h1")
                edge = PAGE_END if i == len(sources) else PAGE_START if is_top else None
                gaps[-1] = Gap(sources[row:i], targets[column:j], at, edge if parent.tag == "body" else None)
            row, column = i + 1, j + 1
        return gaps

    def _absorbs(self, source: Node, target: Node, before: Gap | None, after: Gap | None) -> bool:
        """Whether a block is two on the other side, so that their differences are the gap's."""
        for gap in filter(None, (before, after)):
            if not gap.is_reflowed and is_reflowed(source, target, gap, self._aligner.expansion):
                gap.is_reflowed = True
                self._report.reflowed.update(node for block in gap.lost for node in block.walk())
                return True
        lost = [*(before.lost[-1:] if before else ()), *(after.lost[:1] if after else ())]
        added = [*(before.added[-1:] if before else ()), *(after.added[:1] if after else ())]
        return _holds_part_of(target, source, lost) or _holds_part_of(source, target, added)

    def _end_of(self, node: Node) -> int:
        while node.children and node.tag != RUN:
            node = node.children[-1]
        return max(self._report.hypothesis.end_of(node) - 1, node.start)

    def _note_gap(self, gap: Gap) -> None:
        gap.added = [node for node in gap.added if not (is_page_furniture(node) or node.is_blank)]
        gap.lost = [node for node in gap.lost if not node.is_blank]
        gap.lost = [node for node in gap.lost if "charset" not in node.attributes or gap.added]
        if len(gap.lost) == len(gap.added) and all(map(_are_akin, gap.lost, gap.added)):
            for source, target in zip(gap.lost, gap.added, strict=True):
                self._report.add(explain(Gap([source], [target], target.start), self._report), target.start)
                self._report.counterparts[source] = target
                self._compare_children(source, target)
        elif self._gap_is_open:
            self._gaps[-1].absorb(gap)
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


def _holds_part_of(whole: Node, part: Node, neighbours: Sequence[Node]) -> bool:
    if not neighbours or any(child.tag not in (RUN, "p") for child in whole.children):
        return False
    own = profile(whole).hints - profile(part).hints
    surplus = (marks(whole) - marks(part)).union(hint for hint in own if not hint.isalpha())
    return any(surplus & (marks(node) | profile(node).hints) for node in neighbours)


def _without_direction_wrappers(source: Node, target: Node) -> list[Node]:
    """Markdown has no other way to say that it reads from the right than to add a `<div dir="rtl">`."""
    if not any(map(_is_wrapper, target.children)):
        return target.children
    divisions = [sum(child.tag == "div" for child in node.children) for node in (source, target)]
    if divisions[0] >= divisions[1]:
        return target.children
    return [node for child in target.children for node in (child.children if _is_wrapper(child) else [child])]


def _is_wrapper(node: Node) -> bool:
    return node.tag == "div" and {"dir"} <= node.attributes.keys() <= {"dir", "lang", "align", "markdown"}


def _renested_items(source: Node, target: Node) -> list[tuple[_Item, _Item]]:
    """The items in pairs, if two lists have as many of them but at other depths."""
    expected, found = list(_items(source)), list(_items(target))
    if len(expected) != len(found) or [item.depth for item in expected] == [item.depth for item in found]:
        return []
    return list(zip(expected, found, strict=True))


def _items(parent: Node, depth: int = 1) -> Iterator[_Item]:
    for item in parent.children:
        if item.tag in elements.LISTS:
            yield from _items(item, depth + 1)
            continue
        yield _Item(item, depth)
        for child in item.children:
            if child.tag in elements.LISTS:
                yield from _items(child, depth + 1)


def _are_akin(source: Node, target: Node) -> bool:
    return any(source.tag in family and target.tag in family for family in _FAMILIES)
