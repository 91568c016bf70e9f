"""Output that goes on after the source is done: in a loop, or just far too long."""

import re
from typing import NamedTuple

from mtprobe_validators.context import Context
from mtprobe_validators.findings import Finding, in_hypothesis
from mtprobe_validators.language.writing import english_length
from mtprobe_validators.output import rules
from mtprobe_validators.text import MASK

# A loop is found from any place inside it, so a few places are enough, and the time stays linear.
_PLACES = 16
_SEED = 6
_PERIODS_TRIED = 4
# A key in place of a source, such as `help.intro` or `translator-credits`, says nothing of the length.
_KEY = re.compile(r"\w++(?:[.:/-]\w++)++|\w*_\w*|[a-z]++[A-Z]\w*")


class Loop(NamedTuple):
    start: int
    end: int
    period: int

    @property
    def times(self) -> int:
        # The last round often lacks its separator.
        return (self.end - self.start + min(2, self.period // 3)) // self.period


def check_runaway(source: str, hypothesis: str, context: Context) -> Finding | None:
    """Both texts have their syntax masked."""
    length = len(hypothesis)
    if length < 16:
        return None
    if length < 1.7 * len(source) + 10:
        late = hypothesis[length * 3 // 4 :][:_SEED]
        if hypothesis.count(late) < 3 or MASK in late:
            return None
    given, written = max(english_length(source), len(source)), english_length(hypothesis)
    if finding := _repetition(source, hypothesis, written / (given or 1)):
        return finding
    written = english_length(" ".join(hypothesis.split()))
    if written < 3 * given + 80 or _KEY.fullmatch(source[:200]):
        return None
    return rules.RUNAWAY_LENGTH.finding(
        f"The translation is {written / (given or 1):,.0f} times as long as its source.",
        in_hypothesis(0, length),
        severity="error" if written > 5 * given + 200 else "warning",
    )


def _repetition(source: str, hypothesis: str, growth: float) -> Finding | None:
    if growth < 1.3 and len(hypothesis) < 40:
        return None
    loop = _longest_loop(hypothesis)
    if loop is None:
        return None
    unit = hypothesis[loop.start : loop.start + loop.period]
    size, times = english_length(unit), loop.times
    # Laughter and cries repeat a syllable, and emphasis a word. Nothing repeats a whole sentence.
    fewest = 16 if size < 4 or len(unit) == 1 else 4 if size < 15 else 3 if size < 25 or growth < 1.8 else 2
    # The forms of a plural, between bars, may all be the same.
    if times < fewest or (growth < 1.3 and times < max(8, fewest)) or ("|" in unit and times <= 6):
        return None
    if (given := _longest_loop(source)) and given.times >= min(times, 3) and times <= 2 * given.times + 2:
        return None
    message = f"{unit.strip()[:40]!r} is repeated {times:,} times."
    return rules.REPETITION.finding(message, in_hypothesis(loop.start, loop.end), found=unit.strip()[:200])


def _longest_loop(text: str) -> Loop | None:
    """The longest stretch in which some words follow themselves."""
    lowered = text.lower()
    text = lowered if len(lowered) == len(text) else text
    best = None
    for place in range(0, len(text) - _SEED, max(_SEED, len(text) // _PLACES)):
        if best and place < best.end:
            continue
        seed, again = text[place : place + _SEED], place
        if seed == MASK * _SEED:
            continue
        for _ in range(_PERIODS_TRIED):
            if (again := text.find(seed, again + 1)) < 0:
                break
            if not any(map(str.isalpha, text[place:again])):
                continue
            loop = _loop_through(text, place, again - place)
            is_longer = best is None or loop.end - loop.start > best.end - best.start
            if loop.times > 1 and is_longer:
                best = loop
    return best


def _loop_through(text: str, place: int, period: int) -> Loop:
    start, end = place, place + period
    while start and text[start - 1] == text[start - 1 + period]:
        start -= 1
    while text.startswith(text[end - period : end], end):
        end += period
    while end < len(text) and text[end] == text[end - period]:
        end += 1
    return Loop(start, end, period)
