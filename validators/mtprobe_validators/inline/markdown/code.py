"""Code spans, and backticks that only serve as quotation marks."""

import re
from collections import defaultdict, deque
from typing import NamedTuple

from mtprobe_validators.findings import in_hypothesis, in_source
from mtprobe_validators.inline import rules
from mtprobe_validators.inline.sheet import MOST_SEARCHES, Sheet, Text, shown
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK

_TICKS = lazy_regex(r"`+")
# GNU tools and TeX quote `like this' and ``like this''.
_OLD_QUOTATION = lazy_regex(r"(?<![\w`])`{1,2}[^`'\n]*+'{1,2}(?![\w`])(?![^`\s]*+`(?!\w))")
# Escaped, or typed for an apostrophe.
_NO_OPENER = lazy_regex(r"(?<=\\)`|(?<=[A-Za-z])`[a-zà-ÿ]")
_QUOTES = "\"'`´‘’‚“”„«»‹›「」『』《》〈〉"
_WORDS = lazy_regex(rf"[A-Z][a-z]+(?:[ ,]+(?:[A-Za-z][a-z']*|{MASK}+))*[.!?…]*")
# In `git clone <address>` the word in brackets is for the reader.
_TO_FILL_IN = lazy_regex(r" <\w[\w -]{0,40}+>")
# Keys have other names on other keyboards.
SHORTCUT = lazy_regex(r"(?i)(?:ctrl|control|shift|alt|option|cmd|command|win|strg|⌘) ?[+-] ?\w")
_CONSTANTS = frozenset({"True", "False", "None", "Null"})


class CodeSpan(NamedTuple):
    start: int
    end: int
    inner_start: int
    inner_end: int
    content: str


def find_code_spans(text: Text) -> list[CodeSpan]:
    rest = _OLD_QUOTATION.sub(lambda match: " " * len(match[0]), text.rest) if "'" in text.rest else text.rest
    runs = [match.span() for match in _TICKS.finditer(rest)]
    by_length = defaultdict[int, deque[int]](deque)
    for start, end in runs:
        by_length[end - start].append(start)
    spans: list[CodeSpan] = []
    for start, end in runs:
        closers = by_length[end - start]
        closers.popleft()
        if closers and not (spans and start < spans[-1].end) and not _NO_OPENER.match(rest, start):
            content = " ".join(text.canonical(end, closers[0]).split())
            content = _TO_FILL_IN.sub(" <>", content)
            spans.append(CodeSpan(start, closers[0] + end - start, end, closers[0], content))
    return spans


def check_code_spans(sheet: Sheet) -> None:
    expected = [span for span in find_code_spans(sheet.source) if span.content]
    found = find_code_spans(sheet.hypothesis)
    wanted, present = {span.content: span for span in expected}, {span.content for span in found}
    sheet.source.mask(span[:2] for span in expected if span.content in present)
    sheet.hypothesis.mask(span[:2] for span in found if span.content in wanted)
    extra = deque(span for span in found if span.content not in wanted)
    missing = [span for content, span in wanted.items() if content not in present]
    lost = [old for old in missing[:MOST_SEARCHES] if not _is_requoted(old, sheet)] + missing[MOST_SEARCHES:]
    for index, old in enumerate(lost):
        if extra:
            _report_changed(old, extra.popleft(), sheet)
        else:
            _report_lost(old, index < MOST_SEARCHES, sheet)
    absent = {span.content for span in missing if not _is_wording(span, sheet)}
    sheet.source.mask(span[:2] for span in expected if span.content in absent)


def _inner(span: CodeSpan, text: Text) -> str:
    return text.raw[span.inner_start : span.inner_end].strip()


def _is_wording(span: CodeSpan, sheet: Sheet) -> bool:
    """Whether the backticks quote words, such as a button's label, or a value, rather than code."""
    inner = sheet.source.rest[span.inner_start : span.inner_end].strip()
    if "+" in inner and SHORTCUT.match(inner):
        return True
    return not inner.strip(MASK) or (inner not in _CONSTANTS and bool(_WORDS.fullmatch(inner[:200])))


def _is_requoted(old: CodeSpan, sheet: Sheet) -> bool:
    inner = re.escape(_inner(old, sheet.source)[:500])
    matches = list(re.finditer(rf"[{_QUOTES}]\s?({inner})\s?[.,]?[{_QUOTES}]", sheet.hypothesis.visible))
    if matches:
        sheet.source.mask([old[:2]])
        sheet.hypothesis.mask(match.span() for match in matches)
    return bool(matches)


def _report_changed(old: CodeSpan, new: CodeSpan, sheet: Sheet) -> None:
    expected, found = _inner(old, sheet.source), _inner(new, sheet.hypothesis)
    wording = _is_wording(old, sheet)
    finding = rules.CHANGED_CODE.finding(
        f"The code {shown(expected)} became {shown(found)}.",
        in_hypothesis(new.inner_start, new.inner_end),
        expected=expected,
        found=found,
        fix=None if wording else expected,
        severity="warning" if wording else None,
    )
    if sheet.source.rest[old.inner_start : old.inner_end].strip(MASK):
        sheet.report(finding, old[:2])
    if not wording:
        sheet.hypothesis.mask([new[:2]])


def _report_lost(old: CodeSpan, search: bool, sheet: Sheet) -> None:
    expected, inner = sheet.source.raw[old.start : old.end], _inner(old, sheet.source)
    severity = "warning" if _is_wording(old, sheet) else None
    bare = search and re.search(
        rf"(?:`|(?<![A-Za-z])){re.escape(inner[:500])}(?:`|(?![A-Za-z]))", sheet.hypothesis.raw
    )
    if bare:
        span, found = in_hypothesis(*bare.span()), bare[0]
        message = f"{shown(inner)} is no longer marked as code."
        finding = rules.MISSING_MARKDOWN.finding(message, span, expected=expected, found=found, fix=expected)
        if not severity:
            sheet.hypothesis.mask([bare.span()])
    else:
        message = f"The code {shown(expected)} is missing."
        span = in_source(old.start, old.end)
        finding = rules.MISSING_MARKDOWN.finding(message, span, expected=expected, impact="misleads")
    if severity:
        finding = finding.model_copy(update={"severity": severity})
    if bare or sheet.source.rest[old.inner_start : old.inner_end].strip(MASK):
        sheet.report(finding, old[:2])
