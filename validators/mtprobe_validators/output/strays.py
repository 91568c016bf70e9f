"""Words and letters of another script, in a translation that is otherwise in the right one."""

from itertools import groupby

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.language.scripts import (
    GREEK,
    HAN,
    KANA,
    names_a_language,
    script_of,
    scripts_of_language,
    writing_of,
)
from mtprobe_validators.language.tags import english_name, language_of
from mtprobe_validators.output import rules
from mtprobe_validators.output.wording import ASIDE

# Runs this short are symbols: μ and ΔΩ in a formula, ツ in a smiley.
_LONGEST_SYMBOL = {GREEK: 2, KANA: 1}
_MOST_RUNS = 50


def check_strays(source: str, hypothesis: str, context: Context) -> Finding | None:
    """The first stray word, else the first stray letter. Both texts have their syntax masked."""
    writing = writing_of(context.target_lang)
    text = ASIDE.sub(lambda match: " " * len(match[0]), hypothesis)
    findings, end = [], 0
    for script, letters in groupby(text, script_of):
        run = "".join(letters)
        start, end = end, end + len(run)
        if script and writing.is_foreign(run[0]) and len(run) > _LONGEST_SYMBOL.get(script, 0):
            findings.append(_stray(run, script, start, source, context))
            if len(findings) == _MOST_RUNS:
                break
    worst = min(filter(None, findings), key=lambda each: each.severity != "error", default=None)
    return worst or _other_forms(source, text, context)


def _stray(run: str, script: str, start: int, source: str, context: Context) -> Finding | None:
    span = in_hypothesis(start, start + len(run))
    if script in scripts_of_language(language_of(context.source_lang)):
        message = f"{run[:40]!r} is left in the source's script."
        return rules.UNTRANSLATED.finding(message, span, found=run[:200]) if len(run) > 1 else None
    if run.lower() in source.lower() or names_a_language(source, script, context.source_lang):
        return None
    message = f"{run[:40]!r} is in {script} script, which neither language uses."
    if len(run) == 1 and script != HAN:
        return rules.STRAY_SCRIPT.finding(message, span, found=run, severity="warning", impact="cosmetic")
    return rules.STRAY_SCRIPT.finding(message, span, found=run[:200])


def _other_forms(source: str, text: str, context: Context) -> Finding | None:
    """Names keep rare forms, and each character set has its gaps, so a few prove nothing."""
    writing = writing_of(context.target_lang)
    given = set(source)
    forms = [each for each in dict.fromkeys(text) if writing.is_other_form(each) and each not in given]
    if len(forms) < (2 if writing.han_form == "Hans" else 1) or names_a_language(
        source, HAN, context.source_lang
    ):
        return None
    start = text.index(forms[0])
    message = f"{english_name(context.target_lang)} has other forms for: {' '.join(forms[:10])}."
    span = in_hypothesis(start, start + 1)
    return rules.WRONG_SCRIPT.finding(message, span, found=forms[0], severity="warning", impact="cosmetic")
