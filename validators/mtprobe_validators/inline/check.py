"""Run the inline checks in order, each on what the earlier ones left."""

import re
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors, in_hypothesis
from mtprobe_validators.inline.addresses import check_addresses
from mtprobe_validators.inline.dialects import ICU_SYNTAXES
from mtprobe_validators.inline.disguises import describe, find_disguises, unmask
from mtprobe_validators.inline.icu.compare import compare_messages, parse_source
from mtprobe_validators.inline.inference import infer_icu
from mtprobe_validators.inline.leftovers import Leftovers
from mtprobe_validators.inline.markdown.code import check_code_spans
from mtprobe_validators.inline.markdown.emphasis import check_emphasis
from mtprobe_validators.inline.markdown.links import check_links
from mtprobe_validators.inline.placeholders import check_placeholders
from mtprobe_validators.inline.protected_terms import check_protected_terms
from mtprobe_validators.inline.sheet import Sheet, Text
from mtprobe_validators.inline.shortcut import prose_if_intact
from mtprobe_validators.inline.tags.compare import check_tags
from mtprobe_validators.inline.tags.references import check_references

_PLACEHOLDER_SIGN = re.compile(r"[%{}$&\\:\[]")
_MARKUP_SIGN = re.compile(r"[&<`\[*_~@/]|www\.")


# Source and translation with their syntax masked: one pair, or one for each case of an ICU message.
Prose = list[tuple[str, str]]


class Inline(NamedTuple):
    findings: list[Finding]
    prose: Prose


def check_inline(source: str, hypothesis: str, context: Context) -> tuple[list[Finding], Prose]:
    if not context.do_not_translate and (prose := prose_if_intact(source, hypothesis, context.syntax)):
        return [], [prose]
    result = _check(source, hypothesis, context)
    if result.findings and not hypothesis.isascii() and has_errors(result.findings):
        return _with_disguises_named(result, source, hypothesis, context)
    return result


def _check(source: str, hypothesis: str, context: Context) -> Inline:
    syntax = context.syntax or ("{" in source and infer_icu(source, hypothesis))
    if syntax in ICU_SYNTAXES and (message := parse_source(source, ICU_SYNTAXES[syntax])):
        findings, sheets = compare_messages(message, hypothesis, ICU_SYNTAXES[syntax], context, _check_sheet)
        findings = _distinct([*findings, *(each for sheet in sheets for each in sheet.findings())])
        return Inline(findings, [(sheet.source.rest, sheet.hypothesis.rest) for sheet in sheets])
    sheet = Sheet(Text(source, source), Text(hypothesis, hypothesis), context)
    _check_sheet(sheet, None)
    return Inline(sheet.findings(), [(sheet.source.rest, sheet.hypothesis.rest)])


def _check_sheet(sheet: Sheet, leftovers: Leftovers | None) -> None:
    source, hypothesis = sheet.source, sheet.hypothesis
    if leftovers or _PLACEHOLDER_SIGN.search(source.rest) or _PLACEHOLDER_SIGN.search(hypothesis.rest):
        check_placeholders(sheet, leftovers)
    if _MARKUP_SIGN.search(source.rest) or _MARKUP_SIGN.search(hypothesis.rest):
        for signs, check in _MARKUP_CHECKS:
            both = source.rest + hypothesis.rest
            for sign in signs:
                if sign in both:
                    check(sheet)
                    break
    if sheet.context.do_not_translate:
        check_protected_terms(sheet)


# In CommonMark's order of precedence.
_MARKUP_CHECKS = (
    (("`",), check_code_spans),
    (("<", "&lt;"), check_tags),
    (("](", "]["), check_links),
    (("/", "@", "www."), check_addresses),
    (("&",), check_references),
    (("*", "_", "~~"), check_emphasis),
)


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Cases share the text around their branches, and a loss from every branch is one loss."""
    kept: dict[object, Finding] = {}
    for each in findings:
        lost = each.span and each.span.side == "source"
        kept.setdefault((each.code, each.message, None if lost else each.span), each)
    return list(kept.values())


def _with_disguises_named(plain: Inline, source: str, hypothesis: str, context: Context) -> Inline:
    """Blame disguised characters for the errors that go away without them."""
    disguises = find_disguises(source, hypothesis)
    if not disguises:
        return plain
    repaired, origins = unmask(hypothesis, disguises)
    result = _check(source, repaired, context)
    if _error_count(result) >= _error_count(plain):
        return plain
    findings = [describe(each, hypothesis) for each in disguises]
    for each in result.findings:
        if each.span and each.span.side == "hypothesis":
            start, end = each.span.start, each.span.end
            span = in_hypothesis(origins[start], origins[end - 1] + 1 if end > start else origins[start])
            each = each.model_copy(update={"span": span})
        findings.append(each)
    return Inline(findings, [(text, _widened(prose, origins)) for text, prose in result.prose])


def _error_count(result: Inline) -> int:
    return sum(each.severity == "error" for each in result.findings)


def _widened(prose: str, origins: list[int]) -> str:
    """Back to the original's length: what was taken out lay inside syntax, so it repeats the mask."""
    return "".join(character * (origins[index + 1] - origins[index]) for index, character in enumerate(prose))
