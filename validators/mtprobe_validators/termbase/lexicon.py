"""Finding a set of terms in a text, in any of their forms."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mtprobe_validators.language.words import Word, folded_words
from mtprobe_validators.termbase.forms import Fit, Forms
from mtprobe_validators.text import MASK

# What a glossary cites with a term but a sentence need not repeat: a note, a reflexive pronoun, "to",
# and the endings of Japanese verbs and adjectives.
_CITATION = re.compile(
    r"(?<=\S) \([^()]*\)$|^(?:sich|zich|se|to) (?=\S+$)|^s['’](?=\w+r$)| (?:się|se|sa|sig)$"
    r"|(?<=[\u3400-\u9fffァ-ー])(?:する|します|される)$|(?<=[\u3400-\u9fff])[うくぐすつぬぶむるいな]$"
    r"|(?<=[\u3400-\u9fff][ぁ-ん])[るい]$|(?<=\S)[.:…。]+$"
)
_HYPHEN = re.compile(r"(?<=\w)[-\u2010\u2011・](?=\w)")
_SPACE_IN_COMPOUND = re.compile(r"(?<=[가-힣ァ-ー]) (?=[가-힣ァ-ー])")


class Match(NamedTuple):
    term: str
    start: int
    end: int
    fit: Fit


@dataclass(slots=True)
class _Node:
    following: dict[str, "_Node"] = field(default_factory=dict)
    terms: list[tuple[str, Fit]] = field(default_factory=list)


def bare(term: str) -> str:
    """A term without what only its citation in a glossary adds."""
    return _CITATION.sub("", term) or term


class Lexicon:
    """Terms in a tree of their words, so that a search takes as long for many terms as for few."""

    def __init__(self, terms: Iterable[str], lang: str) -> None:
        self._root = _Node()
        vocabulary: set[str] = set()
        for term in terms:
            for words, fit in _spellings(term).items():
                vocabulary.update(words)
                node = self._root
                for word in words:
                    node = node.following.get(word) or node.following.setdefault(word, _Node())
                node.terms.append((term, fit))
        self.forms = Forms(vocabulary, lang)

    def find(self, text: str, words: Sequence[Word]) -> list[Match]:
        """Every occurrence of every term among the `words` of `text`, overlapping ones included."""
        return [match for index in range(len(words)) for match in self._starting_at(index, text, words)]

    def _starting_at(self, first: int, text: str, words: Sequence[Word]) -> Iterator[Match]:
        paths = [(self._root, first, Fit.EXACT)]
        while paths:
            node, index, fit = paths.pop()
            if index > first and MASK in text[words[index - 1].end : words[index].start]:
                # Markup between two words may be a tag, or a placeholder that parts them.
                fit = Fit.LIKELY
            for spelling, last, spelling_fit in _readings(text, words, index):
                for word, word_fit in self.forms.of(spelling).items():
                    reached = node.following.get(word)
                    if reached is None or (last > index and not _spans_both(word, word_fit, words[last])):
                        continue
                    so_far = min(fit, word_fit, spelling_fit)
                    for term, term_fit in reached.terms:
                        yield Match(term, words[first].start, words[last].end, min(so_far, term_fit))
                    if reached.following and last + 1 < len(words):
                        paths.append((reached, last + 1, so_far))


def _spellings(term: str) -> dict[tuple[str, ...], Fit]:
    """A term as written, and closed up: `e-mail` is also `email`, and `user account` may be `useraccount`."""
    core = bare(term)
    spellings = {
        folded_words(core.replace(" ", "")): Fit.LIKELY,
        folded_words(_SPACE_IN_COMPOUND.sub("", _HYPHEN.sub("", core))): Fit.INFLECTED,
        folded_words(core): Fit.INFLECTED if len(core) > 1 else Fit.LIKELY,
        folded_words(term): Fit.EXACT,
    }
    return {words: fit for words, fit in spellings.items() if words}


def _readings(text: str, words: Sequence[Word], index: int) -> Iterator[tuple[str, int, Fit]]:
    """The word at `index`, and that word closed up with the next where writers differ on the gap."""
    word = words[index]
    yield word.folded, index, Fit.EXACT
    is_close = index + 1 < len(words) and words[index + 1].start == word.end + 1
    if is_close and (_HYPHEN.match(text, word.end) or _SPACE_IN_COMPOUND.match(text, word.end)):
        yield word.folded + words[index + 1].folded, index + 1, Fit.INFLECTED


def _spans_both(word: str, fit: Fit, second: Word) -> bool:
    """Whether a match in two words closed up needs both of them."""
    return fit > Fit.LIKELY and second.folded[0] in word[1:]


def longest_first(matches: Iterable[Match]) -> list[Match]:
    """The matches that no longer or surer one overlaps, in the text's order.

    Several terms may share one word, as parts of a compound or as equally good readings.
    """
    kept: dict[tuple[int, str], Match] = {}
    owners: dict[int, Match] = {}
    for match in sorted(matches, key=lambda m: (m.start - m.end, -m.fit, -len(m.term))):
        rivals = {owners[at] for at in range(match.start, match.end) if at in owners}
        if all(_can_share(match, rival) for rival in rivals):
            kept.setdefault((match.start, match.term), match)
            owners.update(dict.fromkeys(range(match.start, match.end), rivals.pop() if rivals else match))
    return sorted(kept.values(), key=lambda match: match.start)


def _can_share(match: Match, rival: Match) -> bool:
    same_words = (match.start, match.end, match.fit) == (rival.start, rival.end, rival.fit)
    return same_words and (match.fit > Fit.LIKELY or match.term.casefold() not in rival.term.casefold())
