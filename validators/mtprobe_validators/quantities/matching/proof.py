"""An error needs both sides read. These say where something was not, so that a warning is all there is."""

from decimal import Decimal

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.measures import could_convert, is_physical, is_roughly
from mtprobe_validators.language.number_words import HALF, QUARTER
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.matching.examples import is_example
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Side
from mtprobe_validators.quantities.vocabulary.spelled import speller_for

_CENTURIES = 31
_NEARBY = 24
MOST_QUANTITIES = 64
FRACTIONS = {Decimal("0.5"): HALF, Decimal("0.25"): QUARTER}
_LAKH_AND_CRORE = (10**5, 10**7)
# The p of "50p".
_SYMBOL = lazy_regex(r"[a-z]\b")
_UP_TO_A_NUMBER = lazy_regex(rf"[^\d,;]{{0,{_NEARBY}}}")


def doubt_about_change(comparison: Comparison, wanted: Quantity, written: Quantity) -> str | None:
    """Why two quantities that differ may say the same, if they may."""
    if is_example(comparison, wanted):
        return "an example may be localised"
    if _may_be_other_calendar(comparison, wanted, written):
        return "it may be in another calendar"
    if isinstance(wanted, Amount) and isinstance(written, Amount):
        return _doubt_about_amounts(comparison, wanted, written)
    if isinstance(wanted, Date) and isinstance(written, Date):
        sides = (wanted, written, comparison.target), (written, wanted, comparison.source)
        return "the day may be in words" if any(_day_may_be_worded(*each) for each in sides) else None
    if isinstance(wanted, Amount) and isinstance(written, Code) and written.letters:
        return "it may be part of a name" if wanted.value in written.parts else None
    is_score = isinstance(written, Date) and written.doubtful and len(wanted.parts) == 1
    return "it may be a score" if is_score and wanted.parts[0] in written.parts else None


def _doubt_about_amounts(comparison: Comparison, wanted: Amount, written: Amount) -> str | None:
    source, target = comparison.source, comparison.target
    bound = customs.OPEN_BOUNDS.get(int(step)) if abs(step := written.signed - wanted.signed) == 1 else None
    is_open = bound and bound.search(source.text.before(wanted.start, _NEARBY).lower())
    if is_open and customs.CLOSED_BOUND.search(target.text.around(written.start, written.end, 16)):
        return "the limit may be worded in another way"
    for read, own, other, side in ((wanted, source, written, target), (written, target, wanted, source)):
        if abs(step) == 1 and customs.FLOOR.match(own.text.lower, read.numeral_end):
            return "floors may be counted in another way"
        if read.decade and _may_name_decade(read, other, side):
            return "a decade may be named in another way"
        if fraction_may_be_unread(read, other, side) or _term_may_be_unread(read, other, side):
            return "a part of it may be in words"
        if _scale_may_be_unread(read, other, side):
            return "its scale word was not read"
        if _unit_may_be_unread(read, other, side):
            return "a unit was not read, so it may be a conversion"
    return None


def _may_name_decade(decade: Amount, other: Amount, side: Side) -> bool:
    """By its century, by its place in the century, or by the years of an era."""
    if era := side.era(other):
        return abs(era + other.value - decade.value) < 10
    if side.lexicon.language in customs.BUDDHIST_LANGUAGES and other.value > customs.BUDDHIST_ERA:
        return abs(other.value - customs.BUDDHIST_ERA - decade.value) < 10
    is_ordinal = other.value % 10 or other.value in (20, decade.value % 100 // 10 + 1)
    return bool(is_ordinal) and other.value <= _CENTURIES and not other.units and not other.decade


def fraction_may_be_unread(read: Amount, other: Amount, side: Side) -> bool:
    """`2 millones y medio`, `साढ़े 3 लाख`."""
    word = FRACTIONS.get(abs(read.value - other.value).scaleb(-other.power))
    return word is not None and word.search(side.text.around(other.start, other.end, 16)) is not None


def _term_may_be_unread(read: Amount, other: Amount, side: Side) -> bool:
    """The twenty of "five and twenty", or the thousand of "thousand and 500"."""
    rest = read.value - other.value
    if side.is_spelled(other) and other.value < 10 and rest in range(20, 100, 10):
        return speller_for(side.lexicon).may_spell(side.text, int(rest))
    if side.is_spelled(other) and other.value == 10 and rest in range(1, 10):
        return speller_for(side.lexicon).may_spell(side.text, int(rest))
    scales = side.lexicon.scales.within(side.text, other.start - 12, other.start) if rest >= 100 else ()
    return any(rest == 10**power for power in scales)


def _scale_may_be_unread(read: Amount, other: Amount, side: Side) -> bool:
    ratio = (read.value / other.value).normalize() if other.value else Decimal(0)
    if ratio < 100 or ratio.as_tuple().digits != (1,):
        return False
    scales, start = side.lexicon.scales, side.text.skip_gap(other.number_end)
    stretch = _UP_TO_A_NUMBER.match(side.text.plain, start)
    if other.end == other.number_end and scales.resembles(side.text, start):
        return True
    if ratio >= 10**6 and side.lexicon.language in customs.BORROWED_SCALES and other.end == other.numeral_end:
        return side.word_follows(other)
    if ratio in _LAKH_AND_CRORE and side.lexicon.lacks_lakh and not other.power:
        return side.word_follows(other)
    return stretch is not None and has_scale_word(side, *stretch.span())


def _unit_may_be_unread(read: Amount, other: Amount, side: Side) -> bool:
    if not read.units or other.units:
        return False
    has_own_measure = is_physical(read.units) and not read.loose_unit and side.word_follows(other)
    has_symbol = min(read.units).isupper() and _SYMBOL.match(side.text.plain, other.end) is not None
    return has_own_measure or has_symbol or could_convert(read.signed, read.units, other.signed)


def is_rough_conversion(comparison: Comparison, wanted: Amount, written: Amount) -> bool:
    """`about 30 yards` as 30 metres is loose, and not wrong."""
    hedged = customs.ROUGHLY.search(comparison.source.text.before(wanted.start, 16).lower())
    share = Decimal("0.12" if hedged else "0.05")
    return is_roughly(wanted.value, wanted.units, written.value, written.units, share)


def _may_be_other_calendar(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    for ours, theirs, side in ((wanted, written, comparison.target), (written, wanted, comparison.source)):
        short_years = {(year + customs.BUDDHIST_ERA) % 100 for year in ours.parts if 1900 < year < 2100}
        if side.lexicon.language in customs.BUDDHIST_LANGUAGES and short_years.intersection(
            theirs.parts[-1:]
        ):
            return isinstance(theirs, Amount)
        if (calendar := customs.OTHER_CALENDARS.get(side.lexicon.language)) is None:
            continue
        epoch, pace = calendar
        years = [(year + 0.5 - epoch) * pace for year in ours.parts if 1000 < year < 2200]
        if any(abs(year - part) <= 1.1 for year in years for part in theirs.parts):
            return True
        has_own_months = side.lexicon.language in customs.OTHER_MONTHS
        if has_own_months and isinstance(ours, Date) and isinstance(theirs, Amount) and theirs.value <= 32:
            return side.word_follows(theirs)
    return False


def _day_may_be_worded(full: Date, bare: Date, side: Side) -> bool:
    if not (full.days and bare.days) or (full.years and bare.years and full.years != bare.years):
        return False
    month, day = full.days[0]
    return (month, 0) in bare.days and speller_for(side.lexicon).may_spell(side.text, day, ordinal=True)


def has_scale_word(side: Side, start: int, end: int) -> bool:
    """Whether a scale word stands there whose number was not read, or only in pieces."""
    words = (hit for hit in side.lexicon.scales.hits(side.text, start, end) if hit.end - hit.start > 2)
    read = side.quantities[:MOST_QUANTITIES]
    if sum(map(side.is_spelled, read)) > 1:
        read = [each for each in read if not side.is_spelled(each)]
    return any(not any(each.start <= word.start < each.end for each in read) for word in words)
