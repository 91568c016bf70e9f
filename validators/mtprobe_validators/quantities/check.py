"""Most segments have no number, and cost no more than finding that out."""

import re
from functools import lru_cache

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding

_DIGIT = re.compile(r"\d").search
# A longer source is not worth keeping for its other languages.
_LONGEST_KEPT = 400
# What CLDR gives for the usual source language, written out so that most segments load nothing.
_ENGLISH_WORDS = (
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety million billion trillion"
)


def check_quantities(source_prose: str, hypothesis_prose: str, context: Context) -> list[Finding]:
    """The D2 findings for two texts whose markup is masked."""
    look = _look_once if len(source_prose) <= _LONGEST_KEPT else _look
    has_words, has_digits = look(source_prose, context.source_lang)
    if not (has_words or has_digits or _DIGIT(hypothesis_prose)):
        return []
    from mtprobe_validators.quantities.matching.steps import compare

    return compare(source_prose, hypothesis_prose, context, has_words=has_words)


def _look(source: str, source_lang: str) -> tuple[bool, bool]:
    """Whether a source has number words, and whether it has digits."""
    return not _number_words(source_lang).isdisjoint(source.lower().split()), _DIGIT(source) is not None


_look_once = lru_cache(maxsize=8192)(_look)


@lru_cache(maxsize=256)
def _number_words(source_lang: str) -> frozenset[str]:
    if source_lang.partition("-")[0] == "en":
        return frozenset(_ENGLISH_WORDS.split())
    from mtprobe_validators.quantities.vocabulary.lexicon import lexicon_for
    from mtprobe_validators.quantities.vocabulary.spelled import speller_for

    return speller_for(lexicon_for(source_lang)).telling_words
