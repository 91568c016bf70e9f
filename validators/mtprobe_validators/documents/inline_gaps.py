"""What an inline element without a counterpart means, and how much is at stake."""

import re

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.parsing import elements
from mtprobe_validators.documents.parsing.elements import describe
from mtprobe_validators.documents.parsing.tree import FARTHEST_SEARCH, Node
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.samples import FARTHEST_MENTION, alters_program
from mtprobe_validators.findings import Impact

_LITERAL_SYNTAX = (
    (
        {"strong", "em", "s"},
        re.compile(r"\*+|＊+|~~|(?<![a-z])_+|_+(?![a-z])"),
        "Its markers show as text: they need the ASCII character, with no space just inside them, "
        "and punctuation just inside them needs a space just outside.",
    ),
    (
        {"a", "img"},
        re.compile(r"[\]】］]\s*[(（\[]"),
        "Its syntax shows as text: write [text](address) with ASCII brackets and no space between them, "
        "and keep the label of a reference.",
    ),
    ({"code"}, re.compile(r"[`｀]"), "Its backticks do not pair up."),
)
_STRAY_BOLD = re.compile(r"\*\*[^*]{1,200}\*\*")
_EMPHASIS = elements.STYLING - {"code", "sup", "sub", "s", "del", "ins"}
_HARMLESS_ATTRIBUTES = frozenset({"title", "lang", "dir", "class", "translate"})


def report_lost(node: Node, source: Node, target: Node, report: Report) -> None:
    label, name = _label_and_name(node)
    span = (label and report.source.find(label, node)) or report.source.opening(node)
    message, impact = f"The {name} is missing.", _impact_of_loss(node, target)
    for tags, pattern, advice in _LITERAL_SYNTAX if report.hypothesis.is_markdown else ():
        remains = pattern.findall(target.text, 0, FARTHEST_SEARCH) if node.tag in tags else []
        if remains and len(remains) > len(pattern.findall(source.text, 0, FARTHEST_SEARCH)):
            span = report.hypothesis.find(remains[0], target) or span
            message, impact = f"The {name} no longer renders. {advice}", "breaks"
    is_reworded = impact == "misleads" and _is_worded_around(node, report)
    finding = rules.ELEMENT_MISSING.finding(
        message, span, expected=label or None, severity="warning" if is_reworded else None, impact=impact
    )
    report.add(finding, target.start)


def _is_worded_around(node: Node, report: Report) -> bool:
    """A project's translator may do without a mention that the page has elsewhere, or that names nothing."""
    if report.context.policy.is_finished or node.tag not in elements.CODE or _is_expression(node):
        return False
    code = node.verbatim or ""
    return code in report.hypothesis.text[:FARTHEST_MENTION] or not alters_program(code, "", "", report)


def report_added(node: Node, report: Report) -> None:
    # Explaining a foreign word is a translator's job.
    if node.tag == "abbr":
        return
    label, name = _label_and_name(node)
    is_run = _is_expression(node) or elements.is_component(node.tag)
    harmless = node.tag in elements.STYLING and not is_run and set(node.attributes) <= _HARMLESS_ATTRIBUTES
    finding = rules.ELEMENT_ADDED.finding(
        f"The {name} is not in the source." + " In MDX, braces hold code that is run." * _is_expression(node),
        report.locate(label, node)[0],
        found=label or None,
        severity="warning" if harmless else "error",
        impact="breaks" if is_run else "cosmetic" if harmless or node.tag == "a" else "misleads",
    )
    report.add(finding, node.start)


def report_stray_bold(source: Node, target: Node, report: Report) -> bool:
    """Bold that the translator added, and that does not render."""
    if not report.hypothesis.is_markdown or "**" in source.text or not _STRAY_BOLD.search(target.text):
        return False
    span = report.hypothesis.find("**", target) or report.hypothesis.opening(target)
    message = f"The bold text does not render. {_LITERAL_SYNTAX[0][2]}"
    report.add(rules.ELEMENT_ADDED.finding(message, span, found="**", impact="breaks"), target.start)
    return True


def _label_and_name(node: Node) -> tuple[str, str]:
    """An element's address or words, and what a message calls it."""
    label = node.attributes.get("href") or node.attributes.get("src") or node.excerpt()
    return label, f"{describe(node.tag)} {label!r}" if label else describe(node.tag)


def _impact_of_loss(node: Node, target: Node) -> Impact:
    """Code whose words are still in the sentence has lost only its type face."""
    if node.tag in elements.CODE and not _is_expression(node):
        words = (node.verbatim or "").strip("\"'")
        is_there = words.lower() in target.text[:FARTHEST_SEARCH].lower() or any(
            words == each.verbatim for each in target.masked[:100]
        )
        return "cosmetic" if is_there else "misleads"
    return "cosmetic" if node.tag in _EMPHASIS and not node.protected else "misleads"


def _is_expression(node: Node) -> bool:
    return node.attributes.get("class") == f"language-{elements.EXPRESSION}"
