"""Whether a repeated term that a translation has too few times was replaced, or only referred back to."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from mtprobe_validators.locales import language_of
from mtprobe_validators.terms.glossary import Occurrence
from mtprobe_validators.terms.lexicon import Match
from mtprobe_validators.terms.words import split_sentences

_OPENS_FIELD = re.compile(r"(?:^|[\[|\n\t])[ ]*$")
_CLOSES_FIELD = re.compile(r"[ ]*(?:$|[\]|\n\t])")
# A long sentence can be recast so that it needs no word for the term.
_LONGEST_SENTENCE = 80
# Words that can stand for a noun, in the languages that seldom just leave it out.
_PRONOUNS = {
    "de": re.compile(
        r"\b(?:(?i:e[rs]|ih[nm]|d(?:as|essen|eren|ort)|sein\w*|dar?(?:an|auf|aus|in|mit|von|zu|für))"
        r"|^(?:Sie|Ihr\w*)|sie|ihr\w*|(?i:dies|ein|kein|jed|welch)\w*(?= [a-zäöü]|\W*$))\b"
    ),
    "nl": re.compile(
        r"(?i)\b(?:hij|hem|ze|zij|dit|deze|die|er\w{0,5}|daar\w*|hier\w+|zijn|het (?:is|wordt|moet|kan))\b"
    ),
    "fr": re.compile(
        r"(?i)\b(?:ils?|elles?|lui|y|en|s(?:on|a|es)|leurs?|cel(?:ui|le|les|a)|ceux|derni\w+"
        r"|l(?:es? |a |['’])\w+(?:er|ir|re|ez)|(?<=-)l(?:es?|a))\b"
    ),
    "en": re.compile(r"(?i)\b(?:its?|they|them|their|ones?|there|th(?:is|at|ese|ose))\b"),
}


def is_replaced(
    places: Sequence[Occurrence], renderings: Sequence[Match], source: str, text: str, lang: str
) -> bool:
    """True where nothing but another word can be standing for the term."""
    if all(_stands_alone(place, source) for place in places):
        return True
    pronoun = _PRONOUNS.get(language_of(lang))
    originals, sentences = split_sentences(source), split_sentences(text)
    if pronoun is None or len(originals) != len(sentences):
        return False
    wanting = _holding(originals, [place.start for place in places if place.certain])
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
