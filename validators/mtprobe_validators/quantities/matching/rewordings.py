"""Ways to say the same that change the digits: split dates, fractions, idioms, other calendars."""

import re
from collections.abc import Iterator
from decimal import Decimal

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language import number_words as words
from mtprobe_validators.language.measures import HOUR, MINUTE, PERCENT
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.matching.amounts import is_conversion
from mtprobe_validators.quantities.matching.codes import is_label
from mtprobe_validators.quantities.matching.dates import same_year
from mtprobe_validators.quantities.matching.pairing import REACH, pair_by_key, pair_by_test, settle, waiting
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Date, Quantity, Side, Time
from mtprobe_validators.quantities.vocabulary.spelled import speller_for
from mtprobe_validators.quantities.vocabulary.text import GAP

_TENTHS = lazy_regex(rf"{GAP}([{words.TENTHS}])")
_ROUNDS = 4
# Searches of the whole other text that one segment may make.
_SEARCHES = 32


def match_rewordings(comparison: Comparison) -> None:
    source, target = comparison.source, comparison.target
    pair_by_key(
        source,
        target,
        Quantity,
        lambda wanted: _other_values(wanted, source),
        lambda written: _other_values(written, target),
    )
    pair_by_test(source, target, (Amount, Amount), lambda a, b: _has_unknown_scale(a, b, target))
    pair_by_test(source, target, (Amount, Amount), lambda a, b: _is_other_calendar(a, b, comparison))
    pair_by_test(source, target, (Amount, Amount), _is_its_century)
    _match_solar_hijri(source, target)
    _match_solar_hijri(target, source)


def _is_its_century(first: Amount, second: Amount) -> bool:
    """The 1800s, in Swedish `1800-talet`, are the 19th century."""
    century, years = sorted((first, second), key=lambda amount: amount.value)
    is_named = years.decade or (len(years.numeral) == 4 and not years.units and not century.units)
    return is_named and years.value % 100 == 0 and century.value == years.value // 100 + 1 <= 22


def _other_values(quantity: Quantity, side: Side) -> Iterator[object]:
    text = side.text
    if isinstance(quantity, Amount) and quantity.values:
        value = quantity.value
        yield value
        if PERCENT in quantity.units:
            yield "percent", value
        if MINUTE in quantity.units or HOUR in quantity.units:
            yield "seconds", value * (60 if MINUTE in quantity.units else 3600)
        if not quantity.units and value < 12:
            yield "hour of the day", value + 12  # "open 9–5" is "de 9 h à 17 h"
        elif side.plain(quantity).endswith("h"):
            yield "hour of the day", value
        if tenths := _TENTHS.match(text.plain, quantity.end):
            # 2割 is 20%; and 8折, paying eight tenths, is 20% off.
            share = value * 10 if value < 10 else value
            yield "percent", 100 - share if tenths[1] == "折" else share
        if era := side.era(quantity):
            yield value + era
    elif isinstance(quantity, Time) and "h" in side.plain(quantity):
        yield "seconds", Decimal(quantity.seconds[0])
    elif isinstance(quantity, Date) and (fraction := re.fullmatch(r"(\d+)/([1-9]\d?)", side.plain(quantity))):
        yield Decimal(fraction[1]) / Decimal(fraction[2])
        if side.lexicon.language in customs.SLASH_AS_DECIMAL_SIGN:
            yield Decimal(f"{fraction[1]}.{fraction[2]}")


def _has_unknown_scale(wanted: Amount, written: Amount, target: Side) -> bool:
    """Where CLDR has no scale words, the right digits are all that can be checked."""
    same_digits = wanted.value.scaleb(-wanted.power) in written.values
    return wanted.power > 0 and same_digits and not target.lexicon.has_scale_words


def _is_other_calendar(wanted: Amount, written: Amount, comparison: Comparison) -> bool:
    if not (
        len(wanted.numeral) == len(written.numeral) == 4 and (wanted.numeral + written.numeral).isdigit()
    ):
        return False
    year, other = int(wanted.numeral), int(written.numeral)
    solar = any(
        side.lexicon.language in customs.SOLAR_HIJRI_LANGUAGES and offset in customs.SOLAR_HIJRI_OFFSETS
        for side, offset in ((comparison.target, year - other), (comparison.source, other - year))
    )
    return year != other and (solar or same_year(year, other, comparison))


def _match_solar_hijri(western: Side, persian: Side) -> None:
    """A date moved to the Persian calendar is checked by its year alone."""
    if persian.lexicon.language not in customs.SOLAR_HIJRI_LANGUAGES:
        return
    for _, year in pair_by_test(
        western,
        persian,
        (Date, Quantity),
        lambda date, other: (
            date.years and any(date.years[0] - part in customs.SOLAR_HIJRI_OFFSETS for part in other.parts)
        ),
    ):
        settle(persian, *(day for day in waiting(persian, Amount)[:REACH] if 0 < year.start - day.end < 16))


def match_by_parts(comparison: Comparison) -> None:
    """Settle what has the same integers, though the two sides cut them up differently."""
    source, target = comparison.source, comparison.target
    if not source.unmatched or not target.unmatched:
        return
    both_dated = all(any(not date.doubtful for date in waiting(side, Date)) for side in (source, target))
    sides = [
        {q: _parts(q, side, both_dated) for q in side.unmatched if _splits(q, side, comparison)}
        for side in (source, target)
    ]
    for _ in range(_ROUNDS):
        pools = [{part for needed, spare in side.values() for part in needed + spare} for side in sides]
        kept = [
            {q: parts for q, parts in side.items() if pool.issuperset(parts[0])}
            for side, pool in zip(sides, reversed(pools), strict=True)
        ]
        if kept == sides:
            settle(source, *kept[0])
            settle(target, *kept[1])
            return
        sides = kept


def _splits(quantity: Quantity, side: Side, comparison: Comparison) -> bool:
    if not isinstance(quantity, Amount):
        return bool(quantity.parts)
    if quantity.power:
        return len(quantity.values) > 1
    if len(quantity.parts) == 1 or " " in quantity.numeral or not quantity.values:
        return True
    return is_label(comparison, quantity) if side is comparison.source else not quantity.units


def _parts(quantity: Quantity, side: Side, both_dated: bool) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The integers that the other side must have, and those that it may."""
    if not isinstance(quantity, Date) or quantity.doubtful:
        return quantity.parts, ()
    month, day = (quantity.days or quantity.misread)[0]
    needed = tuple(filter(None, (day, *quantity.years[:1])))
    if both_dated:
        return (-month, *needed), (month,)  # negative, so that a month is never taken for a day
    return (needed, (month,)) if quantity.named else (quantity.parts, ())


def excuse_leftovers(side: Side, other: Side) -> None:
    """Settle what the other side says in words, or in a second unit beside the first."""
    amounts = [
        (q, each) for each in (side, other) for q in each.quantities[:_SEARCHES] if isinstance(q, Amount)
    ]
    matched = [amount for amount, each in amounts if amount not in each.unmatched]
    # A stray number in the same unit shows that it was changed, and not left out.
    stray = {unit for amount in waiting(other, Amount) for unit in amount.units}
    for quantity in list(side.unmatched)[:_SEARCHES]:
        is_measure = isinstance(quantity, Amount) and quantity.units and stray.isdisjoint(quantity.units)
        if _is_worded(quantity, side, other) or (is_measure and _repeats(quantity, matched)):
            settle(side, quantity)


def _repeats(quantity: Quantity, amounts: list[Amount]) -> bool:
    return isinstance(quantity, Amount) and any(
        is_conversion(amount, quantity) or is_conversion(quantity, amount) for amount in amounts
    )


def _is_worded(quantity: Quantity, side: Side, other: Side) -> bool:
    text = other.text
    if isinstance(quantity, Time):
        if quantity.seconds[0] % (12 * 3600) == 0:
            return bool(words.NOON_OR_MIDNIGHT.search(text.lower))
        past = words.PAST_THE_HOUR.get(quantity.seconds[0] % 3600)
        if past is None or waiting(other, Time):
            return False
        # Had the digits beside the word named this hour, they would have been matched.
        hours = (q for q in waiting(other, Amount)[:REACH] if q.value <= 12 and not other.is_spelled(q))
        is_other_hour = any(past.search(text.around(hour.start, hour.end, 6)) for hour in hours)
        return not is_other_hour and bool(past.search(text.lower))
    if isinstance(quantity, Date):
        if side.plain(quantity) in ("1/2", "1/4", "3/4"):
            return bool((words.HALF if quantity.parts[1] == 2 else words.QUARTER).search(text.lower))
        month, day = (quantity.days or quantity.misread or ((0, 1),))[0]
        return not day and not quantity.years and month in other.lexicon.months.within(text, 0, 2000)
    if not isinstance(quantity, Amount):
        return False
    if (idiom := _idiom(quantity)) and idiom.search(text.lower):
        return True
    value = quantity.value
    if side.text.plain.startswith(("世纪", "世紀"), quantity.end) and f"{value - 1}" in text.plain:
        return True  # 20世纪90年代 is the 1990s
    return value == int(value) and value < 10**15 and speller_for(other.lexicon).mentions(text, int(value))


def _idiom(amount: Amount) -> re.Pattern[str] | None:
    value, units = amount.value, amount.units
    if HOUR in units and value == 24:
        return words.ALL_DAY
    if PERCENT in units and value == 100:
        return words.ENTIRELY
    if MINUTE in units:
        value /= 60
    elif PERCENT in units:
        value /= 100
    elif "duration-month" in units:
        value /= 12
    elif value >= 500_000:
        value /= 10**6 if value < 5 * 10**8 else 10**9
    elif value in (6, 12, 24):
        return words.DOZEN
    if value < 3 and value % 1 == Decimal("0.5"):
        return words.HALF
    return words.QUARTER if value in (Decimal("0.25"), Decimal("0.75")) else None
