"""Comparing two runs of text, whose inline elements may stand in any order."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from itertools import pairwise

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.addresses import from_own_folder
from mtprobe_validators.documents.attributes import compare_attributes, identity
from mtprobe_validators.documents.code import compare_verbatim
from mtprobe_validators.documents.inline_gaps import report_added, report_lost, report_stray_bold
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.elements import describe
from mtprobe_validators.documents.parsing.html_tree import AUTOLINK
from mtprobe_validators.documents.parsing.tree import RUN, Node
from mtprobe_validators.documents.prose import has_only_small_words
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.documents.run_text import compare_syntax
from mtprobe_validators.text import MASK

Pairs = list[tuple[Node, Node]]

_SAME_LOOK = {"b": "strong", "i": "em", "del": "s", "strike": "s", "tt": "code"}
_has_words = re.compile(r"[^\W_]").search


def compare_runs(source: Node, target: Node, report: Report) -> Pairs:
    """Returns the embedded elements, such as buttons, whose contents are still to be compared."""
    has_words = _has_words(target.text)
    if not has_words and _is_emptied(source, target):
        message = f"The text {source.excerpt()!r} is lost: the translation has no words here."
        report.add(rules.TEXT_LOST.finding(message, report.hypothesis.opening(target)), target.start)
        return []
    if source.verbatim is not None and target.verbatim is not None:
        compare_verbatim(source, target, report)
    pairs, written_out, is_broken = _compare_inlines(source, target, report)
    if "**" in target.text and not is_broken:
        is_broken = report_stray_bold(source, target, report)
    source_text, text = compare_syntax(source, target, report)
    for address in written_out:
        text = text.replace(address, MASK, 1)
    if not has_words:
        report.reflowed.add(source)
    elif _has_words(source_text) or "{" in source_text or "%" in source_text:
        report.segments.append(Segment(source_text, text, source, target, is_broken))
    return pairs and [pair for pair in pairs if pair[0].tag in elements.EMBEDDED]


def _is_emptied(source: Node, target: Node) -> bool:
    if not _has_words(source.text) or _has_words_verbatim(target):
        return False
    return not (target.masked and has_only_small_words(source.text))


def _compare_inlines(source: Node, target: Node, report: Report) -> tuple[Pairs, list[str], bool]:
    """The paired elements, the addresses that are no longer links, and whether any markup is broken."""
    sources, targets = source.children, target.children
    if len(sources) == len(targets) and (not sources or all(map(_is_kept, sources, targets))):
        return [], [], False
    before = len(report.placed)
    pairs, lost, added = _pair_up(
        *([node for node in run.children if not _is_ordinal_suffix(node)] for run in (source, target)),
        lang=report.context.target_lang,
    )
    for source_element, element in pairs:
        _compare_elements(source_element, element, report)
    _note_page_links(pairs, report)
    if not lost and not added:
        return pairs, [], False
    written_out = [node.verbatim or "" for node in lost if _is_written_out(node, target)]
    lost = _without_linked_images([node for node in lost if not _is_written_out(node, target)], source)
    added = [node for node in added if not (_is_written_out(node, source) or is_page_furniture(node))]
    for node in lost:
        report_lost(node, source, target, report)
    # One element in place of one other, as when an image turns into a link, is one defect.
    for node in [] if len(lost) == len(added) == 1 else added:
        report_added(node, report)
    has_errors = any(finding.severity == "error" for _, finding in report.placed[before:])
    return pairs, written_out, bool(lost or added) and has_errors


def is_page_furniture(node: Node) -> bool:
    """What a translation may add: an anchor that keeps old links alive, an encoding, a direction."""
    if node.tag == "p" and len(node.children) == 1:
        node = node.children[0]
    if node.tag == RUN:
        return not node.text and not node.verbatim and all(map(is_page_furniture, node.children))
    names = set(node.attributes)
    if node.tag == "meta":
        return "charset" in names or node.attributes.get("http-equiv", "").lower().startswith("content-")
    is_anchor = node.tag in ("a", "span") and not node.filled and bool(names) and names <= {"id", "name"}
    return is_anchor or (node.tag == "span" and bool(names) and names <= {"dir", "lang"})


def _has_words_verbatim(run: Node) -> bool:
    """A whole block newly marked as not to be translated is reported as that."""
    return bool(_has_words(run.verbatim or ""))


def _pair_up(sources: list[Node], targets: list[Node], *, lang: str) -> tuple[Pairs, list[Node], list[Node]]:
    """Pair the elements that are alike in most, then those alike in less."""
    if len(sources) == len(targets) and all(map(_are_same, sources, targets)):
        return list(zip(sources, targets, strict=True)), [], []
    keys: tuple[Callable[[Node], Hashable], ...] = (
        lambda node: (node.tag, identity(node), node.verbatim, node.filled),
        lambda node: (node.tag, identity(node)),
        lambda node: (node.tag, node.attributes.get("href") or node.attributes.get("src") or node.verbatim),
        lambda node: (node.tag, _last_steps(node, lang)),
        lambda node: (node.tag, node.attributes.get("href", "?")[:1] == "#", is_page_furniture(node)),
        lambda node: (_SAME_LOOK.get(node.tag, node.tag), is_page_furniture(node)),
    )
    pairs: Pairs = []
    for key in keys:
        if not (sources and targets):
            break
        waiting: dict[Hashable, deque[Node]] = defaultdict(deque)
        for target in targets:
            waiting[key(target)].append(target)
        unpaired = []
        for source in sources:
            if queue := waiting.get(key(source)):
                pairs.append((source, queue.popleft()))
            else:
                unpaired.append(source)
        left = {node for queue in waiting.values() for node in queue}
        sources, targets = unpaired, [target for target in targets if target in left]
    return pairs, sources, targets


def _is_kept(source: Node, target: Node) -> bool:
    """The same code or emphasis, which leaves nothing to compare."""
    return not source.attributes and source.tag not in elements.EMBEDDED and _are_same(source, target)


def _are_same(source: Node, target: Node) -> bool:
    return (
        source.tag == target.tag
        and source.verbatim == target.verbatim
        and source.filled == target.filled
        and source.attributes == target.attributes
    )


def _last_steps(node: Node, lang: str) -> Hashable:
    """What is left of an address when the page that holds it moves to another folder."""
    address = node.attributes.get("href") or node.attributes.get("src")
    return tuple(from_own_folder(address, lang).split("/")[-2:]) if address else node


def _compare_elements(source: Node, target: Node, report: Report) -> None:
    compare_attributes(source, target, report)
    if source.filled and not target.filled:
        message = f"The {describe(source.tag)} {source.excerpt()!r} is empty. Put its translation inside it."
        report.add(rules.TEXT_LOST.finding(message, report.hypothesis.opening(target)), target.start)
    elif source.verbatim is not None and target.verbatim is not None and AUTOLINK not in source.attributes:
        compare_verbatim(source, target, report)


def _is_written_out(link: Node, other_run: Node) -> bool:
    """Renderers differ on which bare addresses they link, so it is enough that the address is there."""
    return AUTOLINK in link.attributes and (link.verbatim or "") in other_run.text


def _without_linked_images(lost: list[Node], run: Node) -> list[Node]:
    """A lost badge is one defect, though it is a link and an image."""
    links = {node for node in lost if node.tag == "a" and node.text == MASK}
    images = {inner for outer, inner in pairwise(run.children) if outer in links and inner.tag == "img"}
    return [node for node in lost if node not in images]


def _is_ordinal_suffix(node: Node) -> bool:
    """Few languages raise the end of 1st."""
    return node.tag == "sup" and node.text in ("st", "nd", "rd", "th", "e", "er", "re", "o", "a")


def _note_page_links(pairs: Pairs, report: Report) -> None:
    within = [pair for pair in pairs if all(node.attributes.get("href", "").startswith("#") for node in pair)]
    if within:
        report.page_links.append(([pair[0] for pair in within], [pair[1] for pair in within]))
