"""Read times of day on the 12- and the 24-hour clock."""

import re

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.number_words import HOUR_MARKS
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.reading.quantity import Time
from mtprobe_validators.quantities.vocabulary.lexicon import Hours, Lexicon
from mtprobe_validators.quantities.vocabulary.table import Hit
from mtprobe_validators.quantities.vocabulary.text import GAP, LETTER, Text

_CLOCK = lazy_regex(
    r"(?P<hour>[012]?\d)(?:"
    r":(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?(?!:?\d)"
    rf"| ?(?:h|u|giờ) ?(?P<joined>[0-5]\d)(?![.,]?\d)"
    rf"|(?:\.(?P<dotted>[0-5]\d))?(?![.,:]?\d)"
    rf")(?P<mark>{GAP}(?:{HOUR_MARKS})"
    rf"(?:{GAP}(?:(?P<counted>[0-5]?\d){GAP}[分분]|(?P<half>[半반]))"
    r"|(?<=uhr) (?P<trailing>[0-5]\d)(?![.,]?\d))?)?"
)
_BARE = lazy_regex(r"([012]?\d)(?:[.,]([0-5]\d)(?:\.([0-5]\d))?)?")
_HOUR_WORD = lazy_regex(rf"{GAP}(?:{LETTER}{{1,7}}\.? )?")
_MERIDIEM = lazy_regex(rf"{GAP}[ap](?:m\b|\. ?m\b)")
# How far a word such as "evening" stretches beyond the hours that CLDR gives it.
_SLACK = 3
_NEARBY = 30


def read_time(text: Text, start: int, lexicon: Lexicon, floor: int) -> Time | None:
    """The time whose hour is at `start`, where its form leaves no doubt that it is one."""
    clock = _CLOCK.match(text.lower, start)
    if clock is None or int(clock["hour"]) > 24:
        return None
    if not (clock["minute"] or clock["joined"] or clock["mark"] or _has_meridiem(text, clock, lexicon)):
        return None
    minutes = (clock[name] for name in ("minute", "joined", "dotted", "counted", "trailing"))
    minute = 30 if clock["half"] else int(next(filter(None, minutes), 0))
    fields = int(clock["hour"]), minute, int(clock["second"] or 0)
    return _time(text, start, clock.end(), fields, lexicon, floor)


def as_time(text: Text, start: int, end: int, lexicon: Lexicon) -> Time | None:
    """A bare `15` or `14.30` read as a time, for when the other side has one."""
    bare = _BARE.fullmatch(text.plain, start, end)
    if bare is None or int(bare[1]) > 24:
        return None
    fields = int(bare[1]), int(bare[2] or 0), int(bare[3] or 0)
    return _time(text, start, end, fields, lexicon, 0)


def _has_meridiem(text: Text, clock: re.Match[str], lexicon: Lexicon) -> bool:
    return (
        int(clock["hour"]) <= 12
        and _MERIDIEM.match(text.lower, clock.end()) is not None
        and not _is_preposition(text, text.skip_gap(clock.end()), lexicon)
    )


def _is_preposition(text: Text, position: int, lexicon: Lexicon) -> bool:
    return lexicon.language in customs.AM_IS_A_WORD and text.plain.startswith("am ", position)


def _time(
    text: Text, start: int, end: int, fields: tuple[int, int, int], lexicon: Lexicon, floor: int
) -> Time:
    hour, minute, second = fields
    hours, possible = [hour % 24], []
    period = _period(text, start, end, lexicon, floor) if hour <= 12 else None
    if period:
        hours = _hours_within(hour, period.meanings) or hours
        start, end = min(start, period.start), max(end, period.end)
    elif hour <= 12:
        nearby = lexicon.day_periods.within(text, start - _NEARBY, end + _NEARBY)
        possible = _hours_within(hour, frozenset(nearby))
    rest = minute * 60 + second
    return Time(
        start=start,
        end=end,
        parts=() if period and hours != [hour] else (hour, *filter(None, (minute, second))),
        seconds=tuple(hour * 3600 + rest for hour in hours),
        possible=tuple(hour * 3600 + rest for hour in possible),
        has_period=period is not None,
    )


def _period(text: Text, start: int, end: int, lexicon: Lexicon, floor: int) -> Hit[Hours] | None:
    """The word for the part of the day that belongs to this time."""
    periods = lexicon.day_periods
    position = text.skip_gap(end)
    after = None if _is_preposition(text, position, lexicon) else periods.at(text, position)
    before = periods.before(text, start)
    if before and before.start < floor:
        before = None
    if before and (lexicon.period_before_time or not after):
        return before
    skipped = _HOUR_WORD.match(text.plain, end)
    if after is None and skipped and not _is_preposition(text, skipped.end(), lexicon):
        return None if lexicon.period_before_time else periods.at(text, skipped.end())
    return after


def _hours_within(hour: int, periods: frozenset[Hours]) -> list[int]:
    """What an hour of the 12-hour clock can be in these parts of the day."""
    candidates = range(hour % 12 - 12, 36, 12)
    for slack in (0, _SLACK):
        found = {c % 24 for c in candidates for first, last in periods if first - slack <= c < last + slack}
        if found:
            return sorted(found)
    return []
