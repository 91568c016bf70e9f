"""What found no counterpart: pair it up as changed, or report it as missing or added."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from mtprobe_validators.findings import Rule
from mtprobe_validators.language.number_customs import ORDINAL_DIGIT
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities import rules
from mtprobe_validators.quantities.matching.amounts import report_changed_amount
from mtprobe_validators.quantities.matching.codes import is_label, report_changed
from mtprobe_validators.quantities.matching.dates import (
    report_changed_date,
    report_changed_time,
)
from mtprobe_validators.quantities.matching.omissions import may_be_left_out
from mtprobe_validators.quantities.matching.pairing import REACH, pair_by_test, settle
from mtprobe_validators.quantities.matching.proof import doubt_about_change
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Date, Quantity, Side, Time
from mtprobe_validators.quantities.vocabulary.numerals import DIGITS, write
from mtprobe_validators.quantities.vocabulary.spelled import speller_for
from mtprobe_validators.quantities.vocabulary.text import UNSPACED

_SMALL = 12
# Beyond this length, two stray number words need not be about the same thing.
_LONG_TEXT = 240
_COUNT_OR_YEAR = lazy_regex(r"(?:19|20)?\d\d?")
_NUMERONYM = lazy_regex(r"[a-z]\d\d?[a-z]\b")


def drop_doubtful_words(side: Side) -> None:
    """A number word with no counterpart is no defect by itself; a sure one may still show a change."""
    for quantity in list(side.unmatched):
        if side.is_spelled(quantity) and not _is_sure(quantity, side):
            settle(side, quantity)


def _is_sure(quantity: Quantity, side: Side) -> bool:
    if isinstance(quantity, Date) and quantity.named:
        return True
    if not isinstance(quantity, Amount):
        return UNSPACED.search(side.plain(quantity)) is not None and len(quantity.parts) > 1
    if quantity.power >= 6 and len(quantity.values) == 1:
        return True
    start, end = side.text.offsets(quantity.numeral_start, quantity.numeral_end)
    if ORDINAL_DIGIT.match(side.text.original, end):
        return False
    written, following = side.text.original[start:end], side.text.original[end : end + 2]
    return speller_for(side.lexicon).is_sure_cardinal(written, quantity.parts[0], following)


def report_changes(comparison: Comparison) -> None:
    """Pair the leftovers, the likeliest pairs first."""
    source, target = comparison.source, comparison.target
    strays = max(sum(not side.is_spelled(each) for each in side.unmatched) for side in (source, target))
    for fits in (_has_same_digits, _is_alike, _is_same_kind, _is_comparable):
        test = partial(_pairs_with, fits, comparison)
        for wanted, written in pair_by_test(source, target, (Quantity, Quantity), test):
            if len(wanted.parts) > len(written.parts):
                written = _join_pieces(comparison, wanted, written, target)
            elif len(_digits(target, written)) > len(_digits(source, wanted)):
                wanted = _join_pieces(comparison, written, wanted, source)
            comparison.guessing = strays > 1 and not _has_same_digits(comparison, wanted, written)
            _report_change(comparison, wanted, written)
    comparison.guessing = False


def _pairs_with(
    fits: Callable[[Comparison, Quantity, Quantity], bool],
    comparison: Comparison,
    wanted: Quantity,
    written: Quantity,
) -> bool:
    return fits(comparison, wanted, written) and _may_pair(comparison, wanted, written)


def _digits(side: Side, quantity: Quantity) -> str:
    return "".join(DIGITS.findall(side.plain(quantity)))


def _has_same_digits(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    return _digits(comparison.source, wanted) == _digits(comparison.target, written)


def _is_alike(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    if isinstance(wanted, Amount) and isinstance(written, Amount) and wanted.units & written.units:
        return True
    digits = _digits(comparison.source, wanted), _digits(comparison.target, written)
    from rapidfuzz.distance import Levenshtein

    return type(wanted) is type(written) and Levenshtein.normalized_similarity(*digits) >= 0.5


def _is_same_kind(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    return type(wanted) is type(written) and not isinstance(wanted, Code)


def _is_comparable(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    return not any(isinstance(quantity, Code) and quantity.letters for quantity in (wanted, written))


def _may_pair(comparison: Comparison, wanted: Quantity, written: Quantity) -> bool:
    """Words are evidence of a change only against a plain integer of their own size."""
    source, target = comparison.source, comparison.target
    if _is_short_name(wanted, source) or _is_short_name(written, target):
        return source.is_name(wanted) and target.is_name(written)
    spelled = source.is_spelled(wanted) + target.is_spelled(written)
    if not spelled or not (isinstance(wanted, Amount) and isinstance(written, Amount)):
        return not spelled or type(wanted) is type(written)
    if len(source.text.plain) > _LONG_TEXT:
        return False
    others = (each for each in source.quantities[:REACH] if not isinstance(each, Amount))
    if target.is_spelled(written) and any(written.value in each.parts for each in others):
        return False  # the word gives a part of a score or a date
    if wanted.units & written.units or (wanted.power and written.power):
        return True
    values = wanted.value, written.value
    largest = _SMALL if spelled == 2 and min(values) <= _SMALL else 100
    return all(value == int(value) for value in values) and 1 < min(values) <= max(values) <= largest


def _report_change(comparison: Comparison, wanted: Quantity, written: Quantity) -> None:
    if reason := doubt_about_change(comparison, wanted, written):
        comparison.doubt(_rule_for(wanted), wanted, written, reason)
    elif isinstance(wanted, Time):
        report_changed_time(comparison, wanted, written)
    elif isinstance(wanted, Date) and isinstance(written, Date) and not wanted.doubtful:
        report_changed_date(comparison, wanted, written)
    elif isinstance(wanted, Code) or (
        isinstance(wanted, Amount)
        and not _COUNT_OR_YEAR.fullmatch(wanted.numeral)
        and is_label(comparison, wanted)
    ):
        report_changed(comparison, wanted, written)
    elif isinstance(wanted, Amount) and isinstance(written, Amount):
        report_changed_amount(comparison, wanted, written)
    elif isinstance(wanted, Amount) and _has_same_digits(comparison, wanted, written):
        fix = write(wanted.value.scaleb(-wanted.power), comparison.target.lexicon, grouped=True)
        template = "“{found}” has the wrong separators for {locale}."
        comparison.report(rules.NUMBER_FORMAT, wanted, written, template, fix=fix)
    else:
        comparison.report(_rule_for(wanted), wanted, written, "“{expected}” became “{found}”.")


def _rule_for(wanted: Quantity) -> Rule:
    if isinstance(wanted, Date) and not wanted.doubtful:
        return rules.DATE_CHANGED
    return rules.IDENTIFIER_CHANGED if isinstance(wanted, Code) else rules.NUMBER_CHANGED


def _join_pieces(comparison: Comparison, whole: Quantity, piece: Quantity, side: Side) -> Quantity:
    """The rest of a number that fell apart on `side` is the same defect: `3, 5` for 3.5."""
    digits = _digits(comparison.target if side is comparison.source else comparison.source, whole)
    joined = Quantity(start=piece.start, end=piece.end)
    for other in islice(side.unmatched, REACH):
        if isinstance(other, Amount) and 0 <= other.start - piece.end <= 16 and other.numeral in digits:
            settle(side, other)
            joined.end = other.numeral_end
            return joined
    return piece


def report_rest(comparison: Comparison, plural_counts: tuple[float, ...]) -> None:
    """A plural form may add or drop the count that selects it."""
    source, target = comparison.source, comparison.target
    present = {part for quantity in target.quantities for part in _values(quantity)}
    for wanted in source.unmatched:
        if source.is_spelled(wanted) or _is_count(wanted, plural_counts) or _is_short_name(wanted, source):
            continue
        if not (isinstance(wanted, Code) and _NUMERONYM.match(source.text.lower, wanted.start)):
            repeated = set(_values(wanted)) <= present and not isinstance(wanted, Time)
            comparison.missing(
                wanted, "warning" if repeated or may_be_left_out(comparison, wanted) else "error"
            )
    present = {part for quantity in source.quantities for part in _values(quantity)}
    for written in target.unmatched:
        if (
            target.is_spelled(written)
            or _is_short_name(written, target)
            or _is_count(written, plural_counts)
            or set(_values(written)) <= present
        ):
            continue
        # Languages without articles often write "1" for "a", "per" or "once".
        if written.parts != (1,) and not (isinstance(written, Code) and written.letters):
            comparison.added(written)


def _is_short_name(quantity: Quantity, side: Side) -> bool:
    """`2FA` and `3rd-party` are often put into words."""
    return side.is_name(quantity) and quantity.parts[0] <= 3


def _values(quantity: Quantity) -> tuple[object, ...]:
    if isinstance(quantity, Amount):
        return (quantity.value,)
    return (quantity.days, quantity.parts) if isinstance(quantity, Date) else quantity.parts or (quantity,)


def _is_count(quantity: Quantity, plural_counts: tuple[float, ...]) -> bool:
    return bool(plural_counts) and isinstance(quantity, Amount) and quantity.value in (1, *plural_counts)
