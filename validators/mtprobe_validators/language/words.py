"""Text as a sequence of words, each in a spelling that can be compared."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.text import HANGUL, KATAKANA, MASK, UNSPACED

# `\w` leaves out combining marks, without which no Indic word is whole.
_MARKS = "".join(chr(code) for code in range(0x300, 0x1E00) if unicodedata.category(chr(code))[0] == "M")
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_LETTER = rf"[^\W{UNSPACED}{HANGUL}]"
_JOINERS = rf"\s\-\u2010\u2011\u05be'’ʼ`・･*\u200b\u200e\u200f{_INVISIBLE}{MASK}"

# Scripts without spaces give one word for each character, so a term is found wherever it stands.
# An ampersand inside a word marks a menu's access key. Punctuation is a word, so no term spans it.
_WORD = lazy_regex(
    rf"[{KATAKANA}][{KATAKANA}\u3099\u309a]*|[{UNSPACED}][{_MARKS}\u3099\u309a]*|[{HANGUL}]+"
    rf"|(?!ʼ){_LETTER}(?:(?!ʼ){_LETTER}|[{_MARKS}{_INVISIBLE}]|[&·](?={_LETTER}))*(?:\+\+|#(?!\w))?"
    rf"|[^{_JOINERS}]"
)

_SENTENCE = lazy_regex(r"\S.*?(?:[.!?](?=\s|$)|[。！？]|$)", re.DOTALL)

_OPTIONAL_MARKS = (*range(0x591, 0x5BE), 0x5C1, 0x5C2, *range(0x64B, 0x653), 0x640, 0x670, 0x301, 0x307)
_SAME_LETTER = {
    **dict.fromkeys([*_OPTIONAL_MARKS, *map(ord, _INVISIBLE + "&")]),
    **str.maketrans("ёışţךםןףץأإآىیک", "еișțכמנפצاااييك"),
    **str.maketrans({"œ": "oe"}),
}


class Word(NamedTuple):
    folded: str
    start: int
    end: int


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """Without case, vowel points, and the differences between spellings of one letter."""
    return unicodedata.normalize("NFKC", word).casefold().translate(_SAME_LETTER).strip("_") or word


def split_words(text: str) -> list[Word]:
    return [Word(fold(match[0]), *match.span()) for match in _WORD.finditer(text)]


def split_sentences(text: str) -> list[re.Match[str]]:
    return list(_SENTENCE.finditer(text))


def folded_words(text: str) -> tuple[str, ...]:
    return tuple(map(fold, _WORD.findall(text)))


def is_punctuation(word: str) -> bool:
    return not word[0].isalnum()
