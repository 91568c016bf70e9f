"""Compare dates by the day that they name, and times by the time of day."""

from decimal import Decimal

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.measures import HOUR
from mtprobe_validators.language.number_words import PAST_THE_HOUR
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities import rules
from mtprobe_validators.quantities.matching.pairing import pair_by_key, pair_by_test, settle, waiting
from mtprobe_validators.quantities.matching.proof import doubt_about_change
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.clocks import as_time
from mtprobe_validators.quantities.reading.quantity import Amount, Date, Quantity, Side, Time

# A local "p.m." that CLDR lacks.
_ABBREVIATION = lazy_regex(r" ?[^\W\d]{1,2}\. ?[^\W\d]\b")
_RUN_TOGETHER = lazy_regex(r"[012]?\d[0-5]\d")
_HALF_DAY = 12 * 3600
_BESIDE = 16
_OTHER_DAY = "The date “{expected}” became “{found}”, another day in {locale}."


def match_dates(comparison: Comparison) -> None:
    source, target = comparison.source, comparison.target
    pairs = pair_by_key(source, target, Date, _dated, lambda date: _dated(date) if date.days else [])
    pairs += pair_by_key(source, target, Date, _days, lambda date: date.days)
    for wanted, written in pairs:
        if _is_left_in_source_words(comparison, wanted, written):
            _report_form(comparison, wanted, written)
        elif _weekday_changed(comparison, wanted, written):
            template = "The day of the week beside “{found}” is not the source's."
            comparison.report(rules.DATE_CHANGED, wanted, written, template)
        else:
            _match_years(comparison, wanted, written)
    for wanted, written in pair_by_test(source, target, (Date, Date), _is_in_foreign_order):
        if written.days:
            report_changed_date(comparison, wanted, written)
        else:
            _report_form(comparison, wanted, written)
    _match_copied_dates(comparison)


def report_changed_date(comparison: Comparison, wanted: Date, written: Date) -> None:
    fix = comparison.written_date(wanted, written)
    comparison.report(rules.DATE_CHANGED, wanted, written, _OTHER_DAY, fix=fix)


def same_year(first: int, second: int, comparison: Comparison) -> bool:
    languages = comparison.source.lexicon.language, comparison.target.lexicon.language
    buddhist = any(language in customs.BUDDHIST_LANGUAGES for language in languages)
    return first == second or (buddhist and abs(first - second) == customs.BUDDHIST_ERA)


def _days(date: Date) -> tuple[tuple[int, int], ...]:
    """A source date that its own locale cannot read is taken as its author must have meant it."""
    return date.days or date.misread


def _dated(date: Date) -> list[object]:
    return [(day, year) for day in _days(date) for year in date.years]


def _weekday_changed(comparison: Comparison, wanted: Date, written: Date) -> bool:
    before, after = (
        side.lexicon.weekdays.within(side.text, date.start - _BESIDE, date.end + _BESIDE // 4)
        for side, date in ((comparison.source, wanted), (comparison.target, written))
    )
    return len(before) == len(after) == 1 and before != after


def _match_years(comparison: Comparison, wanted: Date, written: Date) -> None:
    if wanted.years and written.years:
        if not any(same_year(a, b, comparison) for a in wanted.years for b in written.years):
            if reason := doubt_about_change(comparison, wanted, written):
                comparison.doubt(rules.DATE_CHANGED, wanted, written, reason)
            else:
                report_changed_date(comparison, wanted, written)
    elif wanted.years:
        _release_year(comparison.source, wanted)
    elif written.years:
        _release_year(comparison.target, written)


def _release_year(side: Side, date: Date) -> None:
    """The other side's year stands apart from its date, if it is there at all: match it as a number."""
    digits = str(date.years[0])
    start = side.text.plain.find(digits, date.start, date.end)
    if start < 0:
        digits, start = digits[2:], date.end - 2
    end = start + len(digits)
    year = Amount(
        start=start,
        end=end,
        parts=date.years[:1],
        numeral=digits,
        numeral_start=start,
        number_end=end,
        values=tuple(map(Decimal, date.years)),
    )
    side.unmatched[year] = None


def _is_in_foreign_order(wanted: Date, written: Date) -> bool:
    return not (wanted.doubtful and written.doubtful) and bool(set(_days(wanted)) & set(written.misread))


def _is_left_in_source_words(comparison: Comparison, wanted: Date, written: Date) -> bool:
    """`Nov 23, 2025` is readable in German, but is not German."""
    source, target = comparison.source, comparison.target
    return (
        wanted.named
        and wanted.days[0][1] > 0
        and source.plain(wanted) == target.plain(written)
        and not source.plain(wanted)[0].isdigit()
        and "Md" not in target.lexicon.long_date_order
        and source.lexicon.language != target.lexicon.language
    )


def _match_copied_dates(comparison: Comparison) -> None:
    """A date copied with its foreign month name, which the target's reader took for bare numbers."""
    source, target = comparison.source, comparison.target
    for wanted in waiting(source, Date)[:16]:
        start = target.text.plain.find(source.plain(wanted)) if wanted.named else -1
        if start < 0 or not target.lexicon.known:
            continue
        copy = Date(
            start=start, end=start + wanted.end - wanted.start, days=(), years=wanted.years, named=True
        )
        inside = [q for q in target.unmatched if q.start < copy.end and q.end > copy.start]
        if inside and not source.is_spelled(wanted):
            settle(source, wanted)
            settle(target, *inside)
            _report_form(comparison, wanted, copy)


def _report_form(comparison: Comparison, wanted: Date, written: Date) -> None:
    template = "“{found}” is not how {locale} writes a date."
    comparison.report(
        rules.DATE_FORMAT, wanted, written, template, fix=comparison.written_date(wanted, written)
    )


def match_times(comparison: Comparison) -> None:
    source, target = comparison.source, comparison.target
    pair_by_key(source, target, Time, lambda time: time.seconds)
    pair_by_key(
        source, target, Time, lambda time: _readings(time, source), lambda time: time.seconds + time.possible
    )
    # A number beside "in the evening" is a time before it is the counterpart of another number.
    pair_by_test(source, target, (Time, Amount), lambda time, amount: _is_said_hour(time, amount, target))


def _is_said_hour(time: Time, amount: Amount, side: Side) -> bool:
    other = _time_of(amount, side)
    return other is not None and other.has_period and other.seconds == time.seconds


def match_reworded_times(comparison: Comparison) -> None:
    """`0630` as 6:30, and 9:30 as "half past 9"."""
    source, target = comparison.source, comparison.target
    pair_by_test(source, target, (Amount, Quantity), lambda a, b: _is_run_together(a, b, target))
    pair_by_test(source, target, (Time, Amount), lambda a, b: _is_run_together(b, a, source))
    pair_by_test(source, target, (Time, Quantity), lambda a, b: _is_past_the_hour(a, b, target))


def _is_run_together(amount: Amount, other: Quantity, side: Side) -> bool:
    digits = amount.numeral
    if not _RUN_TOGETHER.fullmatch(digits) or amount.power or amount.units - {HOUR}:
        return False
    is_time = isinstance(other, Time) or (
        digits[0] == "0" and isinstance(other, Amount) and (HOUR in other.units or "." in other.numeral)
    )
    time = _time_of(other, side) if is_time else None
    return time is not None and int(digits[:-2]) * 3600 + int(digits[-2:]) * 60 in time.seconds


def _is_past_the_hour(wanted: Time, written: Quantity, target: Side) -> bool:
    time, past = _time_of(written, target), wanted.seconds[0] % 3600
    word = PAST_THE_HOUR.get(past)
    if (
        time is None
        or word is None
        or not word.search(target.text.around(written.start, written.end, _BESIDE))
    ):
        return False
    # Some languages count towards the next hour, as German `halb 10` does.
    ahead = target.lexicon.language in customs.HALF_BEFORE_THE_HOUR
    named = {900: (0, 3600 * ahead), 1800: (3600 * ahead,), 2700: (0, 3600)}[past]
    return (time.seconds[0] - wanted.seconds[0] + past) % _HALF_DAY in named


def match_bare_times(comparison: Comparison) -> None:
    """Where a side has a time, the other may give it as a bare number: `15 h`, `14.30`, `2` in `2–4 PM`."""
    source, target = comparison.source, comparison.target
    times = {q: _time_of(q, side) for side in (source, target) for q in side.unmatched}
    pair_by_key(
        source,
        target,
        Quantity,
        lambda wanted: _readings(time, source) if (time := times[wanted]) else (),
        lambda written: time.seconds + time.possible if (time := times[written]) else (),
    )


def report_changed_time(comparison: Comparison, wanted: Time, written: Quantity) -> None:
    target = comparison.target
    time = _time_of(written, target)
    if time and _may_be_the_same(wanted, written, time, target):
        template = "“{found}” may not say which half of the day “{expected}” is in."
        comparison.report(rules.TIME_CHANGED, wanted, written, template, severity="warning")
        return
    fix = comparison.written_time(wanted) if isinstance(written, Time) else None
    if fix and target.plain(written).endswith(" Uhr"):
        fix += " Uhr"
    comparison.report(rules.TIME_CHANGED, wanted, written, "The time “{expected}” became “{found}”.", fix=fix)


def _may_be_the_same(wanted: Time, written: Quantity, time: Time, target: Side) -> bool:
    difference = time.seconds[0] - wanted.seconds[0]
    is_bare_hour = isinstance(written, Amount) and written.numeral.isdigit() and written.value <= 12
    if target.lexicon.language in customs.OWN_CLOCK and is_bare_hour:
        return difference % (_HALF_DAY // 2) == 0
    if difference % _HALF_DAY or time.has_period:
        return False
    if target.lexicon.twelve_hour_clock or _ABBREVIATION.match(target.text.plain, written.end):
        return True
    # A bare hour is everyday speech, whose word for "evening" CLDR may lack: `6 папаўдні`.
    return is_bare_hour and target.lexicon.language not in customs.DAY_PERIODS_KNOWN


def _time_of(quantity: Quantity, side: Side) -> Time | None:
    if isinstance(quantity, Amount) and not quantity.power:
        return as_time(side.text, quantity.numeral_start, quantity.numeral_end, side.lexicon)
    if isinstance(quantity, Time):
        return quantity
    return as_time(side.text, quantity.start, quantity.end, side.lexicon)


def _readings(time: Time, source: Side) -> tuple[int, ...]:
    """Where the 12-hour clock is usual, a source's bare `3:30` may be in the afternoon."""
    open_to_doubt = source.lexicon.twelve_hour_clock and not time.has_period and source.plain(time)[0] != "0"
    if open_to_doubt and time.seconds[0] < _HALF_DAY:
        return (*time.seconds, time.seconds[0] + _HALF_DAY)
    return time.seconds + time.possible
