"""Digits and separators: what they are worth in a locale, and how that locale writes a value."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel.numbers import format_compact_decimal

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon

# Longer runs of digits are identifiers; this also keeps arithmetic exact and cheap.
MOST_DIGITS = 24

NUMERAL = lazy_regex(
    r"[1-9]\d{0,2}(?:[ ']\d{3}(?!\d)){1,7}(?:[.,٫]\d+)?(?![.,]?\d)"
    r"|\d+(?:[.,٫٬]\d+|(?<=\d)،\d{3}(?!\d))*"
    r"|\.\d+"
)
DIGITS = lazy_regex(r"\d+")
_GROUPED = lazy_regex(r"\d+|[1-9]\d{0,2}(?:(\D)\d{3})(?:\1\d{3})*|[1-9]\d?(\D)(?:\d\d\2)+\d{3}")


def readings(numeral: str, lexicon: Lexicon) -> tuple[tuple[Decimal, ...], tuple[Decimal, ...]]:
    """The values of a numeral in this locale, and those that it has only with the other decimal sign."""
    if numeral.isdigit():
        return (Decimal(numeral),), ()
    own = _read(numeral, lexicon.decimal)
    other = _read(numeral, "," if lexicon.decimal == "." else ".")
    if own == other:
        return own, ()
    return (own + other, ()) if lexicon.either_decimal else (own, other)


@lru_cache(maxsize=4096)
def _read(numeral: str, decimal_sign: str) -> tuple[Decimal, ...]:
    whole, sign, fraction = numeral.partition("٫" if "٫" in numeral else decimal_sign)
    if (sign and not fraction.isdigit()) or not _GROUPED.fullmatch(whole or "0"):
        return ()
    return (
        Decimal("".join(DIGITS.findall(whole)) + "." + fraction if sign else "".join(DIGITS.findall(whole))),
    )


def write(value: Decimal, lexicon: Lexicon, *, grouped: bool) -> str:
    """A non-negative value in the locale's form, keeping its decimal places."""
    whole, _, fraction = f"{value:f}".partition(".")
    if grouped and len(whole) > 3:
        last, others = lexicon.locale.decimal_formats[None].grouping
        head = re.sub(rf"\B(?=(?:\d{{{others}}})+$)", ",", whole[:-last])
        whole = f"{head},{whole[-last:]}".strip(",")
        whole = whole.replace(",", lexicon.locale.number_symbols["latn"]["group"])
    return whole + lexicon.decimal + fraction if fraction else whole


def write_with_scale(value: Decimal, lexicon: Lexicon) -> str:
    """`4,5 Milliarden` or `45億`."""
    style: Literal["long", "short"] = "long" if "long" in lexicon.locale.compact_decimal_formats else "short"
    return format_compact_decimal(value, format_type=style, locale=lexicon.locale, fraction_digits=9)


def in_digits_of(sample: str, text: str) -> str:
    """`text` in the digit system that `sample` uses."""
    digits = DIGITS.search(sample)
    if digits is None or digits[0][0].isascii():
        return text
    zero = ord(digits[0][0]) - int(digits[0][0])
    return text.translate({ord("0") + value: zero + value for value in range(10)})


def integers(text: str) -> tuple[int, ...]:
    return tuple(int(digits[:MOST_DIGITS]) for digits in DIGITS.findall(text))
