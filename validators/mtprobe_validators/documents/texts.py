"""A document's texts through the segment rules, with their findings moved to their places in the document."""

import re

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.documents.samples import FARTHEST_MENTION
from mtprobe_validators.findings import Finding
from mtprobe_validators.inline.rules import EXTRA_PLACEHOLDER, MISSING_PLACEHOLDER
from mtprobe_validators.output import looks_untranslated
from mtprobe_validators.output.language import with_file_language
from mtprobe_validators.output.rules import (
    CUT_OFF,
    HTML_ENTITY,
    STRAY_SCRIPT,
    UNTRANSLATED,
    WRONG_LANGUAGE,
    WRONG_SCRIPT,
)
from mtprobe_validators.segment import check_segment

_OF_LANGUAGE = (WRONG_LANGUAGE.code, WRONG_SCRIPT.code, STRAY_SCRIPT.code)
_FEWEST_PARAGRAPHS = 6
_SHORTEST_PARAGRAPH = 60
_NEEDS_ESCAPING = re.compile(r"[<>&\"\ufffc]")


def is_copy(report: Report) -> bool:
    """Whether the page is still in the source language. Its words are counted only if much of it is."""
    sources, texts = [each.source for each in report.segments], [each.hypothesis for each in report.segments]
    copied = sum(map(len, filter(set(sources).__contains__, texts)))
    return 4 * copied >= sum(map(len, texts)) and looks_untranslated(sources, texts, report.context)


def untranslated(report: Report) -> Finding | None:
    if not is_copy(report):
        return None
    return rules.UNTRANSLATED.finding(
        "The document is still in the source language. Translate its text.", line=1
    )


def with_page_language(findings: list[Finding], report: Report) -> list[Finding]:
    """Labels tell their language only together. Several paragraphs that each passed have told it already."""
    texts = [(each.source, each.hypothesis) for each in report.segments]
    paragraphs = sum(len(source) >= _SHORTEST_PARAGRAPH and source != text for source, text in texts)
    if paragraphs >= _FEWEST_PARAGRAPHS and not any(each.code in _OF_LANGUAGE for each in findings):
        return findings
    return with_file_language(findings, texts, report.context)


def check_texts(report: Report) -> None:
    for segment in report.segments:
        for finding in check_segment(segment.source, segment.hypothesis, report.context):
            # Output is cut off at its end. Earlier, a short text may just be worded around its markup.
            if finding.code == CUT_OFF.code and segment is not report.segments[-1]:
                finding = finding.model_copy(update={"severity": "warning"})
            if _is_mentioned_elsewhere(finding, report):
                finding = finding.model_copy(update={"severity": "warning"})
            if not _is_noise(finding, segment):
                report.add(_in_document(finding, segment, report), segment.node.start)


def _is_mentioned_elsewhere(finding: Finding, report: Report) -> bool:
    """A project's page is filled in as a whole, so any of its sentences may use a placeholder, or not."""
    if report.context.policy.is_finished:
        return False
    if finding.code == MISSING_PLACEHOLDER.code and finding.expected:
        return report.hypothesis.text.find(finding.expected, 0, FARTHEST_MENTION) >= 0
    if finding.code == EXTRA_PLACEHOLDER.code and finding.found:
        return report.source.text.find(finding.found, 0, FARTHEST_MENTION) >= 0
    return False


def _is_noise(finding: Finding, segment: Segment) -> bool:
    """Pages are full of cells and labels that are the same in both languages."""
    is_same = finding.code == UNTRANSLATED.code and finding.severity == "warning"
    is_label = is_same and (segment.source.count(" ") < 3 or segment.source_node.is_citation)
    # A page is HTML, and its own check knows which references show.
    is_reference = finding.code == HTML_ENTITY.code
    return is_label or is_reference or (segment.has_broken_markup and finding.dimension == "D1")


def _in_document(finding: Finding, segment: Segment, report: Report) -> Finding:
    """Entities, line breaks and markup may spell a text otherwise. Then its block is marked instead."""
    if finding.span is None:
        return finding
    if finding.span.side == "source":
        document, text, node = report.source, segment.source, segment.source_node
    else:
        document, text, node = report.hypothesis, segment.hypothesis, segment.node
    snippet = text[finding.span.start : finding.span.end]
    span = document.find(snippet, node, skip=text.count(snippet, 0, finding.span.start) if snippet else 0)
    # Were the snippet also in a tag or an address, the count above might have led to that one.
    is_certain = span and document.text.count(snippet, node.start, document.end_of(node)) == text.count(
        snippet
    )
    fix = finding.fix if is_certain and not _NEEDS_ESCAPING.search(finding.fix or "") else None
    return finding.model_copy(update={"span": span or document.opening(node), "fix": fix})
