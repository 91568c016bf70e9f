"""What the local models of meaning can measure for other tools.

These are tasks: call them through `models.worker.run_task`, with about `PER_TASK` items at a time. They read
a text as it is, so they suit sentences without markup. The first call downloads the models that it needs.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from mtprobe.models.entailment import infer_both_ways
from mtprobe_validators.meaning.evidence import Token
from mtprobe_validators.text import UNSPACED

PER_TASK = 24

# In a script without spaces, each token counts as a word.
_WORD = re.compile(rf"[^\s{UNSPACED}]+")
# Entailment decides. Similarity settles the cases in which it sees no difference.
_SIMILARITY_WEIGHT = 20


class Word(NamedTuple):
    start: int
    end: int
    # The mean cosine between its tokens and their nearest in the translation. Under 0.6 it left little trace.
    cover: float


class Match(NamedTuple):
    # The source's words without their punctuation, in order.
    words: list[Word]
    source_vector: list[float]
    translation_vector: list[float]


class Contrast(NamedTuple):
    """Two sources that differ in one point, with a translation of each."""

    source: str
    other_source: str
    translation: str
    other_translation: str


def vectors(texts: Sequence[str]) -> list[list[float]]:
    """A vector of length 1 for each text, near that of its translation in any language. A blank has zeros."""
    from mtprobe.meaning.alignment import read
    from mtprobe.models.stack import WIDTH

    known = read(filter(str.strip, texts))
    return [known[text].vector().tolist() if text in known else [0.0] * WIDTH for text in texts]


def matches(pairs: Sequence[tuple[str, str]]) -> list[Match]:
    """For each source and translation, neither of them blank, all that one pass of the encoder gives."""
    from mtprobe.meaning.alignment import align, read

    known = read(text for pair in pairs for text in pair)
    results = []
    for source, translation in pairs:
        ours, theirs = known[source], known[translation]
        word_at = {at: word.start() for word in _WORD.finditer(source) for at in range(*word.span())}
        pieces: dict[int | None, list[Token]] = {}
        for token in sorted(
            token for each in align(ours, theirs) if each.source for token in each.source.tokens
        ):
            pieces.setdefault(word_at.get(token.start, -token.start), []).append(token)
        words = [
            Word(tokens[0].start, tokens[-1].end, sum(each.cover for each in tokens) / len(tokens))
            for tokens in pieces.values()
        ]
        results.append(Match(words, ours.vector().tolist(), theirs.vector().tolist()))
    return results


def leanings(contrasts: Sequence[Contrast]) -> list[tuple[float, float]]:
    """For both translations, how much better each fits its own source than the other. Above 0 is right.

    Equal translations lean one way, so one of them is always wrong.
    """
    pairs = list(dict.fromkeys((one, other) for each in contrasts for one in each[:2] for other in each[2:]))
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    vector = dict(zip(texts, vectors(texts), strict=True))
    fit = {
        (source, translation): sum(math.log(max(way.entailment, 1e-9)) for way in ways)
        + _SIMILARITY_WEIGHT * sum(a * b for a, b in zip(vector[source], vector[translation], strict=True))
        for (source, translation), ways in zip(pairs, infer_both_ways(pairs), strict=True)
    }
    return [
        (fit[one, first] - fit[other, first], fit[other, second] - fit[one, second])
        for one, other, first, second in contrasts
    ]
