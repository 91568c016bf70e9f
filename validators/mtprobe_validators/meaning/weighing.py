"""Turns the models' evidence about a passage into doubts, each on the words that it concerns."""

import math
import re
import unicodedata

from mtprobe_validators.meaning import signals
from mtprobe_validators.meaning.doubts import Doubt
from mtprobe_validators.meaning.evidence import Evidence, Excerpt
from mtprobe_validators.meaning.scores import ADDED, ALTERED, OMITTED, REVERSED, SCORES, UNRELATED, Signals
from mtprobe_validators.text import UNSPACED

# Part of the signature and of the cache's keys: raise it when a verdict of the local check can change.
VERSION = "1"

# A side that is covered this well is translated, whatever else stands beside it.
_TRANSLATED = 0.7
# A sentence without a counterpart must have this many characters or tokens: "Dr." is none.
_SENTENCE_CHARACTERS, _SENTENCE_TOKENS = 6, 3
_ODDS_PER_COVER = 20
# The bounds of the two kinds that are errors. A short label may be rendered too freely to be sure.
_SURE_TOKENS = 5
_SURELY_UNRELATED, _SURELY_REVERSED = 5.0, 3.5
# A word is named as a negation only if it is this like one.
_NEGATION = 0.6
# The log odds of a contradiction above which an altered text is called one.
_DENIAL = -1.0
# The entailment model would read only the beginning of more.
_ENTAILMENT_CHARACTERS = 1200
_UNSPACED = re.compile(f"[{UNSPACED}]")


def needs_entailment(evidence: Evidence) -> bool:
    """Whether the directions that have not been asked yet could change the verdict."""
    known = _signals(evidence)
    if not known or sum(map(len, evidence.texts)) > _ENTAILMENT_CHARACTERS:
        return False
    if _is_unrelated(evidence, known) and UNRELATED.bounds(known)[0] > _SURELY_UNRELATED:
        return False
    return any(score.bounds(known)[1] > 0 for score in SCORES)


def weigh(passage: list[Evidence], source: str, hypothesis: str) -> list[Doubt]:
    doubts = [_doubt(each) for each in passage]
    paired = [doubt for doubt, each in zip(doubts, passage, strict=True) if each.source and each.hypothesis]
    unrelated = [doubt for doubt in paired if doubt and doubt.kind == "unrelated"]
    if unrelated and len(unrelated) == len(paired):
        return [max(unrelated, key=lambda each: each.confidence)._replace(start=0, end=len(hypothesis))]
    return [
        _on_whole_words(doubt, source if doubt.side == "source" else hypothesis)._replace(
            is_sure=doubt.is_sure and doubt.kind != "unrelated"
        )
        for doubt in doubts
        if doubt
    ]


def _signals(evidence: Evidence) -> Signals:
    source, hypothesis = evidence.source, evidence.hypothesis
    if not (source and hypothesis and source.tokens and hypothesis.tokens):
        return {}
    return signals.of_alignment(source, hypothesis, evidence.similarity) | signals.of_entailment(evidence)


def _doubt(evidence: Evidence) -> Doubt | None:
    source, hypothesis, known = evidence.source, evidence.hypothesis, _signals(evidence)
    if not (source and hypothesis and known):
        return _alone("omission", source) or _alone("addition", hypothesis)
    score = max(SCORES, key=lambda each: each.of(known))
    odds = score.of(known)
    if odds <= 0:
        return None
    confidence, whole = _probability(odds), (hypothesis.start, hypothesis.end)
    is_negated = max(map(signals.negation_in, (source, hypothesis))) >= _NEGATION
    if (
        is_negated
        and known["negation"] >= 0.5
        and (odds := REVERSED.of(known)) > 0
        and UNRELATED.of(known) <= 0
    ):
        return _negation(
            source, hypothesis, confidence, is_sure=odds > _SURELY_REVERSED and known["negation"] == 1
        )
    if _is_unrelated(evidence, known):
        shorter = min(len(source.tokens), len(hypothesis.tokens))
        is_sure = shorter >= _SURE_TOKENS and UNRELATED.of(known) > _SURELY_UNRELATED
        return Doubt("unrelated", *whole, confidence, is_sure)
    if score is REVERSED or (score is ALTERED and max(known["denies"], known["denied"]) > _DENIAL):
        return Doubt("contradiction", *whole, confidence)
    if score is OMITTED or (score is UNRELATED and known["lost"] > known["extra"]):
        return Doubt("omission", *signals.gap_in(source)[1:], confidence)
    if score is ADDED and known["unasked"]:
        return Doubt("answer", *whole, confidence)
    return Doubt("addition", *signals.gap_in(hypothesis)[1:], confidence)


def _is_unrelated(evidence: Evidence, known: Signals) -> bool:
    sides = filter(None, (evidence.source, evidence.hypothesis))
    return UNRELATED.of(known) > 0 and max(map(signals.cover_of, sides)) < _TRANSLATED


def _alone(kind: str, excerpt: Excerpt | None) -> Doubt | None:
    """Sentences that have no counterpart, unless their words are found elsewhere."""
    if not (excerpt and excerpt.tokens):
        return None
    odds = _ODDS_PER_COVER * (_TRANSLATED - signals.cover_of(excerpt))
    is_sentence = len(excerpt.text) >= _SENTENCE_CHARACTERS or len(excerpt.tokens) >= _SENTENCE_TOKENS
    return Doubt(kind, excerpt.start, excerpt.end, _probability(odds)) if odds > 0 and is_sentence else None


def _negation(source: Excerpt, hypothesis: Excerpt, confidence: float, *, is_sure: bool) -> Doubt:
    negated = max(source, hypothesis, key=signals.negation_in)
    word = max(negated.tokens, key=lambda token: token.negation)
    kind = "lost_negation" if negated is source else "added_negation"
    return Doubt(kind, word.start, word.end, confidence, is_sure)


def _on_whole_words(doubt: Doubt, text: str) -> Doubt:
    def joins(before: int) -> bool:
        pair = text[before : before + 2]
        return len(pair) == 2 and all(map(_is_in_word, pair))

    start, end = doubt.start, doubt.end
    while start and joins(start - 1):
        start -= 1
    while joins(end - 1):
        end += 1
    return doubt._replace(start=start, end=end)


def _is_in_word(character: str) -> bool:
    return (unicodedata.category(character)[0] in "LMN" or character in "'’") and not _UNSPACED.match(
        character
    )


def _probability(odds: float) -> float:
    return min(0.99, 1 / (1 + math.exp(-odds)))
