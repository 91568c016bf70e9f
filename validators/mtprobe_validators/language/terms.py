"""The words of a source text that may be terms, and those among them that stand where a noun does."""

import re
from functools import lru_cache

from mtprobe_validators.language.words import fold
from mtprobe_validators.patterns import lazy_regex

_BEFORE_NO_NOUN = "to be is are was were been not can cannot will must should may you we it please and or"
_AFTER_A_NOUN = (
    "is are was were has have will can cannot could must should does to of for from in into on with by at as "
    "and or that if when before after you"
)
_OTHER_SMALL_WORDS = (
    "the this these those your yours our its their them they there here all any each some one two more most "
    "other only also just but than then now yet again already what which who how why where while about over "
    "out off down per via without would did had being use used using want sure same such like get got yes "
    "own new"
)
_SMALL_WORDS = frozenset(f"{_BEFORE_NO_NOUN} {_AFTER_A_NOUN} {_OTHER_SMALL_WORDS}".split())
_WORD = lazy_regex(r"(?<![\w./@'’])[^\W\d_]{3,40}(?![\w/@]|\.\w|['’]t)")
_PLURAL = lazy_regex(r"(?<=[^sui])s$|(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$")
# English puts the noun last in its phrase.
_PHRASE_END = lazy_regex(
    rf"(?i)\b(?!(?:{'|'.join(_BEFORE_NO_NOUN.split())}) )[a-z]{{1,20}} "
    r"(?=([a-z]{3,40})(?<!ed|ly)(?<!ing|ful)(?<!lable|sible)"
    rf"(?: ?(?:$|[.,:!?…)§])| (?:{'|'.join(_AFTER_A_NOUN.split())})\b))"
)


@lru_cache(maxsize=1 << 14)
def terms_of(source: str) -> tuple[str, ...]:
    """Each once, and an English plural as its singular."""
    return tuple(dict.fromkeys(filter(None, map(_term, _WORD.findall(source)))))


@lru_cache(maxsize=1 << 14)
def english_nouns_of(source: str) -> frozenset[str]:
    return frozenset(map(_term, _PHRASE_END.findall(source)))


@lru_cache(maxsize=1 << 14)
def _term(word: str) -> str:
    is_acronym, word = word.isupper() and not word[4:], fold(word)
    if word in _SMALL_WORDS:
        return ""
    return (
        re.sub("ie$", "y", _PLURAL.sub("", word))
        if word[3:] and word.endswith("s") and not is_acronym
        else word
    )
