"""The production rules for one segment: the answer as a whole, then its syntax, then its prose."""

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, gravity, has_errors
from mtprobe_validators.inline import check_inline
from mtprobe_validators.limits import SEGMENT_LENGTH
from mtprobe_validators.output import rules
from mtprobe_validators.output.check import find_answer, under
from mtprobe_validators.output.copying import check_copying
from mtprobe_validators.output.garbling import check_garbling
from mtprobe_validators.output.language import check_language
from mtprobe_validators.output.leftovers import check_entities, find_mask_tokens, with_mask_tokens, without
from mtprobe_validators.output.runaway import check_runaway
from mtprobe_validators.output.truncation import check_truncation
from mtprobe_validators.quantities import check_quantities
from mtprobe_validators.repairs import with_exact_found, with_proven_fixes

MOST_FINDINGS = 100


def check_segment(source: str, hypothesis: str, context: Context) -> list[Finding]:
    """The findings of the output as a whole and of those of D1, D2 and D5 that are checked, worst first."""
    if len(source) + len(hypothesis) > SEGMENT_LENGTH.most:
        SEGMENT_LENGTH.enforce(len(source), "source")
        SEGMENT_LENGTH.enforce(len(hypothesis), "hypothesis")
    findings = _check_output(source, hypothesis, context)
    if not findings:
        return findings
    findings.sort(key=gravity)
    proven = with_proven_fixes(findings, hypothesis, lambda text: _check_output(source, text, context))
    return with_exact_found(_capped(proven), hypothesis)


def _capped(findings: list[Finding]) -> list[Finding]:
    if len(findings) <= MOST_FINDINGS:
        return findings
    shown, rest = findings[: MOST_FINDINGS - 1], findings[MOST_FINDINGS - 1 :]
    more = rules.MORE_FINDINGS.finding(
        f"This segment has {len(rest):,} more findings. Mend those above, then check again.",
        rest[0].span,
        severity="error" if has_errors(rest) else "warning",
        impact=rest[0].impact,
    )
    return [*shown, more.model_copy(update={"dimension": rest[0].dimension})]


def _check_output(source: str, hypothesis: str, context: Context) -> list[Finding]:
    answer = find_answer(source, hypothesis, context)
    if answer is None:
        return _check_answer(source, hypothesis, context)
    inside = _check_answer(source, answer.text, context) if answer.text else []
    return _of_the_output(answer.findings, context) + answer.placed(inside)


def _check_answer(source: str, hypothesis: str, context: Context) -> list[Finding]:
    """What machinery did to the text comes first, as it would mislead the other checks."""
    if garbled := check_garbling(source, hypothesis):
        return _of_the_output([garbled], context)
    tokens = find_mask_tokens(source, hypothesis)
    findings = _check_text(source, without(tokens, hypothesis), context)
    if tokens:
        left = with_mask_tokens(findings, tokens, source)
        findings = _of_the_output(left[: len(tokens)], context) + left[len(tokens) :]
    if "&" in hypothesis and "D1" in context.dimensions and (entity := check_entities(source, hypothesis)):
        findings.append(entity)
    return findings


def _check_text(source: str, hypothesis: str, context: Context) -> list[Finding]:
    findings, prose = check_inline(source, hypothesis, context)
    if "D1" not in context.dimensions:
        findings = []
    if not prose:
        return findings
    original, translated = prose[0]
    fault = (
        check_runaway(original, translated, context)
        or check_truncation(original, translated, context)
        or check_copying(original, translated, context)
    )
    if fault and fault.severity == "error":
        return _of_the_output([fault], context)  # whatever else is amiss follows from it
    is_copy = fault is not None and fault.code == rules.UNTRANSLATED.code
    foreign = None if is_copy else check_language(original, translated, context)
    if foreign and foreign.severity == "error" and foreign.code != rules.STRAY_SCRIPT.code:
        # Its length, numbers and terms cannot be judged by the language that was asked for.
        return _of_the_output([foreign], context) + findings
    if fault or foreign:
        findings = _of_the_output(list(filter(None, (fault, foreign))), context) + findings
    findings += _check_prose(source, hypothesis, prose[0], context)
    if len(prose) > 1:
        # Singular forms spell out or drop numbers at will, so further cases only add their errors.
        further = (each for case in prose[1:] for each in _check_prose(source, hypothesis, case, context))
        findings = list(dict.fromkeys([*findings, *(each for each in further if each.severity == "error")]))
    return findings


def _check_prose(source: str, hypothesis: str, prose: tuple[str, str], context: Context) -> list[Finding]:
    findings = check_quantities(prose[0], prose[1], context) if "D2" in context.dimensions else []
    if "D5" in context.dimensions and (context.glossary is not None or context.memory is not None):
        from mtprobe_validators.terms import check_terms, misuses_memory

        terms = check_terms(source, hypothesis, *prose, context)
        # A stale number is one sign of a misused memory, and not a second defect.
        return terms if misuses_memory(terms) else findings + terms
    return findings


def _of_the_output(findings: list[Finding], context: Context) -> list[Finding]:
    return under(min(context.dimensions, default="D1"), findings)
