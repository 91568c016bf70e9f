"""Text left in the source language."""

from collections.abc import Sequence

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.language.identifier import code_of, likelihoods
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.output import rules
from mtprobe_validators.output.wording import QUOTATION, is_foreign_to, is_prescribed
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import MASK, UNSPACED

# Words, but not identifiers, paths, options or hashtags. Each character of an unspaced script counts as one.
_WORD = lazy_regex(rf"[{UNSPACED}]|(?<![\w/\\.=%{{$<#@-])[^\W\d_]{{2,}}+(?![\w/\\=(}}]|\.\w)")
_TAG = lazy_regex(r"<[^<>]*+>")
_EDGES = f' .:,"“”()0123456789{MASK}'
_SENTENCE = lazy_regex(r"(?:[^.!?\n]|[.!?](?=\S))++[.!?]?")


def _words(prose: str, context: Context) -> list[str]:
    for term in context.do_not_translate:
        prose = prose.replace(term, MASK) if term else prose
    return _WORD.findall(prose)


def _same_language(context: Context) -> bool:
    return language_of(context.source_lang) == language_of(context.target_lang)


def check_copying(source: str, hypothesis: str, context: Context) -> Finding | None:
    """Both texts have their syntax masked."""
    if source == hypothesis or _shares_a_phrase(source, hypothesis):
        return _copied(source, hypothesis, context)
    return None


def _copied(source: str, hypothesis: str, context: Context) -> Finding | None:
    words = _words(source, context)
    if (len(words) < 3 and all(word.isupper() for word in words)) or _same_language(context):
        return None
    if words == _words(hypothesis, context):
        if is_prescribed(source, context) or is_foreign_to(source, context.source_lang):
            return None
        fails = context.policy.fails_copying and _is_sentence(source, words, context)
        message = "The text is the same as the source." + (
            "" if fails else " That is fine for a name or a loanword."
        )
        return rules.UNTRANSLATED.finding(
            message, in_hypothesis(0, len(hypothesis)), severity="error" if fails else None
        )
    return _copied_sentence(source, hypothesis, context)


def _shares_a_phrase(source: str, hypothesis: str) -> bool:
    """A quick look for the source's words in the translation, whose numbers may be localised."""
    text = source.strip(_EDGES)
    if len(text) < 8:
        return False
    if text[:12] in hypothesis or text[-12:] in hypothesis:
        return True
    return ". " in text and any(part[:12] in hypothesis for part in text.split(". ", 50)[1:])


def _is_sentence(prose: str, words: list[str], context: Context) -> bool:
    """Not a name or a label, which may well be the same in both languages."""
    plain = sum(not word[0].isupper() for word in words)
    if prose.rstrip(f' \n{MASK}"”)').endswith((".", "!", "?", "。")):
        return plain >= 1 and len(words) + (MASK in prose or any(map(str.isdigit, prose))) >= 3
    if plain == 2 and len(words) >= 3:
        return likelihoods(" ".join(words)).get(code_of(context.source_lang), 0) > 0.5
    return plain >= 3


def _copied_sentence(source: str, hypothesis: str, context: Context) -> Finding | None:
    wanted = {source.strip(), *(match[0].strip() for match in _SENTENCE.finditer(source))}
    # The whole source may also be quoted in the midst of other text.
    pieces = [(source, hypothesis.index(source) + len(source))] if source in hypothesis else []
    unquoted = QUOTATION.sub(lambda match: MASK * len(match[0]), hypothesis)
    for piece, end in (*pieces, *((match[0], match.end()) for match in _SENTENCE.finditer(unquoted))):
        sentence = piece.strip()
        if sentence in wanted and sentence.endswith((".", "!", "?")):
            words = _words(sentence, context)
            is_sentence = len(words) >= 4 and _is_sentence(sentence, words, context)
            if is_sentence and not is_foreign_to(sentence, context.source_lang):
                span = in_hypothesis(end - len(piece.lstrip()), end)
                message = "This sentence is the same as in the source."
                return rules.UNTRANSLATED.finding(
                    message, span, severity="error" if context.policy.fails_copying else None
                )
    return None


def looks_untranslated(source_texts: Sequence[str], target_texts: Sequence[str], context: Context) -> bool:
    """Whether a whole file is still in the source language: nearly all its words are in copied texts."""
    if _same_language(context):
        return False
    originals = {" ".join(text.split()) for text in source_texts}
    copies: list[str] = []
    others: list[str] = []
    for text in target_texts:
        (copies if " ".join(text.split()) in originals else others).append(text)
    copied = [word for text in copies for word in _words(_TAG.sub(" ", text), context)]
    total = len(copied)
    for text in others:
        total += len(_words(_TAG.sub(" ", text), context))
        if len(copied) < 0.9 * total:
            return False
    # A few names and loanwords can be the same in a small file that is translated.
    return (
        len(copied) >= (3 if len(copied) == total else 5)
        or sum(not word[0].isupper() for word in copied) >= 2
    )
