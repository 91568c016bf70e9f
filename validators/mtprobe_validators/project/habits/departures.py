"""Telling another choice of word from another form of the same word, and from a word left out."""

import re
from difflib import SequenceMatcher

from mtprobe_validators.language.terms import english_nouns_of, terms_of
from mtprobe_validators.project.habits.pieces import pieces_of, searchable
from mtprobe_validators.project.habits.renderings import Rendering, Renderings
from mtprobe_validators.project.habits.usage import Usage

_ALIKE = 0.7


def replaces_term(usage: Usage, usual: Rendering, known: Renderings) -> bool:
    """Whether the translation has more words than the source's other words account for."""
    if not _is_the_noun(usual.term, usage):
        return False
    others = [term for term in terms_of(usage.source) if term != usual.term]
    pieces = [piece for piece in pieces_of(usage.text) if not known.is_common(piece.stem)]
    spare, accounted, reach = 0, set[str](), 0
    for stem, start, end in pieces:
        word = searchable(usage.text[start:end])
        if word.startswith(usual.stem[:2]) and _are_alike(word, searchable(usual.word)):
            return False
        terms = {term for term in others if term.startswith(stem) or known.explains(term, stem, usage)}
        accounted |= terms
        # Pieces of an unspaced script overlap.
        if start >= reach or terms:
            spare, reach = spare + (not terms), end
    return spare > len(others) - len(accounted)


def same_wording(text: str, other: str) -> bool:
    """But for case, punctuation, the order of words and their endings."""
    ours, theirs = (re.sub(r"\W+", "", searchable(each)) for each in (text, other))
    if ours == theirs:
        return True
    return all(
        (pieces := pieces_of(one)) and all(piece.stem in whole for piece in pieces)
        for one, whole in ((text, theirs), (other, ours))
    )


def _is_the_noun(term: str, usage: Usage) -> bool:
    """Not a verb, a noun that only describes another, or part of a name that the translation keeps."""
    if term not in english_nouns_of(usage.source):
        return bool(re.match(rf"(?i){re.escape(term)}(?:e?s)?(?:\W*$| \w+ed\b| not\b| name\b)", usage.source))
    return (
        not re.search(rf"[\"'“ ]{re.escape(term.capitalize())}", usage.source)
        or term not in usage.text.lower()
    )


def _are_alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, word[:40], other[:40]).ratio() >= _ALIKE
