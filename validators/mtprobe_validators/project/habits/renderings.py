"""How a project renders a word of its source: by the word that comes and goes with it in the translations."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from mtprobe_validators.language.inflection import grammar_of
from mtprobe_validators.language.terms import english_nouns_of, terms_of
from mtprobe_validators.project.habits.pieces import phrase_around, pieces_of, searchable
from mtprobe_validators.project.habits.usage import Usage

# The shortest strings of a term propose its rendering, and decide how it is worded.
_PROPOSERS = 3
_WORDERS = 9
_MOST_COUNTED = 200
_LEAST_ASSOCIATION = 0.5


class Rendering(NamedTuple):
    term: str
    # The word as a short string has it, and the stems of the words that nearly always go with it.
    word: str
    stem: str
    companions: frozenset[str]
    # Every form of the word holds one of these.
    stems: frozenset[str]
    # Of the `total` strings that have the term, how many have this rendering.
    uses: int
    total: int
    # From 0 to 1: how seldom either is seen without the other (Dice's coefficient).
    association: float


class Renderings:
    """Each term is learnt when it is first asked for."""

    def __init__(self, usages: Iterable[Usage], lang: str) -> None:
        self._grammar = grammar_of(lang)
        self._holders: defaultdict[str, list[Usage]] = defaultdict(list)
        self._searchable: dict[Usage, str] = {}
        for usage in sorted(usages, key=lambda usage: len(usage.source)):
            self._searchable[usage] = searchable(usage.text)
            for term in terms_of(usage.source):
                self._holders[term].append(usage)
        self._occurrences = cache("\n".join(self._searchable.values()).count)
        self.of = cache(self._of)
        self.wording = cache(self._wording)
        self.is_noun = cache(self._is_noun)

    def is_used_in(self, rendering: Rendering, usage: Usage) -> bool:
        return _has_any(self._searchable.get(usage) or searchable(usage.text), rendering.stems)

    def count(self, term: str) -> int:
        return len(self._holders.get(term, ()))

    def _wording(self, rendering: Rendering) -> str:
        """As the project writes it: in the string that is the term alone, or else most often.

        A form that only adds an ending to another gives way to it.
        """
        usages = self._holders[rendering.term][:_WORDERS]
        phrases = Counter[str]()
        for usage in usages:
            if phrase := phrase_around(usage.text, rendering.stem, rendering.companions):
                phrases[phrase] += _WORDERS if usage.source.casefold() == rendering.term else 1
        usual = max(phrases, key=lambda each: (phrases[each], -len(each)), default=rendering.word)
        bare = (each for each in phrases if usual.startswith(each) and usual[len(each) :].isalpha())
        return usual if self.stands_alone(rendering.term) else min(bare, key=len, default=usual)

    def stands_alone(self, term: str) -> bool:
        return any(usage.source.casefold() == term for usage in self._holders[term][:_WORDERS])

    def explains(self, term: str, stem: str, beside: Usage) -> bool:
        """Whether the other strings that have `term` often have this word."""
        texts = [
            self._searchable[each] for each in self._holders.get(term, [])[:_MOST_COUNTED] if each != beside
        ]
        return 10 * sum(stem in text for text in texts) > len(texts)

    def is_common(self, stem: str) -> bool:
        return self._occurrences(stem) > max(8, len(self._searchable) / 12)

    def _is_noun(self, term: str) -> bool:
        usages = self._holders.get(term, [])
        return 4 * sum(term in english_nouns_of(each.source) for each in usages) >= len(usages)

    def _of(self, term: str) -> Rendering | None:
        usages = self._holders.get(term, [])
        texts = [self._searchable[usage] for usage in usages]
        sample, together = texts[:: len(texts) // _MOST_COUNTED + 1], "\n".join(texts)
        proposed = {
            stem: usage.text[start:end]
            for usage in reversed(usages[:_PROPOSERS])
            for stem, start, end in pieces_of(usage.text)
        }
        scores, shares = {}, {}
        for stem in proposed:
            if (count := together.count(stem)) <= _LEAST_ASSOCIATION * len(sample):
                continue
            if (share := sum([stem in text for text in sample]) / len(sample)) > _LEAST_ASSOCIATION:
                specificity = count / max(1, self._occurrences(stem))
                shares[stem] = share
                scores[stem] = 2 * share * specificity / (share + specificity)
        best = max(scores, key=lambda stem: (scores[stem], len(stem)), default="")
        if scores.get(best, 0) < _LEAST_ASSOCIATION:
            return None
        stems = frozenset({best, *(stem for stem, _ in self._grammar.stems_of(searchable(proposed[best])))})
        companions = frozenset(
            stem
            for stem, score in scores.items()
            if score > 0.8 * scores[best] and shares[stem] > 0.85 * shares[best]
        )
        uses = sum(best in text or _has_any(text, stems) for text in texts)
        return Rendering(term, proposed[best], best, companions, stems, uses, len(texts), scores[best])


def _has_any(text: str, stems: Iterable[str]) -> bool:
    return any(map(text.__contains__, stems))
