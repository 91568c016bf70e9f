"""Lemmas from simplemma's word lists. One takes a second or more to load, so it is asked last."""

import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING

from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.words import fold

if TYPE_CHECKING:
    from simplemma.strategies.dictionaries import DictionaryFactory

_LIST_NAMES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb", "fil": "tl"}
_LOADING = threading.Lock()


@lru_cache(maxsize=1 << 16)
def lemmas(word: str, lang: str) -> frozenset[str]:
    """The folded dictionary forms of a word as written. Empty if the word or the language is unknown."""
    with _LOADING:
        words = _word_list(language_of(lang))
    found = (words.get(spelling) for spelling in {word.lower(), word.capitalize()})
    return frozenset(fold(lemma) for lemma in found if lemma)


def same_lemma(word: str, other: str, lang: str) -> bool:
    return not (lemmas(word, lang) | {fold(word)}).isdisjoint(lemmas(other, lang) | {fold(other)})


def different_words(word: str, other: str, lang: str) -> bool:
    """Whether the dictionary knows both, and as forms of different words."""
    return bool(lemmas(word, lang) and lemmas(other, lang)) and not same_lemma(word, other, lang)


def _word_list(language: str) -> Mapping[str, str]:
    try:
        return _factory().get_dictionary(_LIST_NAMES.get(language, language))
    except ValueError:
        return {}


@lru_cache(maxsize=1)
def _factory() -> "DictionaryFactory":
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    return StreamDictionaryFactory(cache_max_size=32)
