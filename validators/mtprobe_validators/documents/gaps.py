"""What blocks without a counterpart mean: lost, added, changed in kind, moved or nested otherwise."""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.align import marks, profile
from mtprobe_validators.documents.directives import LostDirectives
from mtprobe_validators.documents.notices import at_edge
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.directive_lines import SYNTAX
from mtprobe_validators.documents.parsing.elements import describe
from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.documents.prose import is_prose
from mtprobe_validators.documents.report import Report
from mtprobe_validators.findings import Finding, Impact
from mtprobe_validators.text import MASK

_SENTENCE_END = re.compile(r"[.!?:…।؟]+(?=\s|$)|[。！？：]+")
# What is left of a block whose marker no longer works.
_RAW_MARKER = re.compile(r"[#＃>＞|｜*＊+\-－`~]|\d+[.．)]\S|.*[|｜].*[|｜]|\[!")


@dataclass(eq=False, slots=True)
class Gap:
    """Blocks without a counterpart, between two that have one. `at` is the place in the translation."""

    lost: list[Node]
    added: list[Node]
    at: int
    # Set where they stand at one end of the page.
    edge: str | None = None
    # Whether their words are those of a neighbour, which was joined or split.
    is_reflowed: bool = False

    def absorb(self, other: "Gap") -> None:
        self.lost += other.lost
        self.added += other.added
        self.edge, self.is_reflowed = None, self.is_reflowed and other.is_reflowed


def is_reflowed(source: Node, target: Node, gap: Gap, expansion: float) -> bool:
    """Whether paragraphs were only joined or split: all their sentences are there, at their full length."""
    olds, news = [source, *gap.lost], [target, *gap.added]
    if (gap.lost and gap.added) or any(node.tag != "p" for node in (*olds, *news)):
        return False
    counts = [
        [sum(len(_SENTENCE_END.findall(run.text)) for run in p.children) for p in ps] for ps in (olds, news)
    ]
    old, new = (sum(profile(node).length for node in nodes) for nodes in (olds, news))
    together = abs(new - old * expansion)
    alone = abs(profile(target).length - profile(source).length * expansion)
    return all(counts[0] + counts[1]) and sum(counts[0]) == sum(counts[1]) and 2 * together < alone


def report_gaps(gaps: Sequence[Gap], expansion: float, report: Report) -> None:
    _report_moves(gaps, expansion, report)
    lost_directives = LostDirectives(report)
    for gap in gaps:
        if (gap.lost or gap.added) and not lost_directives.explain(gap.lost, gap.added, gap.at):
            report.add(explain(gap, report), gap.at)


def _report_moves(gaps: Sequence[Gap], expansion: float, report: Report) -> None:
    """Blocks lost in one place, and ones like them added in another."""
    arrivals: dict[object, deque[tuple[Gap, Node]]] = defaultdict(deque)
    for gap in gaps:
        for node in gap.added:
            arrivals[node.tag, marks(node)].append((gap, node))
    settled: set[Node] = set()
    for gap in gaps:
        queues = [arrivals[node.tag, marks(node)] for node in gap.lost]
        is_elsewhere = queues and all(queue and queue[0][0] is not gap for queue in queues)
        if is_elsewhere and _may_translate(gap.lost[0], queues[0][0][1], expansion):
            moved = [queue.popleft()[1] for queue in queues if queue]
            message = f"The {_named(gap.lost)} stands at another place than in the source. Keep the order."
            report.add(rules.BLOCK_MOVED.finding(message, report.hypothesis.opening(moved[0])), gap.at)
            gap.lost = []
            settled.update(moved)
    for gap in gaps:
        gap.added = [node for node in gap.added if node not in settled]


def _may_translate(source: Node, target: Node, expansion: float) -> bool:
    """A block without code or addresses is known only by its length."""
    expected, found = profile(source).length * expansion + 15, profile(target).length + 15
    return bool(marks(source)) or max(expected, found) < 1.4 * min(expected, found)


def explain(gap: Gap, report: Report) -> Finding:
    if not gap.added:
        return _lost(gap, report)
    return _changed(gap, report) if gap.lost else _added(gap, report)


def _lost(gap: Gap, report: Report) -> Finding:
    first = gap.lost[0]
    rule = rules.TEXT_LOST if all(map(_is_text, gap.lost)) else rules.BLOCK_MISSING
    fate = "is missing, or joined to its neighbour" if first.tag == "p" else "is missing"
    fate = "is joined to its neighbour" if gap.is_reflowed else fate
    message = f"The {_named(gap.lost)} {fate} (source line {report.source.line_at(first.start)})."
    return rule.finding(message, report.source.opening(first), impact=_impact(gap.lost, gap))


def _added(gap: Gap, report: Report) -> Finding:
    fate = "is not in the source" + (", or was split off its neighbour" if gap.added[0].tag == "p" else "")
    fate = "was split off its neighbour" if gap.is_reflowed else fate
    span = report.hypothesis.opening(gap.added[0])
    finding = rules.BLOCK_ADDED.finding(
        f"The {_named(gap.added)} {fate}.", span, impact=_impact(gap.added, gap)
    )
    return at_edge(finding, gap.edge, gap.added) if gap.edge and not gap.is_reflowed else finding


def _impact(blocks: Sequence[Node], gap: Gap) -> Impact:
    if any(block.tag in ("script", "style", "link") for block in blocks):
        return "breaks"
    is_empty = all(node.tag in ("hr", "p", "br", RUN) and not node.text for b in blocks for node in b.walk())
    return "cosmetic" if gap.is_reflowed or is_empty else "misleads"


def _changed(gap: Gap, report: Report) -> Finding:
    expected, found = _kind(gap.lost[0]), _kind(gap.added[0])
    is_renested = expected == found or {gap.lost[0].tag, gap.added[0].tag} in ({"li", "ul"}, {"li", "ol"})
    change = "changed its nesting" if is_renested else f"became this {found}"
    impact = _impact_of_change(gap)
    if not report.context.policy.is_finished and _is_command_set_as_code(gap.lost[0], gap.added[0]):
        impact = "cosmetic"
    cause = _markdown_cause(gap) if report.hypothesis.is_markdown and impact == "breaks" else ""
    span = report.hypothesis.opening(gap.added[0])
    return rules.BLOCK_CHANGED.finding(
        f"The {_named(gap.lost)} {change}.{cause}", span, expected=expected, found=found, impact=impact
    )


def _is_command_set_as_code(old: Node, new: Node) -> bool:
    """The very same words, which were code within a paragraph or were never translated."""
    return (old.tag, new.tag) == ("p", "pre") and old.excerpt() == new.excerpt()


def _impact_of_change(gap: Gap) -> Impact:
    """Another look for the same words is cosmetic. Raw markers are not, nor is code turned to text."""
    old, new = gap.lost[0], gap.added[0]
    if old.tag == "pre" and is_prose((old.verbatim or "").strip().partition("\n")[0]):
        return "cosmetic"
    if old.tag == "p" and new.tag in elements.HEADINGS and old.excerpt().startswith("#"):
        # The source's heading lacks its space, and the translator mended that.
        return "cosmetic"
    is_raw = new.tag == "p" and _RAW_MARKER.match("".join(run.text[:200] for run in new.children))
    is_code = {old.tag, new.tag} in ({"pre", "p"}, {"script", "p"}, {"pre", "ul"}, {"pre", "ol"})
    if is_raw or is_code or elements.is_component(old.tag):
        return "breaks"
    # Tables of contents and screen readers go by the headings.
    if {old.tag, new.tag} & elements.HEADINGS:
        return "misleads"
    olds, news = ([node for block in blocks for node in block.walk()] for blocks in (gap.lost, gap.added))
    runs = [sum(node.tag == RUN for node in nodes) for nodes in (olds, news)]
    kept = [frozenset().union(*map(marks, blocks)) for blocks in (gap.lost, gap.added)]
    return "cosmetic" if runs[0] == runs[1] and kept[0] <= kept[1] else "misleads"


def _markdown_cause(gap: Gap) -> str:
    if gap.added[0].tag != "p":
        return ""
    if gap.lost[0].tag == "table":
        return " Its header and its row of dashes need the same number of cells, parted by |."
    if gap.lost[0].tag in elements.HEADINGS | elements.LISTS | {"blockquote"}:
        return " Its marker must be the source's ASCII one, with an ordinary space after it."
    return ""


def _is_text(node: Node) -> bool:
    return node.tag == RUN and bool(node.text.strip(f"{MASK} "))


def _kind(node: Node) -> str:
    """A run without words is known by its first element."""
    is_bare = node.tag == RUN and node.children and not _is_text(node)
    return describe(node.children[0].tag if is_bare else node.tag)


def _named(nodes: Sequence[Node]) -> str:
    excerpt = nodes[0].excerpt() or nodes[0].attributes.get(SYNTAX, "")[:50]
    name = f"{_kind(nodes[0])} {excerpt!r}" if excerpt else _kind(nodes[0])
    more = len(nodes) - 1
    return f"{name}, with the {more} block{'s' * (more > 1)} after it," if more else name
