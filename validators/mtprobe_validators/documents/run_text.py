"""Syntax that a parser leaves in the text: alerts, shortcodes, and broken entities."""

import re
from collections import Counter
from html.entities import html5

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.parsing.directive_lines import without_captions
from mtprobe_validators.documents.parsing.tree import Document, Node
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.sections import without_section_numbers

# Keywords within a line that site generators act on: GitHub's alerts, task boxes and emoji, and includes.
_DIRECTIVE = re.compile(
    r"^\[!\w+\]|^\[[ xX]\](?= )|(?:^|(?<= ))(?::{3,}[\w{}-]*)|\{\*[^{}]*\*\}|\{![^{}]*!\}"
    r"|(?<![a-zA-Z0-9:]):[a-z][a-z0-9_-]++:(?![a-z0-9:])"
)
_MAY_HOLD_SYNTAX = re.compile(r"[\[{:](?:(?<!:)|\S)")
_SHORTCODE = re.compile(r"\{\{[<%][^{}]*\}\}|\{%[^{}]*%\}")
_ATTRIBUTE_LIST = re.compile(r"\{:? ?[.#][^{}]*\}|\{(?:ref|doc|term|numref|abbr|guilabel|kbd)\}(?=\S)")
_ENTITY = re.compile(r"[&＆](?P<gap> ?)(?P<name>#\d+|#x[\da-fA-F]+|[a-zA-Z]{2,10}) ?[;；]")


def compare_syntax(source: Node, target: Node, report: Report) -> tuple[str, str]:
    """Returns both texts as the segment rules should see them."""
    _check_entities(source, target, report)
    source_text, text = source.text, target.text
    if _MAY_HOLD_SYNTAX.search(source_text):
        source_text, text = map(_without_captions, _compare_directives(source, target, report))
    return without_section_numbers(source, source_text, text, report.source.row_numbers)


def without_syntax(text: str) -> str:
    if not _MAY_HOLD_SYNTAX.search(text):
        return text
    return _ATTRIBUTE_LIST.sub("", _SHORTCODE.sub("", _DIRECTIVE.sub("", text)))


def _check_entities(source: Node, target: Node, report: Report) -> None:
    """An entity that is still there after parsing is one that readers will see."""
    if ("&" not in target.text and "＆" not in target.text) or _ENTITY.search(source.text):
        return
    for entity in _ENTITY.finditer(target.text):
        name = entity["name"]
        if name.startswith("#") or f"{name};" in html5 or (name.islower() and not entity["gap"]):
            span = report.hypothesis.find(f"&amp;{entity[0][1:]}", target) or report.hypothesis.find(
                entity[0], target
            )
            message = f"{entity[0]!r} will show as it is: the entity is misspelled, or escaped twice."
            finding = rules.ENTITY_BROKEN.finding(
                message, span or report.hypothesis.opening(target), found=entity[0]
            )
            report.add(finding, target.start)
            return


def _without_captions(text: str) -> str:
    return _SHORTCODE.sub(lambda shortcode: without_captions(shortcode[0]), text)


def _compare_directives(source: Node, target: Node, report: Report) -> tuple[str, str]:
    """Returns both texts without their directives."""
    expected = _DIRECTIVE.findall(source.text) if report.source.is_markdown else []
    if not expected:
        return source.text, target.text
    found = _DIRECTIVE.findall(target.text)
    lost = list((Counter(map(str.lower, expected)) - Counter(map(str.lower, found))).elements())
    if lost:
        keyword = next(word for word in expected if word.lower() == lost[0])
        wrong = next((word for word in found if word.lower() not in map(str.lower, expected)), None)
        span = report.hypothesis.find(wrong, target) if wrong else None
        finding = rules.DIRECTIVE_CHANGED.finding(
            f"{keyword!r} is syntax, and renders only as written in the source.",
            span or report.hypothesis.opening(target),
            expected=keyword,
            found=wrong,
            fix=keyword if span else None,
        )
        report.add(finding, target.start)
    elif expected[0].startswith("[!") and _stands_alone(expected[0], source, report.source) > _stands_alone(
        expected[0], target, report.hypothesis
    ):
        message = f"{expected[0]!r} renders as an alert only on a line of its own."
        report.add(rules.DIRECTIVE_CHANGED.finding(message, report.hypothesis.opening(target)), target.start)
    return _DIRECTIVE.sub("", source.text).strip(), _DIRECTIVE.sub("", target.text).strip()


def _stands_alone(marker: str, run: Node, document: Document) -> bool:
    line = document.opening(run)
    return document.text[line.start : line.end].rstrip().upper().endswith(marker.upper())
