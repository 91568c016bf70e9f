"""Telling another choice of word from another form of the same word, and from a word left out."""

import re
from difflib import SequenceMatcher

from mtprobe_validators.language.terms import english_nouns_of, terms_of
from mtprobe_validators.project.habits.pieces import pieces_of, searchable
from mtprobe_validators.project.habits.renderings import Rendering, Renderings
from mtprobe_validators.project.habits.usage import Usage

_ALIKE = 0.7


def replaces_term(usage: Usage, usual: Rendering, known: Renderings, *, is_new: bool) -> bool:
    """Whether the translation has a word that the source's other words do not account for."""
    if _is_a_kept_name(usual.term, usage) or not _is_the_noun(usual.term, usage.source, is_new=is_new):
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
    # A new string brings new words to both sides, so they cannot be counted off against each other.
    return spare > (0 if is_new else len(others) - len(accounted))


def same_wording(text: str, other: str) -> bool:
    """But for case, punctuation, the order of words and their endings."""
    ours, theirs = (re.sub(r"\W+", "", searchable(each)) for each in (text, other))
    if ours == theirs:
        return True
    return all(
        (pieces := pieces_of(one)) and all(piece.stem in whole for piece in pieces)
        for one, whole in ((text, theirs), (other, ours))
    )


def _is_the_noun(term: str, source: str, *, is_new: bool) -> bool:
    """A noun that only describes another is often reworded, so it counts only in a new string."""
    word = re.escape(term)
    if term in english_nouns_of(source):
        return True
    if is_new:
        return not re.search(
            rf"(?i)\b(?:to|can|not|must|should|please) {word}|{word} (?:an?|the|your|this)\b", source
        )
    return bool(re.match(rf"(?i){word}(?:e?s)?(?:\W*$| \w+ed\b| not\b| name\b)", source))


def _is_a_kept_name(term: str, usage: Usage) -> bool:
    """As `Podcast` in `Search Podcast Index`, where the translation has it too."""
    return term in usage.text.lower() and bool(
        re.search(rf"[\"'“ ]{re.escape(term.capitalize())}", usage.source)
    )


def _are_alike(word: str, other: str) -> bool:
    return SequenceMatcher(None, word[:40], other[:40]).ratio() >= _ALIKE
