"""The rule that turns the models' evidence into doubts."""

from collections.abc import Iterator

from mtprobe_validators.meaning.doubts import Doubt
from mtprobe_validators.meaning.evidence import Evidence

# Part of the signature and of the cache's keys: raise it when a verdict of the local check can change.
VERSION = "0"


def needs_forward(evidence: Evidence) -> bool:
    return evidence.similarity >= 0.45


def needs_backward(evidence: Evidence) -> bool:
    return evidence.forward is not None and evidence.forward[1] > 0.85


def weigh(passage: list[Evidence], source: str, hypothesis: str) -> list[Doubt]:
    return [doubt for each in passage for doubt in _doubts(each)]


def _doubts(each: Evidence) -> Iterator[Doubt]:
    if each.source and each.hypothesis:
        if each.similarity < 0.45:
            yield Doubt("unrelated", each.hypothesis.start, each.hypothesis.end, 1 - max(0, each.similarity))
        elif each.backward and each.backward[1] > 0.85:
            yield Doubt("contradiction", each.hypothesis.start, each.hypothesis.end, each.backward[1])
    elif (alone := each.source or each.hypothesis) and len(alone.tokens) > 3:
        cover = sum(token.cover for token in alone.tokens) / len(alone.tokens)
        yield Doubt("omission" if each.source else "addition", alone.start, alone.end, 1 - cover)
