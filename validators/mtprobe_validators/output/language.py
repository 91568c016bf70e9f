"""Whether a translation, or a whole file of them, is in the language and script that were asked for."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, Rule, in_hypothesis
from mtprobe_validators.language.identifier import code_of, likelihoods, may_be_in
from mtprobe_validators.language.scripts import (
    HAN,
    HANGUL,
    KANA,
    LATIN,
    Writing,
    names_a_language,
    script_of,
    scripts_of_language,
    writing_of,
)
from mtprobe_validators.language.tags import LANGUAGES_OF_COUNTRIES, english_name, language_of
from mtprobe_validators.language.writing import english_length
from mtprobe_validators.output import rules
from mtprobe_validators.output.strays import check_strays
from mtprobe_validators.output.wording import (
    ASIDE,
    QUOTATION,
    are_enough,
    is_prescribed,
    language_instead_of,
    own_words,
    words_of,
)

# The rule that is broken, and what the text is in: "French", "Cyrillic script".
Verdict = tuple[Rule, str]

_SHORTEST = 17
_TEXTS_SAMPLED = 60
_SAMPLED_LENGTH = 300
_FORM_INSTEAD = {"Hans": "Traditional characters", "Hant": "Simplified characters"}
_OF_LANGUAGE = (rules.WRONG_LANGUAGE.code, rules.WRONG_SCRIPT.code, rules.STRAY_SCRIPT.code)
_room_of_letter = lru_cache(maxsize=1 << 14)(english_length)


def check_language(source: str, hypothesis: str, context: Context) -> Finding | None:
    """Both texts have their syntax masked."""
    writing = writing_of(context.target_lang)
    is_usual = writing.is_usual(hypothesis)
    if is_usual and writing.shows_in(hypothesis):
        if not writing.is_shared or len(hypothesis) < _SHORTEST or hypothesis.count(" ") < 2:
            return None
        if may_be_in(hypothesis, code_of(context.target_lang)):
            return None
    elif is_usual and HAN in writing.scripts and len(hypothesis) < 8 and KANA in writing.scripts:
        return None  # a Japanese label needs no kana
    if source == hypothesis and is_usual:
        return None
    if not writing.scripts or is_prescribed(source, context, hypothesis):
        return None
    for term in context.do_not_translate:
        source += f" {term}"
    words = _telling_words(source, hypothesis, context)
    verdict = _judge(words, source, hypothesis, context) or _reworded(hypothesis, words, context)
    if verdict is None:
        return None if is_usual else check_strays(source, hypothesis, context)
    rule, found = verdict
    span = in_hypothesis(0, len(hypothesis))
    if rule is not rules.UNTRANSLATED:
        return rule.finding(f"The text is in {found}, not {english_name(context.target_lang)}.", span)
    if len(words) > 0.8 * len(words_of(hypothesis)) > 2:
        # A project's file may just hold the wording that its source had before.
        message = f"The text is in {found}, and is not the source: it may be a message from the translator."
        return rule.finding(message, span, severity="error" if context.policy.is_finished else None)
    # A copy may be meant, as a name or a motto is. A text that was edited and not translated is neither.
    is_edited = context.policy.is_finished and _is_all_edited(hypothesis, words, context)
    severity = "error" if is_edited or context.policy.fails_copying else rule.severity
    return rule.finding(f"The text is still in {found}.", span, severity=severity)


def _is_all_edited(hypothesis: str, own: list[str], context: Context) -> bool:
    """Whether the translator's own words are in the source language too."""
    language = code_of(context.source_lang)
    if not any(map(str.islower, own)) or likelihoods(" ".join(words_of(hypothesis))).get(language, 0) < 0.9:
        return False
    return next(iter(likelihoods(" ".join(own)))) == language


def with_file_language(
    findings: list[Finding], texts: Sequence[tuple[str, str]], context: Context
) -> list[Finding]:
    """Judge a file by its sources and translations together. One finding then stands for those of each."""
    if not writing_of(context.target_lang).scripts:
        return findings
    translated = [pair for pair in texts if pair[0] != pair[1]]
    if len(translated) < 2:
        return findings
    step = -(-len(translated) // _TEXTS_SAMPLED)
    sample = [(source, text[:_SAMPLED_LENGTH]) for source, text in translated[::step]]
    words = [word for source, text in sample for word in _telling_words(source, text, context)]
    sources, hypotheses = map(" ".join, zip(*sample, strict=True))
    verdict = _judge(words, sources if len(sample) < 5 else "", hypotheses, context)
    if verdict is None or verdict[0] is rules.UNTRANSLATED:
        return findings
    rule, found = verdict
    message = f"The file is in {found}, not {english_name(context.target_lang)}."
    meant = LANGUAGES_OF_COUNTRIES.get(context.target_lang)
    is_misnamed = meant is not None and found == english_name(meant)
    if is_misnamed:
        message += f" If {context.target_lang} stands for the country, name the language instead: {meant}."
    whole = rule.finding(message, line=1, severity="warning" if is_misnamed else None)
    # Numbers and terms were read by the rules of a language that the file is not in.
    kept = (each for each in findings if each.code not in _OF_LANGUAGE and each.dimension not in ("D2", "D5"))
    return [whole.model_copy(update={"dimension": min(context.dimensions)}), *kept]


def _telling_words(source: str, hypothesis: str, context: Context) -> list[str]:
    source_lang, target_lang = context.source_lang, context.target_lang
    if code_of(source_lang) == code_of(target_lang):
        before, after = writing_of(source_lang), writing_of(target_lang)
        if (before.scripts, before.han_form) != (after.scripts, after.han_form):
            return words_of(hypothesis)  # the job is to change the script, so kept words count
    return own_words(source, hypothesis)


def _judge(words: list[str], source: str, hypothesis: str, context: Context) -> Verdict | None:
    writing = writing_of(context.target_lang)
    letters = "".join(words)
    room: Counter[str] = Counter()
    for letter, count in Counter(letters).items():
        if script := script_of(letter):
            room[script] += round(_room_of_letter(letter) * count)
    native = sum(room[script] for script in writing.scripts)
    foreign = max(sorted(room.keys() - writing.scripts - {LATIN}), key=room.__getitem__, default=LATIN)
    if foreign != LATIN and room[foreign] > max(native, 2):
        is_aside = native and foreign not in map(script_of, ASIDE.sub("", hypothesis))
        is_excused = is_aside or _is_menu_entry(source, foreign, context)
        return None if is_excused else _in_script(foreign, words, context)
    if LATIN not in writing.scripts and room[LATIN] > 10 * native:
        # Names, key combinations and date patterns are Latin in any language.
        plain = sum(word.islower() and len(set(word)) > 1 for word in words)
        is_prose = (plain >= 2 and are_enough(words)) or (
            plain and room[LATIN] >= 10 and not letters.isascii()
        )
        is_alone = native or writing.scripts.isdisjoint(map(script_of, set(hypothesis)))
        return _in_script(LATIN, words, context) if is_prose and is_alone else None
    if room[HAN] and HAN in writing.scripts:
        verdict = _in_han(letters, room, hypothesis, writing)
        return None if verdict is None or _is_menu_entry(source, HAN, context) else verdict
    if not writing.is_shared:
        return None
    words = [word for word in words if script_of(word[0]) in writing.scripts]
    if not context.policy.is_finished and _is_name_or_title(words):
        return None
    language = language_instead_of(context.target_lang, words)
    return _in_language(language, context) if language else None


def _is_name_or_title(words: list[str]) -> bool:
    """A few words with capitals, which any language may have borrowed."""
    return len(words) < 5 and sum(map(str.istitle, words)) >= max(2, len(words) - 1)


def _is_menu_entry(source: str, script: str, context: Context) -> bool:
    return len(words_of(source)) <= 4 and names_a_language(source, script, context.source_lang)


def _in_language(language: str, context: Context) -> Verdict:
    rule = rules.UNTRANSLATED if language == code_of(context.source_lang) else rules.WRONG_LANGUAGE
    return rule, english_name(language)


def _in_script(script: str, words: list[str], context: Context) -> Verdict:
    """The script proves the fault. The identifier only gives it a name."""
    chances = likelihoods(" ".join(words))
    source_lang, target_lang = code_of(context.source_lang), code_of(context.target_lang)
    is_same_script = script in scripts_of_language(language_of(context.source_lang))
    if source_lang != target_lang and is_same_script and chances.get(source_lang, 0) > 0.1:
        return _in_language(source_lang, context)
    if script in scripts_of_language(language_of(context.target_lang)):
        return rules.WRONG_SCRIPT, f"{script} script"
    best = next(iter(chances))
    is_sure = chances[best] > 0.8 and script in scripts_of_language(best)
    return rules.WRONG_LANGUAGE, english_name(best) if is_sure else f"{script} script"


def _in_han(letters: str, room: Counter[str], hypothesis: str, writing: Writing) -> Verdict | None:
    """Chinese in the wrong form, or in place of Japanese or Korean."""
    other = sum(map(writing.is_other_form, set(letters)))
    if instead := _FORM_INSTEAD.get(writing.han_form or ""):
        is_wrong = other >= 2 and other > 2 * sum(map(writing.is_own_form, set(letters)))
        return (rules.WRONG_SCRIPT, instead) if is_wrong else None
    if writing.han_form is None or room[KANA] + room[HANGUL] > room[HAN] / 50:
        return None
    # A Japanese label may be all Han, but a sentence is not, nor is anything Korean.
    is_sentence = room[HAN] >= 25 and any(mark in hypothesis for mark in "，。？！")
    is_chinese = other >= 2 or is_sentence or (HANGUL in writing.scripts and room[HAN] >= 6)
    return (rules.WRONG_LANGUAGE, "Chinese") if is_chinese else None


def _reworded(hypothesis: str, own: list[str], context: Context) -> Verdict | None:
    """A small LLM often edits a text instead of translating it, which leaves too few words of its own."""
    words = words_of(QUOTATION.sub(" ", hypothesis))
    language = code_of(context.source_lang)
    kept = sum(map(str.islower, words)) - sum(map(str.islower, own))
    is_long = len(words) >= 6 and kept >= 4
    if not is_long and not (len(words) >= 5 and kept >= 2 and _is_all_edited(hypothesis, own, context)):
        return None
    if any(script_of(word[0]) != script_of(words[0][0]) for word in own):
        return None
    if len(own) > 0.2 * len(words) and likelihoods(" ".join(own)).get(language, 0) < 0.5:
        return None
    is_kept = language_instead_of(context.target_lang, words) == language
    return _in_language(language, context) if is_kept else None
