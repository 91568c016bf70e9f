"""Whether a repeated term that a translation has too few times was replaced, or only referred back to."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from mtprobe_validators.language.function_words import DROP_SUBJECTS, PRONOUNS
from mtprobe_validators.language.tags import language_of
from mtprobe_validators.language.words import split_sentences
from mtprobe_validators.termbase.glossary import Occurrence
from mtprobe_validators.termbase.lexicon import Match

_OPENS_FIELD = re.compile(r"(?:^|[\[|\n\t])[ ]*$")
_CLOSES_FIELD = re.compile(r"[ ]*(?:$|[\]|\n\t])")
# A long sentence can be recast so that it needs no word for the term.
_LONGEST_SENTENCE = 80
# A term this near the start of an English sentence is its subject: "Your folder is empty".
_SUBJECT_REACH = len("Your ")


def is_replaced(
    places: Sequence[Occurrence], renderings: Sequence[Match], source: str, text: str, lang: str
) -> bool:
    """True where nothing but another word can be standing for the term."""
    if all(_stands_alone(place, source) for place in places):
        return True
    pronoun = PRONOUNS.get(language_of(lang))
    originals, sentences = split_sentences(source), split_sentences(text)
    if pronoun is None or len(originals) != len(sentences):
        return False
    offsets = [place.start for place in places if place.certain]
    if language_of(lang) in DROP_SUBJECTS:
        subjects = {each.start() + gap for each in originals for gap in range(_SUBJECT_REACH + 1)}
        offsets = [offset for offset in offsets if offset not in subjects]
    wanting = _holding(originals, offsets)
    wanting = {index for index in wanting if len(originals[index][0]) <= _LONGEST_SENTENCE}
    lacking = wanting - _holding(sentences, [match.start for match in renderings])
    # A sentence that simply leaves the term out comes out shorter.
    return any(
        len(sentences[i][0]) >= len(originals[i][0]) and not pronoun.search(sentences[i][0]) for i in lacking
    )


def _holding(sentences: Sequence[re.Match[str]], offsets: Sequence[int]) -> set[int]:
    starts = [sentence.start() for sentence in sentences]
    return {bisect_right(starts, offset) - 1 for offset in offsets}


def _stands_alone(place: Occurrence, source: str) -> bool:
    before = source[max(place.start - 8, 0) : place.start]
    return bool(_OPENS_FIELD.search(before) and _CLOSES_FIELD.match(source, place.end))
