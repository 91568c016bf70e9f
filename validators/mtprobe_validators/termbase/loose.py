"""A second look for a required term before it is called missing: irregular, split and derived forms."""

import re
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Prefix

from mtprobe_validators.language.inflection import grammar_of, is_slavic
from mtprobe_validators.language.words import Word, fold, is_punctuation, split_words
from mtprobe_validators.termbase.dictionary import lemmas, same_lemma
from mtprobe_validators.termbase.forms import Fit, Forms, separable_parts
from mtprobe_validators.termbase.lexicon import Match, bare
from mtprobe_validators.text import KATAKANA, UNSPACED

_MOST_INSERTED_WORDS = 2
_ACTION_NOUN = re.compile(
    r"(?:ung|ing|a?ci[óo]n?|a?ção|a?zione|a?tion|[aei]?mi?ento?|[аея]ни[ея]|[ае]ння|[ae]nie|[áeě]ní)$"
)
_SLAVIC_ADJECTIVE = re.compile(r"(?:ь?н|[ое]в|ск|ow|n|ov)(?:[ыиоауюя][йеяюхм]и?|о[гм][оу]|[yaeąýáéí]\w{0,2})")
_PREFIX = re.compile("sub|sotto|pod|под|під|υπο|fő|al|auto|meta|multi|pre|r[eé]|ri|пере")
# Katakana are read as whole words, which may be spelled in more than one way.
_UNSPACED = re.compile(f"(?![{KATAKANA}])[{UNSPACED}]")


class LooseSearch:
    """One term. A match is INFLECTED if it is the term after all, and LIKELY if it only resembles it."""

    def __init__(self, term: str, lang: str) -> None:
        core = bare(term)
        self._term = term
        self._lang = lang
        self._grammar = grammar_of(lang)
        self._parts = [
            core[word.start : word.end] for word in split_words(core) if not is_punctuation(word.folded)
        ]
        self._verb = separable_parts(fold(core), lang) if core.islower() else None
        self._forms = Forms([*map(fold, self._parts), *(self._verb or ())], lang)

    def find(self, text: str, words: Sequence[Word]) -> list[Match]:
        if not self._parts or _UNSPACED.search(self._term):
            return []
        return list(self._split_verbs(text, words)) or list(self._phrases(text, words))

    def _split_verbs(self, text: str, words: Sequence[Word]) -> Iterator[Match]:
        """As in "Melden Sie sich an"."""
        if not self._verb:
            return
        particle, verb = self._verb
        opening = None
        for word in words:
            if opening and word.folded == particle:
                yield Match(self._term, opening.start, opening.end, Fit.INFLECTED)
                opening = None
            elif verb in self._forms.of(word.folded) or same_lemma(
                text[word.start : word.end], verb, self._lang
            ):
                opening = word

    def _phrases(self, text: str, words: Sequence[Word]) -> Iterator[Match]:
        # Prepositions and articles inside a term change with its surroundings.
        needed = [part for part in self._parts if len(part) > 3] or self._parts
        fits = [[self._fit(part, text[word.start : word.end]) for word in words] for part in needed]
        reach = len(self._parts) + _MOST_INSERTED_WORDS
        first = 0
        while first < len(words):
            places = _places(fits, first, reach) if any(row[first] for row in fits) else None
            if places is None or not self._keeps_short_words(words[max(first - 2, 0) : first + reach]):
                first += 1
                continue
            last = max(places)
            intact = places == sorted(places) and last - first < len(self._parts)
            fit = min(row[place] or Fit.LIKELY for row, place in zip(fits, places, strict=True))
            yield Match(self._term, words[first].start, words[last].end, fit if intact else Fit.LIKELY)
            first = last + 1

    def _keeps_short_words(self, nearby: Sequence[Word]) -> bool:
        """A short word at either end, or with a capital, carries meaning: "mot de passe", "Asie du Sud"."""
        ends = (self._parts[0], self._parts[-1])
        short = [part for part in self._parts if len(part) <= 3 and (part in ends or not part.islower())]
        if len(short) == len(self._parts):
            return True
        return all(any(fold(part) in self._forms.of(word.folded) for word in nearby) for part in short)

    def _fit(self, part: str, written: str) -> Fit | None:
        word = fold(written)
        if is_punctuation(word) or len(word) > 64:
            return None
        if fold(part) in self._forms.of(word) or any(
            same_lemma(form, part, self._lang) for form in self._cores(written)
        ):
            return Fit.INFLECTED
        return Fit.LIKELY if self._is_derived(fold(part), written) else None

    def _cores(self, written: str) -> Iterator[str]:
        """The word, and what is left of it without clitics or the first parts of a compound."""
        yield written
        for start in range(1, len(written) - 2):
            in_compound = self._grammar.compounds and 3 <= start <= len(written) - 5
            if in_compound or re.fullmatch(self._grammar.clitics, written[:start]):
                yield written[start:]

    def _is_derived(self, part: str, written: str) -> bool:
        word = fold(written)
        if (prefix := _PREFIX.match(word)) and len(part) > 3 and part in self._forms.of(word[prefix.end() :]):
            return True
        shared = Prefix.similarity(part, word)
        if shared < 3:
            return False
        if word.rstrip("ー") == part.rstrip("ー"):
            return True
        if shared >= len(part) - 1 and _SLAVIC_ADJECTIVE.fullmatch(word[shared:]) and is_slavic(self._lang):
            return True
        known = lemmas(written, self._lang)
        if not known:
            return shared >= max(5, len(part) - 2)
        if root := self._grammar.verb_root(part):
            return shared >= max(len(root), 4) and any(map(_ACTION_NOUN.search, known))
        root = _ACTION_NOUN.sub("", part)
        is_verb = any(map(self._grammar.verb_root, known)) and written.islower()
        # A word that differs in its last letter alone is another word: cartello, cartella.
        return (is_verb and shared >= max(5, len(root) - 1)) or (
            shared >= len(part) - 1 >= 6 and len(word) != len(part)
        )


def _places(fits: Sequence[Sequence[Fit | None]], first: int, reach: int) -> list[int] | None:
    """A different word for each part, among the `reach` words from `first`."""
    places: list[int] = []
    for row in fits:
        window = range(first, min(first + reach, len(row)))
        place = next((index for index in window if row[index] and index not in places), None)
        if place is None:
            return None
        places.append(place)
    return places
