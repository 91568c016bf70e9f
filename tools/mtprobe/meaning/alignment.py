"""Matches the tokens of a source with those of its translation, and through them the sentences."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate

import torch
from torch import Tensor

from mtprobe.models.crosslingual import Encoded, encode
from mtprobe_validators.meaning.evidence import Evidence, Excerpt, Token
from mtprobe_validators.meaning.sentences import groups, sentences

# A sentence's counterpart is sought this many sentences to either side, which keeps long texts linear.
_REACH = 40
# Two sentences are linked where this share of the shorter one's tokens has its match in the other,
_LINKING_SHARE = 0.25
_MATCH = 0.55
# or where each is the other's nearest, and at least this near.
_LINKING_SIMILARITY = 0.55

# A negation in any language lies near one of these, be it a word or an ending.
_NEGATIONS = {
    "This is not possible.": "not",
    "There are no results.": "no",
    "It never works.": "never",
    "You cannot do that.": "cannot",
    "Don't do it.": "t",
    "Nobody came.": "Nobody",
    "It works without help.": "without",
}


class Text:
    """A passage's sentences, encoded."""

    def __init__(self, text: str, known: Mapping[str, Encoded]) -> None:
        self.text = text
        self.ranges = sentences(text)
        self.encoded = [known[text[start:end]] for start, end in self.ranges]
        self.sizes = [len(each.offsets) for each in self.encoded]
        self.firsts = [0, *accumulate(self.sizes)]
        self.sentence_of = [number for number, size in enumerate(self.sizes) for _ in range(size)]
        self.tokens = torch.cat([each.tokens for each in self.encoded])
        self.vectors = torch.stack([each.vector for each in self.encoded])
        self.negations = (self.tokens @ _negations().T).amax(1).tolist()

    def vector(self, numbers: Iterable[int] | None = None) -> Tensor:
        """Of these sentences or of all, weighted by their lengths."""
        chosen = list(range(len(self.sizes)) if numbers is None else numbers)
        total = torch.tensor([self.sizes[number] + 1.0 for number in chosen]) @ self.vectors[chosen]
        return torch.nn.functional.normalize(total, dim=0)

    def excerpt(self, numbers: list[int], matches: list[tuple[float, bool]]) -> Excerpt | None:
        if not numbers:
            return None
        tokens = [
            Token(
                self.ranges[number][0] + start, self.ranges[number][0] + end, *matches[at], self.negations[at]
            )
            for number in numbers
            for at, (start, end) in enumerate(self.encoded[number].offsets, self.firsts[number])
        ]
        text = " ".join(self.text[slice(*self.ranges[number])] for number in numbers)
        return Excerpt(text, self.ranges[numbers[0]][0], self.ranges[numbers[-1]][1], tokens)


def read(texts: Iterable[str]) -> dict[str, Text]:
    """Each distinct sentence is encoded once. No text may be blank."""
    distinct = list(dict.fromkeys(texts))
    pieces = list(dict.fromkeys(text[start:end] for text in distinct for start, end in sentences(text)))
    known = dict(zip(pieces, encode(pieces), strict=True))
    return {text: Text(text, known) for text in distinct}


def align(source: Text, hypothesis: Text) -> list[Evidence]:
    there, back = _best(source.tokens, hypothesis.tokens, source.firsts, hypothesis.firsts)
    ours, theirs = _matches(there, back), _matches(back, there)
    votes = Counter(
        (source.sentence_of[at], hypothesis.sentence_of[match])
        for at, (cover, match) in enumerate(there)
        if cover >= _MATCH and ours[at][1]
    )
    links = [
        (one, other)
        for (one, other), count in votes.items()
        if count >= _LINKING_SHARE * min(source.sizes[one], hypothesis.sizes[other])
    ]
    return [
        Evidence(
            source.excerpt(ones, ours),
            hypothesis.excerpt(others, theirs),
            float(source.vector(ones) @ hypothesis.vector(others)) if ones and others else 0.0,
        )
        for ones, others in groups(
            links + _nearest(source, hypothesis), (len(source.sizes), len(hypothesis.sizes))
        )
    ]


@cache
def _negations() -> Tensor:
    rows = []
    for (sentence, word), encoded in zip(_NEGATIONS.items(), encode([*_NEGATIONS]), strict=True):
        rows.append(encoded.tokens[[sentence[start:end] for start, end in encoded.offsets].index(word)])
    return torch.stack(rows)


_Best = list[tuple[float, int]]


def _nearest(source: Text, hypothesis: Text) -> list[tuple[int, int]]:
    one_each = (list(range(len(text.sizes) + 1)) for text in (source, hypothesis))
    there, back = _best(source.vectors, hypothesis.vectors, *one_each)
    return [
        (at, match)
        for at, (cosine, match) in enumerate(there)
        if cosine >= _LINKING_SIMILARITY and back[match][1] == at
    ]


def _matches(ours: _Best, theirs: _Best) -> list[tuple[float, bool]]:
    return [(cover, cover > 0 and theirs[match][1] == at) for at, (cover, match) in enumerate(ours)]


def _best(
    ours: Tensor, theirs: Tensor, our_firsts: list[int], their_firsts: list[int]
) -> tuple[_Best, _Best]:
    """For each vector of either side, its highest cosine with one of the other side, and which that is."""
    there: _Best = []
    covers, matches = torch.zeros(len(theirs)), torch.zeros(len(theirs), dtype=torch.long)
    count, their_count = len(our_firsts) - 1, len(their_firsts) - 1
    for number in range(count):
        start, end = our_firsts[number : number + 2]
        low = their_firsts[max(0, number * their_count // count - _REACH)]
        high = their_firsts[min(their_count, (number + 1) * their_count // count + _REACH)]
        if start == end or low == high:
            there += [(0.0, 0)] * (end - start)
            continue
        cosines = ours[start:end] @ theirs[low:high].T
        across, down = cosines.max(1), cosines.max(0)
        there += zip(across.values.tolist(), (across.indices + low).tolist(), strict=True)
        better = down.values > covers[low:high]
        matches[low:high][better] = down.indices[better] + start
        covers[low:high][better] = down.values[better]
    return there, list(zip(covers.tolist(), matches.tolist(), strict=True))
