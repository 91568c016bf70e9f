"""Read a number with what surrounds it: sign, scale words, unit or currency."""

import re
from decimal import Decimal

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.language.measures import DOLLARS, PERCENT, dimension
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.reading.quantity import Amount
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.quantities.vocabulary.numerals import MOST_DIGITS, NUMERAL, integers, readings
from mtprobe_validators.quantities.vocabulary.table import Hit
from mtprobe_validators.quantities.vocabulary.text import GAP, GAP_CHARACTERS, SEAM, UNSPACED, Text

_MOST_SCALE_WORDS = 6
# "30-day", "2 millions de dollars", "20 de ore".
_BEFORE_UNIT = lazy_regex(rf"{GAP}(?:-(?=[^\W\d])|d[ei] |d')?")
_INCHES = lazy_regex(r" ?in(?:\.|(?=[,;)\]]|$| [x×(]| (?:long|wide|tall|high|deep|thick)))")
_FEET = lazy_regex(r"""' ?\d\d?(?:"|'')""")
_DECADE = lazy_regex(r"(?:1\d|20)?\d0'?s\b")
_FRACTION = lazy_regex(r" ([1-7])/([2348])(?![\d/])")
_DIVISOR = lazy_regex(r"(?<=\b[1-7])/([2348])(?= ?[^\W\d])")
_YEAR = lazy_regex(r"(?:19|20)(?!00)\d\d (?=[^\W\d]{4})")
_EXPONENT = lazy_regex(r"[eE]([-+]?\d{1,2})\b")
_SURE_MINUS = lazy_regex(rf"(?:^|[(\[=<>≤≥]|[^\d{GAP_CHARACTERS}%°][{GAP_CHARACTERS}]+)-$")
_ANY_DASH = lazy_regex(rf"[-–—][{GAP_CHARACTERS}]*$")
_RANGE_DASH = lazy_regex(r"\d\.? ?[-–—] ?$")
_LINK = lazy_regex(rf"{GAP}(?:[-–—~〜]|(?<=\d{{4}})/|[^\W\d]{{1,4}}){GAP}")


def read_amount(text: Text, numeral: re.Match[str], lexicon: Lexicon, floor: int) -> Amount | None:
    """The amount around a numeral, reaching back no further than `floor`. None if it is no number."""
    values, misread = readings(numeral[0], lexicon) if len(numeral[0]) <= MOST_DIGITS else ((), ())
    if not values and not misread:
        return None
    start, end = numeral.span()
    amount = Amount(
        start=start,
        end=end,
        parts=integers(numeral[0]),
        numeral=numeral[0],
        numeral_start=start,
        number_end=end,
        values=values,
        misread=misread,
    )
    if decade := _DECADE.match(text.plain, start):
        return _as_decade(amount, decade)
    _read_prefixes(amount, text, lexicon, floor)
    _read_tail(amount, text)
    _read_scales(amount, text, lexicon)
    _read_unit(amount, text, lexicon)
    return amount


def share_across_range(first: Amount, second: Amount, text: Text) -> None:
    """In `2–3 million euros`, what the second number has holds for the first too."""
    if not _LINK.fullmatch(text.plain, first.end, second.start):
        return
    if (len(first.numeral), len(second.numeral)) == (4, 2) and (first.numeral + second.numeral).isdigit():
        second.values += (Decimal(first.numeral[:2] + second.numeral),)  # 2019–20
    if second.power and not first.power:
        first.values += tuple(value.scaleb(second.power) for value in first.values)
    is_height = "length-foot" in first.units and text.plain[first.end : second.start] == "-"
    if is_height and not second.units and second.value < 12:
        second.units, second.loose_unit = frozenset(["length-inch"]), True  # 6-foot-2
    if bool(first.units) != bool(second.units):
        bare = second if first.units else first
        bare.units, bare.loose_unit = first.units | second.units, True


def _as_decade(amount: Amount, decade: re.Match[str]) -> Amount:
    """`1990s` is often `90s`; and `30s` may be half a minute."""
    year = amount.value
    amount.values = (year, year % 100) if year > 100 else (year, year + 1900, year + 2000)
    amount.end, amount.decade = decade.end(), True
    return amount


def _read_prefixes(amount: Amount, text: Text, lexicon: Lexicon, floor: int) -> None:
    scale = lexicon.leading_scales.before(text, amount.start)
    if scale and scale.start >= floor:
        amount.start = scale.start
        _multiply(amount, scale)
    signed = text.before(amount.start, 1) == "-"
    unit = lexicon.leading_units.before(text, amount.start - signed)
    if unit and unit.start >= floor:
        amount.start, amount.units, amount.loose_unit = unit.start, unit.meanings, unit.loose
        if signed:
            amount.negative = True
            return
    before = text.before(amount.start, 12)
    if _SURE_MINUS.search(before):
        amount.start -= 1
        amount.negative = True
    elif (_ANY_DASH.search(before) and not _RANGE_DASH.search(before)) or _trailing_minus(amount, text):
        amount.negative = None


def _trailing_minus(amount: Amount, text: Text) -> bool:
    """Right-to-left text is often typed with the sign last."""
    return text.plain[amount.end : amount.end + 2].rstrip(" .") == "-"


def _read_tail(amount: Amount, text: Text) -> None:
    if exponent := _EXPONENT.match(text.plain, amount.end):
        amount.values = tuple(value.scaleb(int(exponent[1])) for value in amount.values + amount.misread)
        amount.end = amount.number_end = exponent.end()
    elif amount.numeral.isdigit() and (divisor := _DIVISOR.match(text.plain, amount.end)):
        amount.values = (amount.value / Decimal(divisor[1]),)
        amount.parts += integers(divisor[0])
        amount.end = amount.number_end = divisor.end()
    elif amount.numeral.isdigit() and (fraction := _FRACTION.match(text.plain, amount.end)):
        amount.values = (amount.value + Decimal(fraction[1]) / Decimal(fraction[2]),)
        amount.parts += integers(fraction[0])
        amount.end = amount.number_end = fraction.end()


def _read_scales(amount: Amount, text: Text, lexicon: Lexicon) -> None:
    """`4.5 billion`, `2 mil millones`, and sums such as `1億2000万` or `2 lakh 50 thousand`."""
    for scale in _scales_at(text, amount.end, lexicon, is_money=bool(amount.units)):
        if amount.units and dimension(min(amount.units)) == "money":
            scale = scale._replace(loose=False)
        elif _YEAR.match(text.plain, amount.numeral_start):
            scale = scale._replace(loose=True)  # "in 2024 millions voted"
        _multiply(amount, scale)
        amount.end = amount.number_end = scale.end
    last_power = amount.power
    while last_power and amount.values and (term := _next_term(amount, text, lexicon, last_power)):
        value, power, amount.end = term
        values, rest = [value], value - amount.value
        if not power and 0 < rest < 10 and UNSPACED.match(text.plain, amount.end - 2):
            implied = amount.value + rest.scaleb(last_power - 1)  # 1万5
            values = [implied] if lexicon.language in customs.LAST_SCALE_IMPLIED else [implied, value]
        amount.values, amount.misread, amount.number_end, last_power = tuple(values), (), amount.end, power


def _next_term(amount: Amount, text: Text, lexicon: Lexicon, limit: int) -> tuple[Decimal, int, int] | None:
    """The amount with the next smaller term added, that term's power, and its end."""
    start = text.skip_gap(amount.end)
    linked = text.plain.startswith(customs.BETWEEN_TERMS, start)
    numeral = NUMERAL.match(text.plain, text.skip_gap(start + linked))
    if not numeral or len(numeral[0]) > MOST_DIGITS or not (values := readings(numeral[0], lexicon)[0]):
        return None
    if values[0] >= 10**limit:
        return None
    scales = _scales_at(text, numeral.end(), lexicon, is_money=False)
    if not scales:
        joined = UNSPACED.match(text.plain, amount.end - 1) or text.plain[numeral.start() - 1] == SEAM
        return (amount.value + values[0], 0, numeral.end()) if joined or linked else None
    power = max(scales[0].meanings)
    if values[0].scaleb(power) >= 10**limit:
        return None
    total = amount.value + values[0].scaleb(power)
    for scale in scales[1:]:
        # In 1億2千5百万, the 万 multiplies all that is smaller than itself.
        power = max(scale.meanings)
        small = total % 10**power
        total += small.scaleb(power) - small
    return (total, power, scales[-1].end) if total < 10**MOST_DIGITS else None


def _scales_at(text: Text, position: int, lexicon: Lexicon, *, is_money: bool) -> list[Hit[int]]:
    scales: list[Hit[int]] = []
    while len(scales) < _MOST_SCALE_WORDS:
        start = text.skip_gap(position)
        if text.plain.startswith(tuple(customs.BEFORE_SCALE), start):
            start = text.skip_gap(start + 1) if UNSPACED.match(text.plain, start) else start + 1
        scale = lexicon.scales.at(text, start)
        if scale is None or (scales and max(scale.meanings) < max(scales[-1].meanings)):
            break
        unit = None if is_money else lexicon.units.at(text, start)
        if unit and (unit.end > scale.end or (unit.end == scale.end and scale.loose >= unit.loose)):
            break
        if unit and _is_unit_and_full_stop(unit, scale, text, lexicon):
            break
        if customs.NOT_SCALES.match(text.plain, start):
            break
        scales.append(
            scale._replace(loose=scale.loose or bool(customs.DOUBTFUL_SCALES.match(text.plain, position)))
        )
        position = scale.end
    return scales


def _is_unit_and_full_stop(unit: Hit[str], scale: Hit[int], text: Text, lexicon: Lexicon) -> bool:
    """Czech `27 mil.` is 27 million, or 27 miles at the end of a sentence."""
    following = text.skip_gap(scale.end)
    goes_on = text.plain[following : following + 1].islower() or lexicon.units.at(text, following)
    return text.plain[unit.end : scale.end] == "." and not goes_on


def _multiply(amount: Amount, scale: Hit[int]) -> None:
    powers = sorted(scale.meanings, reverse=True)
    unscaled = amount.values if scale.loose else ()
    amount.values = (*(value.scaleb(power) for value in amount.values for power in powers), *unscaled)[:4]
    amount.misread = tuple(value.scaleb(powers[0]) for value in amount.misread)
    amount.power += powers[0]


def _read_unit(amount: Amount, text: Text, lexicon: Lexicon) -> None:
    if _FEET.match(text.plain, amount.end):
        amount.units = frozenset(["length-foot"])
        amount.end += 1
        return
    if inches := _INCHES.match(text.plain, amount.end):
        amount.units, amount.loose_unit = frozenset(["length-inch"]), True
        amount.end = inches.end()
        return
    link = _BEFORE_UNIT.match(text.lower, amount.end)
    unit = lexicon.units.at(text, link.end()) if link else None
    if unit is None or _belongs_to_next(unit, text, lexicon) or _closes_quotation(unit, text):
        return
    scale = None if amount.power else lexicon.scales.at(text, unit.start)
    if scale and scale.end >= unit.end:  # "5m" is metres, minutes or millions
        amount.values += tuple(value.scaleb(max(scale.meanings)) for value in amount.values)
    if not amount.units:
        amount.units, amount.loose_unit = unit.meanings, unit.loose
    elif amount.units & unit.meanings:
        amount.units &= unit.meanings
    elif amount.units >= DOLLARS and text.plain[unit.start : unit.end].isupper():
        amount.units = unit.meanings  # $20 MXN
    elif PERCENT in unit.meanings and text.plain[amount.start].isalpha():
        # What stood before it was a word that only looks like a unit.
        amount.start, amount.units, amount.loose_unit = amount.numeral_start, unit.meanings, unit.loose
    elif speeds := {f"speed-{name[7:]}-per-hour" for name in unit.meanings} & amount.units:
        amount.units = frozenset(speeds)  # 時速100キロ
    else:
        return
    amount.end = unit.end


def _closes_quotation(unit: Hit[str], text: Text) -> bool:
    if text.plain[unit.start] != '"':
        return False
    return text.quote(unit.start, unit.end) != '"' or text.before(unit.start, 80).count('"') % 2 == 1


def _belongs_to_next(unit: Hit[str], text: Text, lexicon: Lexicon) -> bool:
    """The sign in `2 $5 coupons` is the next number's."""
    if not text.plain[unit.end : unit.end + 1].isdigit() or text.plain[unit.start - 1] != " ":
        return False
    return PERCENT in unit.meanings or lexicon.leading_units.at(text, unit.start) is not None
