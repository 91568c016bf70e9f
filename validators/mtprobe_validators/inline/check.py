"""Run the inline checks in order, each on what the earlier ones left."""

from dataclasses import replace
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, has_errors, in_hypothesis
from mtprobe_validators.inline.dialects import DIALECTS, ICU_SYNTAXES
from mtprobe_validators.inline.disguises import describe, find_disguises, unmask
from mtprobe_validators.inline.forms import Plural
from mtprobe_validators.inline.icu.compare import compare_messages, parse_source
from mtprobe_validators.inline.icu.rich_text import check_possible_quoting
from mtprobe_validators.inline.inference import dialects_of, infer_icu
from mtprobe_validators.inline.leftovers import Leftovers
from mtprobe_validators.inline.markup import check_markup
from mtprobe_validators.inline.placeholders import check_placeholders
from mtprobe_validators.inline.protected_terms import check_protected_terms
from mtprobe_validators.inline.sheet import Sheet, Text
from mtprobe_validators.inline.shortcut import prose_if_intact

# Source and translation with their syntax masked: one pair, or one for each case of a plural.
Prose = list[tuple[str, str]]


class Inline(NamedTuple):
    findings: list[Finding]
    prose: Prose


def check_inline(source: str, hypothesis: str, context: Context) -> tuple[list[Finding], Prose]:
    is_ordinary = not context.do_not_translate and not context.tokens
    if is_ordinary and (prose := prose_if_intact(source, hypothesis, context.syntax)):
        return [], [prose]
    result = _check(source, hypothesis, context)
    if result.findings and not hypothesis.isascii() and has_errors(result.findings):
        return _with_disguises_named(result, source, hypothesis, context)
    return result


def _check(source: str, hypothesis: str, context: Context) -> Inline:
    syntax = context.syntax
    if syntax not in ICU_SYNTAXES and "{" in source:
        syntax = infer_icu(source, hypothesis, syntax)
    if syntax in ICU_SYNTAXES and (message := parse_source(source, ICU_SYNTAXES[syntax])):
        context = replace(context, syntax=syntax) if context.syntax in DIALECTS else context
        return _of_cases(*compare_messages(message, hypothesis, ICU_SYNTAXES[syntax], context, _check_sheet))
    if ("|" in source or "|" in hypothesis) and (plural := _as_plural(source, hypothesis, context)):
        return _of_cases(*plural.compare(_check_sheet))
    sheet = Sheet(Text(source, source), Text(hypothesis, hypothesis), context)
    _check_sheet(sheet)
    if not context.syntax and "'<" in hypothesis:
        check_possible_quoting(sheet)
    return Inline(sheet.findings(), [(sheet.source.rest, sheet.hypothesis.rest)])


def _as_plural(source: str, hypothesis: str, context: Context) -> Plural | None:
    for dialect in dialects_of(source, context.syntax).firm:
        if dialect.plurals and dialect.plurals.applies_to(source):
            return Plural(source, hypothesis, dialect, dialect.plurals, context)
    return None


def _of_cases(findings: list[Finding], sheets: list[Sheet]) -> Inline:
    findings = _distinct([*findings, *(each for sheet in sheets for each in sheet.findings())])
    return Inline(findings, [(sheet.source.rest, sheet.hypothesis.rest) for sheet in sheets])


def _check_sheet(sheet: Sheet, leftovers: Leftovers | None = None) -> None:
    check_placeholders(sheet, leftovers)
    check_markup(sheet)
    if sheet.context.do_not_translate:
        check_protected_terms(sheet)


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
