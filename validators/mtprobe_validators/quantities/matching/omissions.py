"""Where a number that the translation seems to lack may be there in words, or may be spared."""

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.measures import PERCENT, dimension, is_physical
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.matching.examples import is_example
from mtprobe_validators.quantities.matching.proof import (
    FRACTIONS,
    MOST_QUANTITIES,
    fraction_may_be_unread,
    has_scale_word,
)
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Side, Time
from mtprobe_validators.quantities.vocabulary.spelled import speller_for

_SMALL = 12
_QUARTER_HOUR = 900
# How much of a translation is searched for a number in words.
_SEARCHED = 2000
_OFTEN_WORDED = lazy_regex(r"24 ?[/x×] ?7|[1-3]/[2-5](?![/\d])")
_ARMY_TIME = lazy_regex(r"0\d[03]0")
_OPENS_AN_ASIDE = lazy_regex(r"\((?:[^\W\d]{1,13}\.? )?$")


def may_be_left_out(comparison: Comparison, wanted: Quantity) -> bool:
    """Whether a translation that lacks these digits can still be right."""
    source, target = comparison.source, comparison.target
    if _OFTEN_WORDED.match(source.text.lower, wanted.start) or is_example(comparison, wanted):
        return True
    if isinstance(wanted, Code):
        return bool(wanted.letters) and len("".join(wanted.digits)) < 3 and len(wanted.digits) < 2
    if isinstance(wanted, Time):
        return _time_may_be_worded(wanted, target)
    if isinstance(wanted, Date):
        month, day = (wanted.days or wanted.misread or ((0, 0),))[0]
        named = not wanted.years and month in target.lexicon.months.within(target.text, 0, _SEARCHED)
        return named and speller_for(target.lexicon).may_spell(target.text, day, ordinal=True)
    return isinstance(wanted, Amount) and (
        _is_an_aside(wanted, source) or _amount_may_be_worded(comparison, wanted)
    )


def _time_may_be_worded(time: Time, target: Side) -> bool:
    hour, rest = divmod(time.seconds[0], 3600)
    if target.lexicon.language in customs.OWN_CLOCK and not rest % _QUARTER_HOUR:
        return True
    hours = {hour, hour % 12, *([hour % 12 + 1] if rest else [])} - {0}
    return any(speller_for(target.lexicon).may_spell(target.text, each) for each in hours)


def _is_an_aside(amount: Amount, source: Side) -> bool:
    """The second figure of `£20 ($26)` is for the source's readers."""
    before = source.text.before(amount.start, 40)
    aside = _OPENS_AN_ASIDE.search(before)
    closed = source.text.plain.startswith(")", amount.end)
    is_measure = bool(amount.units) and (is_physical(amount.units) or min(amount.units).isupper())
    return aside is not None and closed and is_measure and any(map(str.isdigit, before[: aside.start()]))


def _amount_may_be_worded(comparison: Comparison, amount: Amount) -> bool:
    source, target, value = comparison.source, comparison.target, amount.value
    is_whole = value == int(value)
    if amount.decade or source.is_name(amount) or _ARMY_TIME.fullmatch(amount.numeral):
        return True
    if (
        customs.CENTURY.match(source.text.lower, amount.numeral_end)
        and target.lexicon.language in customs.NAMED_CENTURIES
    ):
        return True
    if is_whole and value <= _SMALL and _is_measure_gone(amount, target):
        return False
    if is_whole and (value <= _SMALL or (value == 100 and PERCENT in amount.units)):
        return True
    if is_physical(amount.units) and _has_uncounted_unit(target, amount.units):
        return True
    if 100 < value < 1000 and value % 50 == 0:
        return speller_for(target.lexicon).may_spell(target.text, int(value - value % 100))
    if is_whole and value <= 100:
        ordinal = customs.ORDINAL_ENDING.match(source.text.lower, amount.numeral_end) is not None
        return speller_for(target.lexicon).may_spell(target.text, int(value), ordinal=ordinal)
    if any(fraction_may_be_unread(amount, each, target) for each in _scaled(target)):
        return True
    if value in FRACTIONS:
        return FRACTIONS[value].search(target.text.lower, 0, _SEARCHED) is not None
    has_fraction = any(word.search(target.text.lower, 0, _SEARCHED) for word in FRACTIONS.values())
    is_round = value >= 1000 and len(value.normalize().as_tuple().digits) <= 2 + has_fraction
    return is_round and has_scale_word(target, 0, _SEARCHED)


def _is_measure_gone(amount: Amount, target: Side) -> bool:
    """Neither the number nor any unit of its kind is there. Spans of time have names of their own."""
    kinds = set(map(dimension, amount.units))
    if amount.value < 3 or amount.loose_unit or not is_physical(amount.units) or "duration" in kinds:
        return False
    named = target.lexicon.units.within(target.text, 0, _SEARCHED)
    is_spelled = speller_for(target.lexicon).may_spell(target.text, int(amount.value))
    return target.lexicon.known and not is_spelled and kinds.isdisjoint(map(dimension, named))


def _has_uncounted_unit(side: Side, units: frozenset[str]) -> bool:
    """Whether another unit of the same kind stands there with no number that was read: `šesti metrů`."""
    kinds, read = set(map(dimension, units)), side.quantities[:MOST_QUANTITIES]
    return any(
        hit.end - hit.start > 3
        and hit.meanings.isdisjoint(units)
        and not kinds.isdisjoint(map(dimension, hit.meanings))
        and not any(each.start <= hit.start < each.end for each in read)
        for hit in side.lexicon.units.hits(side.text, 0, _SEARCHED)
    )


def _scaled(side: Side) -> list[Amount]:
    return [each for each in side.quantities[:MOST_QUANTITIES] if isinstance(each, Amount) and each.power]
