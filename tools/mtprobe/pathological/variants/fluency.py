"""Asks a masked language model whether an edit leaves a sentence that someone could have written."""

from collections.abc import Iterator, Sequence

from mtprobe.models.reference import ModelRef
from mtprobe.pathological.difference import difference, neighbours
from mtprobe.pathological.variants.proposals import Gap, likelihoods

# How far the log probability may fall: of a new word below the old one's, or of the two words at a seam.
_ABSURD = 6.0
_ILL_FORMED = 4.0


def are_fluent(model: ModelRef, pairs: Sequence[tuple[str, str]]) -> list[bool]:
    """For each source and variant. Measured against the source, so that a rare word counts for nothing."""
    compared = [list(_gaps(*pair)) for pair in pairs]
    gaps = list(dict.fromkeys(gap for each in compared for both in each for gap in both))
    likelihood = dict(zip(gaps, likelihoods(model, gaps), strict=True))
    falls = [sum(likelihood[old] - likelihood[new] for old, new in each) for each in compared]
    return [
        fall < (_ABSURD if difference(*pair).second_words else _ILL_FORMED)
        for pair, fall in zip(pairs, falls, strict=True)
    ]


def _gaps(source: str, variant: str) -> Iterator[tuple[Gap, Gap]]:
    change = difference(source, variant)
    sides = (source, change.first_span), (variant, change.second_span)
    ours, theirs = (
        [
            Gap(text[:start], text[start:end], text[end:])
            for start, end in ([span] if change.second_words else neighbours(text, *span))
        ]
        for text, span in sides
    )
    return zip(ours, theirs, strict=False)
