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
# Words that can stand for a noun, in the languages that seldom just leave an object out.
_PRONOUNS = {
    "de": re.compile(
        r"\b(?:(?i:e[rs]|ih[nm]|d(?:essen|eren|ort)|sein\w*|dar?(?:an|auf|aus|in|mit|von|zu|für))"
        r"|^(?:Sie|Ihr\w*)|sie|ihr\w*|(?i:das\b|dies|ein|kein|jed|welch)\w*(?= [a-zäöü]|\W*$))\b"
    ),
    "nl": re.compile(
        r"(?i)\b(?:hij|hem|ze|zij|dit|deze|die|er\w{0,5}|daar\w*|hier\w+|zijn|het (?:is|wordt|moet|kan))\b"
    ),
    "fr": re.compile(
        r"(?i)\b(?:ils?|elles?|lui|y|en|s(?:on|a|es)|leurs?|cel(?:ui|le|les|a)|ceux|derni\w+"
        r"|l(?:es? |a |['’])\w+(?:er|ir|re|ez)|(?<=-)l(?:es?|a))\b"
    ),
    "en": re.compile(r"(?i)\b(?:its?|they|them|their|ones?|there|th(?:is|at|ese|ose))\b"),
    "es": re.compile(
        r"(?i)\b(?:lo|les?|sus?|él|ell[oa]s?|all[íá]|ahí|mism\w+|(?:no|se|[mt]e|ya) l[oa]s?|^l[oa]s?"
        r"|\w*(?:[áéíóú]\w+|[aei]r)l[oae]s?|(?:es[tae]+|un[oa]|otr[oa])(?=\W*$))\b"
    ),
    "it": re.compile(
        r"(?i)\b(?:l[oi]|ne|[cv]i|l[ìà]|ess[oaie]|su[oaie]+|loro|(?:non|[smt]e) l[ae]|^l[ae]"
        r"|\w{2,}[aeir](?:l[oaie]|ne)|(?:quest|un|altr)[oa](?=\W*$))\b"
    ),
    "pl": re.compile(r"(?i)\b(?:on[aoie]?|go|j[ąe]|je[jg]o?|i(?:ch|m)|ni[emąc]\w*|tam|to|któr\w+)\b"),
    "ru": re.compile(r"(?i)\b(?:он[аои]?|н?(?:его|е[её]|ему|ей|и[хм]|ими)|н[её]м|там|туда|это|котор\w+)\b"),
}
_DROP_SUBJECTS = frozenset({"es", "it", "pl", "ru"})
# A term this near the start of an English sentence is its subject: "Your folder is empty".
_SUBJECT_REACH = len("Your ")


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
    offsets = [place.start for place in places if place.certain]
    if language_of(lang) in _DROP_SUBJECTS:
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
