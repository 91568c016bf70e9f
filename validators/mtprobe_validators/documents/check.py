"""D4 for one document and its translation."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable

from mtprobe_validators.context import Context
from mtprobe_validators.documents import rules
from mtprobe_validators.documents.anchors import check_page_links
from mtprobe_validators.documents.blocks import BlockComparison
from mtprobe_validators.documents.comments import check_instructions
from mtprobe_validators.documents.front_matter import compare_front_matter, read_front_matter
from mtprobe_validators.documents.html_tree import parse_html
from mtprobe_validators.documents.markdown_tree import FENCE, STRAY_FENCE, has_formulas, parse_markdown
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.texts import check_texts, untranslated
from mtprobe_validators.documents.tree import Document, TooDeep, Unclosed
from mtprobe_validators.errors import InputError
from mtprobe_validators.findings import Finding, has_errors
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.limits import NESTING
from mtprobe_validators.output import check_whole_output, find_answer
from mtprobe_validators.passage import Passage
from mtprobe_validators.text import line_starts

# XHTML has no quirks mode, so its declaration serves as well.
_DOCTYPE = re.compile(r"<!doctype\s|<\?xml\s", re.IGNORECASE)


def check_document(source: str, hypothesis: str, format: str, context: Context) -> list[Finding]:
    """Findings in the order of the translation. Spans are offsets into the whole texts."""
    findings = _compare(source, hypothesis, format, context)
    if "D4" not in context.dimensions:
        return [finding for finding in findings if finding.dimension != "D4"]
    # A page may well open with "Here is...:" or with code. It is wrapped only if it is better unwrapped.
    if has_errors(findings) and (answer := find_answer(source, hypothesis, context)):
        is_better = not answer.text or _damage(_compare(source, answer.text, format, context)) < _damage(
            findings
        )
        if is_better and (wrapping := check_whole_output(source, hypothesis, context, "D4")):
            starts = line_starts(hypothesis)
            return [
                finding.model_copy(
                    update={"line": bisect_right(starts, finding.span.start if finding.span else 0)}
                )
                for finding in wrapping
            ]
    return findings


def document_passages(source: str, hypothesis: str, format: str, context: Context) -> list[Passage]:
    """The prose of each block that has a counterpart in the source."""
    try:
        report = _paired(source, hypothesis, format, context)
    except TooDeep:
        raise InputError(NESTING.refusal("The translation")) from None
    page = report.hypothesis
    return [
        Passage(
            each.source,
            each.hypothesis,
            None,
            page.line_at(each.node.start),
            page.span(each.node.start, page.end_of(each.node)),
        )
        for each in report.segments
    ]


def _paired(source: str, hypothesis: str, format: str, context: Context) -> Report:
    report = (_html if format == "html" else _markdown)(source, hypothesis, context)
    BlockComparison(report).run()
    return report


def _damage(findings: list[Finding]) -> int:
    return sum(finding.severity == "error" for finding in findings)


def _compare(source: str, hypothesis: str, format: str, context: Context) -> list[Finding]:
    try:
        report = _paired(source, hypothesis, format, context)
    except TooDeep:
        return [rules.UNCLOSED.finding(NESTING.refusal("The translation"), line=1)]
    check_page_links(report)
    check_instructions(report)
    if "D4" in context.dimensions and (copied := untranslated(report)):
        return [copied]
    check_texts(report)
    _report_unclosed(report)
    return [finding for _, finding in sorted(report.placed, key=lambda placed: placed[0])]


def _parsed_source(parse: Callable[[], Document]) -> Document:
    try:
        return parse()
    except TooDeep:
        raise InputError(NESTING.refusal("source")) from None


def _html(source: str, hypothesis: str, context: Context) -> Report:
    report = Report(
        _parsed_source(lambda: parse_html(source, "source")), parse_html(hypothesis, "hypothesis"), context
    )
    if "<!doctype" in source[:1000].lower() and not _DOCTYPE.search(hypothesis, 0, 1000):
        report.add(rules.BLOCK_MISSING.finding("The doctype is lost, so browsers will use quirks mode."), 0)
    page = report.hypothesis.root
    declared = page.attributes.get("lang", "")
    if language_of(declared.lower()) == language_of(context.source_lang) != language_of(context.target_lang):
        span, is_exact = report.locate(declared, page)
        message = f"The page still declares lang={declared!r}, which screen readers and search engines go by."
        report.add(rules.DECLARATION.finding(message, span, fix=context.target_lang if is_exact else None), 0)
    return report


def _markdown(source: str, hypothesis: str, context: Context) -> Report:
    expected = read_front_matter(source)
    found = read_front_matter(hypothesis)
    formulas = has_formulas(source)
    source_start, start = (matter.end if matter else 0 for matter in (expected, found))
    report = Report(
        _parsed_source(lambda: parse_markdown(source, "source", body_start=source_start, formulas=formulas)),
        parse_markdown(hypothesis, "hypothesis", body_start=start, formulas=formulas),
        context,
    )
    compare_front_matter(expected, found, report)
    return report


def _report_unclosed(report: Report) -> None:
    """What is left open changes the tree after it, so the findings from there on are its consequences."""
    culprit = _newly_unclosed(report.source, report.hypothesis)
    if culprit is None:
        return
    starts = [start for start in report.hypothesis.block_starts if start <= culprit.start]
    since = starts[-1] if starts else 0
    has_consequences = any(at >= since and finding.severity == "error" for at, finding in report.placed)
    # A fence that the end of the file closes renders just the same.
    is_error = has_consequences or culprit.name != FENCE
    if is_error:
        report.placed = [(at, finding) for at, finding in report.placed if at < since]
    finding = rules.UNCLOSED.finding(
        "A code fence works only at the start of a line. Put it on a line of its own."
        if culprit.name == STRAY_FENCE
        else f"This {culprit.name} is never closed, and takes in what follows. Close it as the source does.",
        report.hypothesis.span(culprit.start, culprit.end),
        severity="error" if is_error else "warning",
    )
    report.add(finding, culprit.start)


def _newly_unclosed(source: Document, hypothesis: Document) -> Unclosed | None:
    surplus = Counter(item.name for item in hypothesis.unclosed) - Counter(
        item.name for item in source.unclosed
    )
    return next((item for item in hypothesis.unclosed if item.name in surplus), None)
