"""Compare amounts by value, sign, unit and form."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import pairwise, product
from operator import attrgetter

from mtprobe_validators.findings import Severity
from mtprobe_validators.language import number_words as words
from mtprobe_validators.language.measures import (
    CELSIUS,
    CENT,
    DOLLARS,
    FAHRENHEIT,
    PERCENT,
    SIZES,
    convert,
    converts_to,
    dimension,
)
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities import rules
from mtprobe_validators.quantities.matching.pairing import REACH, pair_by_key, pair_by_test, settle, waiting
from mtprobe_validators.quantities.matching.proof import is_rough_conversion
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Quantity, Side
from mtprobe_validators.quantities.vocabulary.text import GAP_CHARACTERS
from mtprobe_validators.text import MASK

_BECAME = "“{expected}” became “{found}”."
_NEARBY = 40
# What the bare second number counts in 5'10 and 1m78.
_IMPLIED = {"length-foot": "length-inch", "length-meter": "length-centimeter"}
_NO_ABBREVIATION = lazy_regex(r"\.| (?![^\W\d]{1,3}\b)")
_NEXT_WORDS = lazy_regex(r" [^\d,.;(]{1,12}")
_SEAT = lazy_regex(r"[0-9]{2,3}([A-F])\b")
_CLAUSE_END = lazy_regex(r" *(?:[.,;!?)\]。，]|$)")
_BETWEEN_PARTS = lazy_regex(rf"-|[{GAP_CHARACTERS},]*(?:[^\W\d]{{1,3}}[{GAP_CHARACTERS}]+)?")


def match_equal_amounts(comparison: Comparison) -> None:
    """Pair amounts of equal value, those that agree in the rest first."""
    source, target = comparison.source, comparison.target
    pairs = pair_by_key(
        source,
        target,
        Amount,
        lambda amount: _keys(amount, source, _source_values(amount)),
        lambda amount: _keys(amount, target, amount.values),
    )
    match_conversions(comparison)
    # Digits find their counterparts before words do: "un" may be only an article.
    for source_words, target_words in product((False, True), repeat=2):
        pairs += pair_by_key(
            source,
            target,
            Amount,
            partial(_values, source, _source_values, source_words),
            partial(_values, target, attrgetter("values"), target_words),
        )
    for wanted, written in pairs:
        _check_pair(comparison, wanted, written)
    _check_ranges(comparison, dict(pairs))


def match_misformatted(comparison: Comparison) -> None:
    """Pair amounts that are right only when read with another locale's separators."""
    for wanted, written in pair_by_key(
        comparison.source, comparison.target, Amount, _source_values, lambda amount: amount.misread
    ):
        if _units_conflict(comparison, wanted, written):
            _report_unit(comparison, wanted, written)
            continue
        reading = (
            f"reads as {written.value.normalize():f} in" if written.values else "has the wrong separators for"
        )
        template = f"“{{found}}” {reading} {{locale}}."
        severity: Severity = "warning" if comparison.is_copy else "error"
        comparison.wrong_number(rules.NUMBER_FORMAT, wanted, written, template, severity)


def report_changed_amount(comparison: Comparison, wanted: Amount, written: Amount) -> None:
    if _units_conflict(comparison, wanted, written):
        _report_unit(comparison, wanted, written)
    else:
        comparison.wrong_number(rules.NUMBER_CHANGED, wanted, written, _BECAME)


def match_conversions(comparison: Comparison) -> None:
    source, target = comparison.source, comparison.target
    if not source.unmatched or not target.unmatched:
        return
    # Feet that have inches after them convert only together with those.
    parts = list(pairwise(waiting(source, Amount)))[:REACH]
    feet = {first for first, second in parts if "length-foot" in first.units and _sum(first, second, source)}
    pair_by_test(source, target, (Amount, Amount), lambda a, b: a not in feet and is_conversion(a, b))
    for whole, split in ((source, target), (target, source)):
        for first, second in list(pairwise(waiting(split, Amount)))[:REACH]:
            total = _sum(first, second, split)
            for other in waiting(whole, Amount)[:REACH] if total else ():
                if total and is_conversion(total, other, same_unit=True):
                    settle(split, first, second)
                    settle(whole, other)
                    break


def is_conversion(wanted: Amount, written: Amount, *, same_unit: bool = False) -> bool:
    """Whether `written` says the same in another unit."""
    shared = wanted.units & written.units
    is_plain_degrees = shared and {CELSIUS, FAHRENHEIT} in (wanted.units, written.units)
    if not written.values or (shared and not same_unit and not is_plain_degrees):
        return False
    return any(
        converts_to(wanted.signed, unit, written.signed, into)
        for unit in wanted.units
        for into in written.units
        if same_unit or unit != into
    )


def _sum(first: Amount, second: Amount, side: Side) -> Amount | None:
    """`5 ft 10 in` or `2 hours 30 minutes` as one amount."""
    if first.units & second.units or not _BETWEEN_PARTS.fullmatch(side.text.plain, first.end, second.start):
        return None
    implied = next((_IMPLIED[unit] for unit in _IMPLIED if unit in first.units), CENT)
    smaller = second.units or frozenset([implied] if second.start - first.end < 2 else [])
    for unit in sorted(first.units):
        for other in sorted(smaller):
            if (rest := convert(second.value, other, unit)) is not None:
                return Amount(
                    start=first.start,
                    end=second.end,
                    numeral=first.numeral,
                    numeral_start=first.numeral_start,
                    number_end=first.number_end,
                    values=(first.value + rest,),
                    units=frozenset([unit]),
                )
    return None


def _source_values(amount: Amount) -> tuple[Decimal, ...]:
    return amount.values or amount.misread


def _values(
    side: Side, read: Callable[[Amount], tuple[Decimal, ...]], spelled: bool, amount: Amount
) -> tuple[Decimal, ...]:
    return read(amount) if side.is_spelled(amount) == spelled else ()


def _keys(amount: Amount, side: Side, values: tuple[Decimal, ...]) -> list[object]:
    if side.is_spelled(amount) and not amount.units:
        return []
    return [(value, bool(amount.negative), unit) for value in values for unit in sorted(amount.units) or [""]]


def _check_pair(comparison: Comparison, wanted: Amount, written: Amount) -> None:
    """Report the one worst way in which two amounts of equal size differ."""
    target = comparison.target
    if _units_conflict(comparison, wanted, written):
        _report_unit(comparison, wanted, written)
    elif _scale_lost(comparison, wanted, written):
        comparison.wrong_number(rules.NUMBER_CHANGED, wanted, written, _BECAME)
    elif letter := _lost_letter(comparison, wanted, written):
        whole = [Quantity(start=amount.start, end=amount.numeral_end + 1) for amount in (wanted, written)]
        comparison.report(rules.IDENTIFIER_CHANGED, whole[0], whole[1], _BECAME, fix=wanted.numeral + letter)
    elif _sign_differs(comparison, wanted, written):
        found = target.quote(written)
        fix = f"-{found}" if wanted.negative else re.sub("[-−‐‑‒]", "", found, count=1)
        comparison.report(rules.SIGN_CHANGED, wanted, written, _BECAME, fix=fix)
    elif severity := _unit_lost(comparison, wanted, written):
        template = "“{expected}” lost its unit: the translation has only “{found}”."
        comparison.report(rules.UNIT_MISSING, wanted, written, template, severity=severity)
    elif _has_foreign_grouping(written, target):
        template = "“{found}” is not grouped as {locale} groups digits."
        comparison.wrong_number(rules.NUMBER_FORMAT, wanted, written, template, "warning")


def _units_conflict(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    units = wanted.units
    if units >= DOLLARS and "$" in comparison.source.plain(wanted):
        units = comparison.source.lexicon.own_dollars
    if not units or not written.units or units & written.units:
        return False
    if comparison.source.is_spelled(wanted) and wanted.value < 2:
        return False
    if comparison.target.is_spelled(written) and written.value < 2:
        return False
    shared = set(map(dimension, units)) & set(map(dimension, written.units))
    if not shared and (
        _begins(written, units, comparison.target) or _begins(wanted, written.units, comparison.source)
    ):
        return False
    if _named_next(written, units, comparison.target) or _named_next(
        wanted, written.units, comparison.source
    ):
        return False
    doubts = wanted.loose_unit + written.loose_unit
    return doubts < 2 if shared else not doubts and _is_tangible(units) and _is_tangible(written.units)


def _named_next(amount: Amount, units: frozenset[str], side: Side) -> bool:
    """Whether a short word was taken for its unit, and the true one comes a word or two later."""
    stretch = _NEXT_WORDS.match(side.text.plain, amount.end)
    if stretch is None or len(side.text.plain[amount.number_end : amount.end].strip()) not in (1, 2):
        return False
    hits = side.lexicon.units.hits(side.text, *stretch.span())
    return any(hit.meanings & units and hit.end - hit.start > 3 for hit in hits)


def _begins(amount: Amount, compounds: frozenset[str], side: Side) -> bool:
    """Whether its unit may be only the first word of a longer one, as in `85 km an hour`."""
    names = (unit.partition("-")[2] for unit in amount.units & SIZES.keys())
    is_part = any(name in compound for name in names for compound in compounds)
    return is_part and not _CLAUSE_END.match(side.text.plain, amount.end)


def _is_tangible(units: frozenset[str]) -> bool:
    """Words for spans of time and for degrees count much else: 日, 分, 度."""
    return not any(dimension(unit) in ("duration", "temperature") for unit in units)


def _report_unit(comparison: Comparison, wanted: Amount, written: Amount) -> None:
    if all(dimension(unit) == "money" for unit in written.units) and not wanted.units <= SIZES.keys():
        template = "“{expected}” became “{found}”, another currency."
        comparison.report(rules.CURRENCY_CHANGED, wanted, written, template)
    elif is_rough_conversion(comparison, wanted, written):
        comparison.doubt(rules.UNIT_CHANGED, wanted, written, "the conversion is rough")
    elif _may_be_inverse_rate(comparison, wanted, written):
        comparison.doubt(rules.UNIT_CHANGED, wanted, written, "a rate may be given the other way round")
    else:
        template = "“{expected}” is not “{found}”: keep the unit, or convert the number."
        comparison.report(rules.UNIT_CHANGED, wanted, written, template)


def _may_be_inverse_rate(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    """Miles per gallon, and litres per 100 km."""
    ours, theirs = ({dimension(unit) for unit in amount.units} for amount in (wanted, written))
    return ours.isdisjoint(theirs) and all(
        not other.isdisjoint(
            map(dimension, side.lexicon.units.within(side.text, amount.end, amount.end + 16))
        )
        for side, amount, other in ((comparison.source, wanted, theirs), (comparison.target, written, ours))
    )


def _scale_lost(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    """`10K users` is not `10 users`, though `64K` may be `64 KB`."""
    if not wanted.power or wanted.value in written.values or written.units:
        return False
    if written.power:
        return written.value not in wanted.values
    suffix = comparison.source.text.plain[wanted.numeral_end : wanted.number_end]
    return (
        suffix in ("k", "K", "M")
        and _NO_ABBREVIATION.match(comparison.target.text.plain, written.end) is not None
    )


def _lost_letter(comparison: Comparison, wanted: Amount, written: Amount) -> str | None:
    """The C of seat 14C, where the translation has another letter."""
    first = _SEAT.match(comparison.source.text.plain, wanted.start)
    second = first and _SEAT.match(comparison.target.text.plain, written.start)
    return first[1] if first and second and first[1] != second[1] else None


def _sign_differs(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    if None in (wanted.negative, written.negative) or wanted.negative == written.negative or not wanted.value:
        return False
    side, unsigned = (comparison.target, written) if wanted.negative else (comparison.source, wanted)
    is_bracketed = side.text.before(unsigned.start, 1) == "(" and side.text.plain.startswith(
        ")", unsigned.end
    )
    if is_bracketed and any(unit.isupper() for unit in unsigned.units):
        return False  # how accounts write a negative amount
    nearby = side.text.around(unsigned.start, unsigned.end, _NEARBY)
    is_temperature = any(dimension(unit) == "temperature" for unit in wanted.units)
    return not words.NEGATIVE.search(nearby) and (is_temperature or not words.DECREASE.search(nearby))


def _unit_lost(comparison: Comparison, wanted: Amount, written: Amount) -> Severity | None:
    target = comparison.target
    if written.units or not wanted.units or wanted.loose_unit or not _is_tangible(wanted.units):
        return None
    mentioned = target.lexicon.units.within(target.text, written.start - _NEARBY, written.end + _NEARBY)
    if mentioned & wanted.units or target.is_spelled(written) or not target.lexicon.known:
        return None
    if MASK in target.text.around(written.start, written.end, 2):
        return None
    if _CLAUSE_END.match(target.text.plain, written.end) and target.lexicon.units_follow:
        return "warning" if dimension(min(wanted.units)) == "digital" else "error"
    signed = re.search(r"[%$€£¥]", comparison.source.plain(wanted))
    if signed and PERCENT in wanted.units and target.lexicon.units_follow and target.lexicon.has_percent_word:
        return "error"
    return "warning" if signed else None


def _has_foreign_grouping(written: Amount, target: Side) -> bool:
    lexicon = target.lexicon
    return (
        "." in written.numeral
        and lexicon.decimal == ","
        and lexicon.group != "."
        and not lexicon.either_decimal
    )


def _check_ranges(comparison: Comparison, counterparts: dict[Amount, Amount]) -> None:
    source, target = comparison.source, comparison.target
    if len(counterparts) < 2 or target.lexicon.locale.text_direction == "rtl":
        return
    for low, high in pairwise(sorted(counterparts, key=lambda amount: amount.start)):
        last, first = counterparts[low], counterparts[high]
        if (
            low.signed < high.signed
            and first.end <= last.start
            and any(
                link.fullmatch(source.text.lower, low.end, high.start)
                and link.fullmatch(target.text.lower, first.end, last.start)
                for link in (words.RANGE_LINK, words.SHARE_LINK)
            )
        ):
            link = target.text.quote(first.numeral_end, last.numeral_start)
            digits = [target.text.quote(amount.numeral_start, amount.numeral_end) for amount in (last, first)]
            comparison.report(
                rules.RANGE_REVERSED,
                Quantity(start=low.start, end=high.end),
                Quantity(start=first.start, end=last.end),
                "The numbers of “{expected}” changed places in “{found}”.",
                fix=link.join(digits),
                within=(first.numeral_start, last.numeral_end),
            )
