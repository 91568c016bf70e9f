"""Comparing two directives: the syntax stays, and the title is translated."""

import re

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.directive_lines import ADMONITIONS, SYNTAX, TITLE
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.documents.tree import Node

_MARKER = re.compile(r"^([`~:/])\1{2,}")
_CLIMBING = re.compile(r"(?:\.\./)+")
_KEYWORD = re.compile(r"(?:[/:`]{3,}|!!!|\?\?\?\+?) *\{?(\w+)\}?")


def compare_directives(source: Node, target: Node, report: Report) -> None:
    expected, found = source.attributes.get(SYNTAX, ""), target.attributes.get(SYNTAX, "")
    if source.attributes.get(TITLE) and target.attributes.get(TITLE):
        report.segments.append(Segment(source.attributes[TITLE], target.attributes[TITLE], source, target))
    if expected == found or _spelling(expected) == _spelling(found):
        return
    span = report.hypothesis.find(found, target)
    keywords = [_KEYWORD.fullmatch(syntax) for syntax in (expected, found)]
    if all(keyword and keyword[1].lower() in ADMONITIONS for keyword in keywords):
        message = f"The admonition is {found!r}, and in the source {expected!r}."
        finding = rules.DIRECTIVE_CHANGED.finding(message, severity="warning", impact="cosmetic")
    elif _CLIMBING.sub("", expected) == _CLIMBING.sub("", found):
        message = f"{found[:100]!r} is right only if the translation lies in another folder."
        finding = rules.DIRECTIVE_CHANGED.finding(message, severity="warning")
    else:
        # An opening line is never put in place of a closing one, nor one include in place of another.
        fix = expected if span and all(keywords) else None
        message = f"{expected[:100]!r} is syntax, and works only as written in the source."
        finding = rules.DIRECTIVE_CHANGED.finding(message, fix=fix)
    place = {"span": span or report.hypothesis.opening(target), "expected": expected, "found": found}
    report.add(finding.model_copy(update=place), target.start)


def _spelling(syntax: str) -> str:
    return "".join(_MARKER.sub(r"\1", syntax).split())
