"""The few numbers that the rule weighs, from what the models measured about a pair of sentences."""

import math
import re
from typing import NamedTuple

from mtprobe_validators.meaning.evidence import Evidence, Excerpt
from mtprobe_validators.meaning.prose import STAND_IN
from mtprobe_validators.meaning.sentences import CLOSERS

# A token that is covered worse than this counts towards a gap, and one that has its own match against it.
_COVERED, _MATCHED = 0.7, 0.1
_WIDEST_GAP = 2.0
# Translations of this many tokens are at least this similar. Shorter ones may be freer.
_FULL_LENGTH, _USUAL_SIMILARITY = 12, 0.65
# How far the two sides' likeness to a negation differs by chance, and how much further where it is sure.
_NEGATION_NOISE, _NEGATION_RANGE = 0.08, 0.1
_CERTAINTY = 1e-4
# With the marks of Greek and Armenian, and the Japanese question that ends in a full stop.
_MAY_ASK = re.compile("[?？؟;\u037e\u055e]|か。")
_PLACEHOLDER = re.compile(rf"(?<![A-Za-z]){STAND_IN}(?![A-Za-z])")


class Gap(NamedTuple):
    """The run of tokens that the other side covers worst."""

    size: float
    start: int
    end: int


def gap_in(excerpt: Excerpt) -> Gap:
    worst, size, start = Gap(0.0, excerpt.start, excerpt.end), 0.0, 0
    for token in excerpt.tokens:
        lack = _COVERED - token.cover
        start = start if size else token.start
        size = max(0.0, size + (min(lack, 0) - _MATCHED if token.mutual else lack))
        worst = max(worst, Gap(size, start, token.end), key=lambda each: each.size)
    return worst


def cover_of(excerpt: Excerpt) -> float:
    return sum(token.cover for token in excerpt.tokens) / len(excerpt.tokens)


def negation_in(excerpt: Excerpt) -> float:
    return max(token.negation for token in excerpt.tokens)


def of_alignment(source: Excerpt, hypothesis: Excerpt, similarity: float) -> dict[str, float]:
    """Both sides must have tokens."""
    length = min(1, max(len(source.tokens), len(hypothesis.tokens)) / _FULL_LENGTH)
    imbalance = abs(negation_in(source) - negation_in(hypothesis))
    return {
        "similarity": similarity,
        "distance": max(0, _USUAL_SIMILARITY - similarity) * length,
        "cover": (cover_of(source) + cover_of(hypothesis)) / 2,
        "matched": sum(token.mutual for token in source.tokens) / len(source.tokens),
        "lost": math.sqrt(min(gap_in(source).size, _WIDEST_GAP)),
        "extra": math.sqrt(min(gap_in(hypothesis).size, _WIDEST_GAP)),
        "negation": min(1, max(0, imbalance - _NEGATION_NOISE) / _NEGATION_RANGE),
        "unasked": _ends_in("?？؟", source)
        and _ends_in(".!。！।۔", hypothesis)
        and not _MAY_ASK.search(hypothesis.text),
        "placeholder": bool(_PLACEHOLDER.search(source.text)),
        "length": length,
    }


def of_entailment(evidence: Evidence) -> dict[str, float]:
    """Log odds, for the directions that have been asked."""
    signals = {}
    if evidence.forward:
        signals["follows"], signals["denies"] = map(log_odds, evidence.forward)
    if evidence.backward:
        signals["implies"], signals["denied"] = map(log_odds, evidence.backward)
    return signals


def _ends_in(marks: str, excerpt: Excerpt) -> bool:
    return excerpt.text.rstrip(CLOSERS).endswith(tuple(marks))


def log_odds(probability: float) -> float:
    bounded = min(max(probability, _CERTAINTY), 1 - _CERTAINTY)
    return math.log(bounded / (1 - bounded))
