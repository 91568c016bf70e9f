"""Comparing directives: the syntax stays, and the title is translated."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cached_property

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.parsing.directive_lines import (
    ADMONITION,
    ADMONITIONS,
    DIRECTIVE,
    SYNTAX,
    TITLE,
)
from mtprobe_validators.documents.parsing.tree import Node
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.findings import Impact

_MARKER = re.compile(r"^([`~:/])\1{2,}")
_BOX_LINE = re.compile(r"///|:::|```|~~~")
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
        # MkDocs draws a box for any word, but a warning then looks like a note.
        impact: Impact = "misleads" if expected[:3] == found[:3] in ("!!!", "???") else "breaks"
        finding = rules.DIRECTIVE_CHANGED.finding(message, fix=fix, impact=impact)
    place = {"span": span or report.hypothesis.opening(target), "expected": expected, "found": found}
    report.add(finding.model_copy(update=place), target.start)


class LostDirectives:
    """Tells a directive that no longer works from content that is simply absent."""

    def __init__(self, report: Report) -> None:
        self._report = report

    @cached_property
    def _boxes_are_closed(self) -> bool:
        return _open_boxes(self._report.source.root) == _open_boxes(self._report.hypothesis.root)

    def explain(self, lost: Sequence[Node], added: Sequence[Node], at: int) -> bool:
        """Whether the gap is a directive's. If so, it is reported here."""
        if not lost or lost[0].tag not in (DIRECTIVE, ADMONITION):
            return False
        syntax = next((node.attributes[SYNTAX] for node in lost[0].walk() if SYNTAX in node.attributes), "")
        page, source = self._report.hypothesis, self._report.source
        if added and _is_left_over(added[0], syntax):
            span, is_raw = page.opening(added[0]), True
        elif not added and all(_BOX_LINE.match(node.attributes.get(SYNTAX, "")) for node in lost):
            span, is_raw = source.opening(lost[0]), not self._boxes_are_closed
        else:
            return False
        # A box whose two lines are both gone is reported at the first.
        if is_raw or syntax.strip("/:`~"):
            place = f"{syntax[:100]!r} (source line {source.line_at(lost[0].start)})"
            message = f"{place} is lost, or no longer works. Copy it, on a line of its own."
            impact: Impact = "breaks" if is_raw else "misleads"
            finding = rules.DIRECTIVE_CHANGED.finding(message, span, expected=syntax, impact=impact)
            self._report.add(finding, at)
        return True


def _is_left_over(block: Node, syntax: str) -> bool:
    """Whether the marker is now text: spaced out, in full-width characters, or joined to a sentence."""
    written = " ".join(run.text for run in block.children) if block.tag == "p" else ""
    marker = syntax[:3] if syntax[1:2] == syntax[:1] else syntax[:2]
    return marker in "".join(unicodedata.normalize("NFKC", written).split())


def _open_boxes(root: Node) -> int:
    lines = (node.attributes.get(SYNTAX, "") for node in root.walk())
    return sum(1 if line.strip("/:`~") else -1 for line in lines if _BOX_LINE.match(line))


def _spelling(syntax: str) -> str:
    return "".join(_MARKER.sub(r"\1", syntax).split())
