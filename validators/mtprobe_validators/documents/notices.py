"""What a translation adds above or below the page, such as a notice that a machine made it."""

import re
from collections.abc import Sequence

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.parsing.directive_lines import ADMONITION, DIRECTIVE
from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.documents.report import Report
from mtprobe_validators.findings import Finding
from mtprobe_validators.language import phrases
from mtprobe_validators.output import find_answer
from mtprobe_validators.project.notices import PAGE_END, PAGE_START

_BOXES = frozenset({"blockquote", "div", "aside", "footer", ADMONITION})
_LONGEST = 4


def without_notices(sources: Sequence[Node], targets: list[Node], report: Report) -> list[Node]:
    """A page's blocks, less any at either end that are set apart from it and speak of its translation."""
    for edge, (start, end) in (
        (PAGE_END, _last_apart(sources, targets)),
        (PAGE_START, _first_apart(sources, targets)),
    ):
        blocks = targets[start:end]
        if not blocks or not _is_notice(blocks, [*sources[:_LONGEST], *sources[-_LONGEST:]], report):
            continue
        targets = [*targets[:start], *targets[end:]]
        if report.context.policy.is_finished:
            message = "The page has a notice about its translation, which the source lacks."
            span = report.hypothesis.opening(blocks[0])
            finding = rules.BLOCK_ADDED.finding(message, span, severity="warning", impact="cosmetic")
            report.add(at_edge(finding, edge, blocks), span.start)
    return targets


def at_edge(finding: Finding, edge: str, blocks: Sequence[Node]) -> Finding:
    """Dates and versions differ from page to page."""
    words = re.findall(r"[^\W\d]+", _text(blocks))
    return finding.model_copy(update={"key": edge, "found": " ".join(words)[:200]})


def _first_apart(sources: Sequence[Node], targets: Sequence[Node]) -> tuple[int, int]:
    start = int(bool(targets) and targets[0].tag == "h1")
    tags = [node.tag for node in targets[start : start + _LONGEST]]
    if not tags or _count(targets, tags[0]) <= _count(sources, tags[0]):
        return 0, 0
    if tags[0] == DIRECTIVE and DIRECTIVE in tags[1:]:
        return start, start + tags.index(DIRECTIVE, 1) + 1
    return (start, start + 1) if tags[0] in _BOXES or _is_linking(targets[start]) else (0, 0)


def _last_apart(sources: Sequence[Node], targets: Sequence[Node]) -> tuple[int, int]:
    for start in reversed(range(max(len(targets) - _LONGEST, 1), len(targets))):
        tag = targets[start].tag
        is_apart = tag == "hr" or (
            start == len(targets) - 1 and (tag in _BOXES or _is_linking(targets[start]))
        )
        if is_apart and _count(targets, tag) > _count(sources, tag):
            has_rule = targets[start - 1].tag == "hr" and _count(targets, "hr") > _count(sources, "hr")
            return start - has_rule, len(targets)
    return 0, 0


def _is_linking(block: Node) -> bool:
    return block.tag == "p" and any(node.tag == "a" for node in block.walk())


def _is_notice(blocks: Sequence[Node], edges: Sequence[Node], report: Report) -> bool:
    """A chat model's remark speaks of the translation too, but links to no original and no service."""
    mentions = phrases.MENTIONS_TRANSLATION.search
    if not mentions(_text(blocks)) or mentions(_text(edges)):
        return False
    has_link = any(node.tag == "a" for block in blocks for node in block.walk())
    return has_link or find_answer(report.source.text, report.hypothesis.text, report.context) is None


def _count(nodes: Sequence[Node], tag: str) -> int:
    return sum(node.tag == tag for node in nodes)


def _text(blocks: Sequence[Node]) -> str:
    return " ".join(node.text for block in blocks for node in block.walk() if node.tag == RUN)
