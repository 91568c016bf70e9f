"""Reads from a back-translation which of two colliding sentences was mistranslated."""

from mtprobe.pathological.comparing.meaning import Judge
from mtprobe.pathological.comparing.sameness import stems
from mtprobe.pathological.difference import difference
from mtprobe.pathological.result import Faulty

_AGREES = 0.5


def faulty(first: str, second: str, meaning: str, judge: Judge) -> Faulty | None:
    """The one whose own words did not come back; where words do not tell, the one that agrees less."""
    returned = stems(meaning)
    kept = [_came_back(one, other, returned) for one, other in ((first, second), (second, first))]
    if kept[0] != kept[1]:
        return "second" if kept[0] else "first"
    judge.study([(first, meaning), (second, meaning)])
    ours, theirs = judge.of(first, meaning), judge.of(second, meaning)
    if ours and theirs and (ours.entailment >= _AGREES) != (theirs.entailment >= _AGREES):
        return "first" if ours.entailment < theirs.entailment else "second"
    change = difference(first, second)
    if not (change.first_words and change.second_words):
        # Words that one sentence alone has were dropped.
        return "first" if change.first_words else "second"
    return "both" if ours and ours.entailment < _AGREES else None


def _came_back(sentence: str, other: str, returned: list[str]) -> bool:
    """Whether `returned` has the words that `sentence` has and `other` lacks."""
    own, others = stems(sentence), stems(other)
    extra = [stem for stem in own if own.count(stem) > others.count(stem) and stem not in ("a", "an")]
    return bool(extra) and all(returned.count(stem) >= own.count(stem) for stem in extra)
