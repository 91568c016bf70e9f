"""What blocks without a counterpart mean: lost, added, changed in kind, moved or nested otherwise."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from mtprobe_validators.documents import elements, rules
from mtprobe_validators.documents.align import Profile
from mtprobe_validators.documents.elements import describe
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.tree import RUN, Node
from mtprobe_validators.findings import Finding
from mtprobe_validators.text import MASK


@dataclass(eq=False, slots=True)
class Gap:
    """Blocks without a counterpart, between two that have one. `at` is the place in the translation."""

    lost: list[Node]
    added: list[Node]
    at: int

    def absorb(self, other: "Gap") -> None:
        self.lost += other.lost
        self.added += other.added


def report_gaps(gaps: Sequence[Gap], profiles: Mapping[Node, Profile], report: Report) -> None:
    _report_moves(gaps, profiles, report)
    for gap in gaps:
        if gap.lost or gap.added:
            report.add(explain(gap, report), gap.at)


def _report_moves(gaps: Sequence[Gap], profiles: Mapping[Node, Profile], report: Report) -> None:
    """Blocks lost in one place, and ones like them added in another."""
    arrivals: dict[object, deque[tuple[Gap, Node]]] = defaultdict(deque)
    for gap in gaps:
        for node in gap.added:
            arrivals[node.tag, profiles[node].marks].append((gap, node))
    settled: set[Node] = set()
    for gap in gaps:
        queues = [arrivals[node.tag, profiles[node].marks] for node in gap.lost]
        if queues and all(queue and queue[0][0] is not gap for queue in queues):
            moved = [queue.popleft()[1] for queue in queues if queue]
            message = f"The {_named(gap.lost)} stands at another place than in the source. Keep the order."
            report.add(rules.BLOCK_MOVED.finding(message, report.hypothesis.opening(moved[0])), gap.at)
            gap.lost = []
            settled.update(moved)
    for gap in gaps:
        gap.added = [node for node in gap.added if node not in settled]


def explain(gap: Gap, report: Report) -> Finding:
    if not gap.added:
        first = gap.lost[0]
        rule = rules.TEXT_LOST if all(map(_is_text, gap.lost)) else rules.BLOCK_MISSING
        fate = "is missing, or joined to its neighbour" if first.tag == "p" else "is missing"
        message = f"The {_named(gap.lost)} {fate} (source line {report.source.line_at(first.start)})."
        return rule.finding(message, report.source.opening(first))
    span = report.hypothesis.opening(gap.added[0])
    if not gap.lost:
        fate = "is not in the source" + (
            ", or was split off its neighbour" if gap.added[0].tag == "p" else ""
        )
        return rules.BLOCK_ADDED.finding(f"The {_named(gap.added)} {fate}.", span)
    expected, found = _kind(gap.lost[0]), _kind(gap.added[0])
    is_renested = expected == found or {gap.lost[0].tag, gap.added[0].tag} in ({"li", "ul"}, {"li", "ol"})
    change = "changed its nesting" if is_renested else f"became this {found}"
    cause = _markdown_cause(gap) if report.hypothesis.is_markdown else ""
    return rules.BLOCK_CHANGED.finding(
        f"The {_named(gap.lost)} {change}.{cause}", span, expected=expected, found=found
    )


def _markdown_cause(gap: Gap) -> str:
    if gap.added[0].tag != "p":
        return ""
    if gap.lost[0].tag == "table":
        return " Its header and its row of dashes need the same number of cells, parted by |."
    if gap.lost[0].tag in elements.HEADINGS | elements.LISTS | {"blockquote"}:
        return " Its marker must be the source's ASCII one, with a space after it."
    return ""


def _is_text(node: Node) -> bool:
    return node.tag == RUN and bool(node.text.strip(f"{MASK} "))


def _kind(node: Node) -> str:
    """A run without words is known by its first element."""
    is_bare = node.tag == RUN and node.children and not _is_text(node)
    return describe(node.children[0].tag if is_bare else node.tag)


def _named(nodes: Sequence[Node]) -> str:
    excerpt = nodes[0].excerpt()
    name = f"{_kind(nodes[0])} {excerpt!r}" if excerpt else _kind(nodes[0])
    more = len(nodes) - 1
    return f"{name}, with the {more} block{'s' * (more > 1)} after it," if more else name
