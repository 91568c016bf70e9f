"""D4 for one document and its translation."""

from bisect import bisect_right
from collections import Counter

from mtprobe_validators.context import Context
from mtprobe_validators.documents import rules
from mtprobe_validators.documents.anchors import check_page_links
from mtprobe_validators.documents.comments import check_instructions
from mtprobe_validators.documents.pairing import paired
from mtprobe_validators.documents.parsing.markdown_html import FENCE
from mtprobe_validators.documents.parsing.markdown_inlines import STRAY_FENCE
from mtprobe_validators.documents.parsing.tree import Document, Node, TooDeep, Unclosed
from mtprobe_validators.documents.report import Report
from mtprobe_validators.documents.summary import summed_up
from mtprobe_validators.documents.texts import check_texts, untranslated, with_page_language
from mtprobe_validators.findings import Finding, has_errors
from mtprobe_validators.limits import NESTING
from mtprobe_validators.output import check_whole_output, find_answer
from mtprobe_validators.text import line_starts


def check_document(source: str, hypothesis: str, format: str, context: Context) -> list[Finding]:
    """Findings in the order of the translation. Spans are offsets into the whole texts."""
    findings = _compare(source, hypothesis, format, context)
    if "D4" not in context.dimensions:
        return [finding for finding in findings if finding.dimension != "D4"]
    if wrapping := _wrapping(source, hypothesis, format, context, findings):
        return wrapping
    return findings if context.policy.is_finished else summed_up(findings)


def _wrapping(
    source: str, hypothesis: str, format: str, context: Context, findings: list[Finding]
) -> list[Finding]:
    """A page may well open with "Here is...:" or with code. It is wrapped only if it is better unwrapped."""
    answer = find_answer(source, hypothesis, context) if has_errors(findings) else None
    wrapping = check_whole_output(source, hypothesis, context, "D4") if answer else []
    if not answer or not wrapping:
        return []
    if answer.text:
        whole = _paired_texts(source, hypothesis, format, context)
        # A remark may have passed for one of the source's paragraphs, but not for several.
        loses_text = _paired_texts(source, answer.text, format, context) < whole - 1
        if loses_text or _damage(_compare(source, answer.text, format, context)) >= _damage(findings):
            return []
    starts = line_starts(hypothesis)
    return [
        each.model_copy(update={"line": bisect_right(starts, each.span.start if each.span else 0)})
        for each in wrapping
    ]


def _paired_texts(source: str, hypothesis: str, format: str, context: Context) -> int:
    try:
        return len(paired(source, hypothesis, format, context).segments)
    except TooDeep:
        return 0


def _damage(findings: list[Finding]) -> int:
    return sum(finding.severity == "error" for finding in findings)


def _compare(source: str, hypothesis: str, format: str, context: Context) -> list[Finding]:
    try:
        report = paired(source, hypothesis, format, context)
    except TooDeep:
        return [rules.UNCLOSED.finding(NESTING.refusal("The translation"), line=1)]
    if _report_refusal(report):
        return [report.placed[-1][1]]
    check_page_links(report)
    check_instructions(report)
    if "D4" in context.dimensions and (copied := untranslated(report)):
        return [copied]
    check_texts(report)
    _report_unclosed(report)
    findings = [finding for _, finding in sorted(report.placed, key=lambda placed: placed[0])]
    return with_page_language(findings, report)


def _report_refusal(report: Report) -> bool:
    """Whether the MDX compiler throws. Then no page is built, and nothing else matters yet."""
    allowed = {refusal.kind for refusal in report.source.refusals}
    refusals = [refusal for refusal in report.hypothesis.refusals if refusal.kind not in allowed]
    # Some site generators let HTML's comments through.
    refusal = min(refusals, key=lambda each: each.kind == "comment", default=None)
    if refusal is None or "D4" not in report.context.dimensions:
        return False
    is_error = refusal.kind != "comment"
    finding = rules.MDX_INVALID.finding(
        f"The page does not compile. {refusal.message}" if is_error else refusal.message,
        report.hypothesis.opening(Node("", refusal.at)),
        severity="error" if is_error else "warning",
    )
    report.add(finding, refusal.at)
    return is_error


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
        impact="breaks" if is_error else "cosmetic",
    )
    report.add(finding, culprit.start)


def _newly_unclosed(source: Document, hypothesis: Document) -> Unclosed | None:
    surplus = Counter(item.name for item in hypothesis.unclosed) - Counter(
        item.name for item in source.unclosed
    )
    return next((item for item in hypothesis.unclosed if item.name in surplus), None)
