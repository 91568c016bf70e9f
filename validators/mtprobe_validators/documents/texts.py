"""A document's texts through the segment rules, with their findings moved to their places in the document."""

import re

from mtprobe_validators.documents import rules
from mtprobe_validators.documents.report import Report, Segment
from mtprobe_validators.findings import Finding
from mtprobe_validators.output import looks_untranslated
from mtprobe_validators.output.rules import CUT_OFF, HTML_ENTITY, UNTRANSLATED
from mtprobe_validators.segment import check_segment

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


def telling_texts(report: Report) -> list[tuple[str, str]]:
    """A few paragraphs spread over the page, which tell its language as surely as all would."""
    translated = [
        (each.source, each.hypothesis) for each in report.segments if each.source != each.hypothesis
    ]
    prose = [pair for pair in translated if len(pair[0]) >= _SHORTEST_PARAGRAPH]
    return prose[:: len(prose) // _FEWEST_PARAGRAPHS] if len(prose) >= _FEWEST_PARAGRAPHS else translated


def check_texts(report: Report) -> None:
    for segment in report.segments:
        for finding in check_segment(segment.source, segment.hypothesis, report.context):
            # Output is cut off at its end. Earlier, a short text may just be worded around its markup.
            if finding.code == CUT_OFF.code and segment is not report.segments[-1]:
                finding = finding.model_copy(update={"severity": "warning"})
            if not _is_noise(finding, segment):
                report.add(_in_document(finding, segment, report), segment.node.start)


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
