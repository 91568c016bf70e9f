"""Which of a set of words a word in a text is a form of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import lru_cache

from mtprobe_validators.language.inflection import grammar_of
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.termbase.dictionary import lemmas

_LONGEST_WORD = 64
_LINKS = ("", "s", "es", "n", "en", "e", "er")


class Fit(IntEnum):
    """How surely a word is a form of another."""

    # Inside a compound, or by rules that also match unrelated words.
    LIKELY = 1
    INFLECTED = 2
    EXACT = 3


class Forms:
    """An index from stems to words, so that a look-up does not depend on how many words there are."""

    def __init__(self, words: Iterable[str], lang: str) -> None:
        self._language = language_of(lang)
        self._grammar = grammar_of(lang)
        self._words = set(words)
        self._stems: dict[str, list[tuple[str, str, Fit]]] = defaultdict(list)
        for word in self._words:
            for stem, endings, fit in self._stems_of(word):
                self._stems[stem].append((word, endings, fit))
        self.of = lru_cache(maxsize=1 << 14)(self._of)

    def _stems_of(self, word: str) -> Iterator[tuple[str, str, Fit]]:
        if len(word) > _LONGEST_WORD or word.isdigit():
            return
        fit = Fit.INFLECTED if self._grammar.known else Fit.LIKELY
        for stem, endings in self._grammar.stems_of(self._grammar.levelled(word)):
            yield stem, endings, fit
        if self._language == "en":
            yield from ((stem, "ed|ing", Fit.LIKELY) for stem in _english_verb_stems(word))
        elif self._language == "ko":
            yield from ((stem, r"\w*", Fit.LIKELY) for stem in _korean_verb_stems(word))
        elif verb := separable_parts(word, self._language):
            root = self._grammar.verb_root(verb[1])
            yield f"{verb[0]}ge{root}", "(?:e?t|d|en)(?:e[mnrs]?)?", fit
            yield f"{verb[0]}zu{verb[1]}", "", fit

    def _of(self, text_word: str) -> dict[str, Fit]:
        found = {text_word: Fit.EXACT} if text_word in self._words else {}
        if len(text_word) <= _LONGEST_WORD:
            for word, fit in self._candidates(self._grammar.levelled(text_word)):
                found[word] = max(fit, found.get(word, fit))
        return found

    def _candidates(self, text_word: str) -> Iterator[tuple[str, Fit]]:
        compounds = self._grammar.compounds
        for start in range(len(text_word)):
            before = text_word[:start]
            leads = not before or _matches(self._grammar.clitics, before)
            if not (leads or compounds):
                continue
            for end in range(start + 1, len(text_word) + 1):
                stem, after = text_word[start:end], text_word[end:]
                for word, endings, fit in self._stems.get(stem, ()):
                    ends = _matches(endings, after)
                    if leads and ends:
                        yield word, fit
                    elif compounds and self._is_compound(word, stem, before, "" if ends else after):
                        yield word, Fit.LIKELY

    def _is_compound(self, word: str, stem: str, before: str, after: str) -> bool:
        """Short words turn up inside others by chance (Ort in Antwort), so the rest must be a word too."""
        if self._language in ("ja", "ko"):
            return len(stem) > 1 and len(before) != 1 and (self._language == "ko" or _whole_katakana(after))
        if any(0 < len(part) < 3 for part in (before, after)):
            return False
        if len(stem) > 4:
            return True
        # German keeps a short word whole: Kontrolle is not Konto and Rolle.
        if self._language == "de" and after and stem != word and not after.startswith("en"):
            return False
        heads = (before.removesuffix(link) for link in _LINKS)
        tails = (after.removeprefix(link) for link in _LINKS)
        head_fits = not before or len(before) > 5 or self._any_known(heads)
        return head_fits and (not after or len(after) > 7 or self._any_known(tails))

    def _any_known(self, parts: Iterable[str]) -> bool:
        return any(len(part) > 2 and lemmas(part, self._language) for part in parts)


def separable_parts(word: str, lang: str) -> tuple[str, str] | None:
    """(`an`, `melden`) for a verb whose particle can stand apart from it."""
    grammar = grammar_of(lang)
    parts = re.fullmatch(rf"({grammar.separable})(\w{{4,}})", word) if grammar.separable else None
    return (parts[1], parts[2]) if parts and grammar.verb_root(parts[2]) else None


@lru_cache(maxsize=1024)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def _matches(pattern: str, text: str) -> bool:
    return _compiled(pattern).fullmatch(text) is not None


def _whole_katakana(rest: str) -> bool:
    """Whether what follows a term can be a word of its own, and not the end of the term's last syllable."""
    return not rest or (len(rest) > 1 and rest[0] not in "ーァィゥェォャュョッン")


def _english_verb_stems(word: str) -> set[str]:
    return (
        {word, word.removesuffix("e"), word + word[-1], re.sub("y$", "i", word)} if len(word) > 2 else set()
    )


def _korean_verb_stems(word: str) -> set[str]:
    """A verb's ending fuses with the last syllable of its stem, as its final consonant."""
    stem = re.sub("[다기]$", "", word)
    if stem == word or not stem or not "가" <= stem[-1] <= "힣":
        return set()
    open_syllable = ord(stem[-1]) - (ord(stem[-1]) - ord("가")) % 28
    return {stem, *(stem[:-1] + chr(open_syllable + final) for final in (0, 4, 8, 17, 20))}
