"""Telephone numbers, addresses and postcodes that only show the form, and that a translator may replace."""

import re

from mtprobe_validators.language import number_customs as customs
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.matching.report import Comparison
from mtprobe_validators.quantities.reading.quantity import Date, Quantity, Time
from mtprobe_validators.quantities.vocabulary.numerals import DIGITS

_REACH = 120
_TELEPHONE = lazy_regex(
    r"(?:\+|\(|\b0)\d[\d ()./-]{4,22}\d|\b\d{2,4}(?:[ -]\d{2,4}){0,3}[ -]\d{4}\b|\b\d{7,15}\b"
)
_POSTCODE = lazy_regex(r"\b\d{5,6}(?:-\d{4})?\b(?! ?[\w%])|\b[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}\b")
_DIALLING_CODE = lazy_regex(r"\+\d{1,3}\b( for\b)?")


def is_example(comparison: Comparison, wanted: Quantity) -> bool:
    if isinstance(wanted, Time) or (isinstance(wanted, Date) and not wanted.doubtful):
        return False
    text = comparison.source.text.lower
    first = max(0, wanted.start - _REACH)

    def around(pattern: re.Pattern[str]) -> re.Match[str] | None:
        matches = pattern.finditer(text, first, wanted.end + _REACH)
        return next(
            (each for each in matches if each.start() < wanted.end and wanted.start < each.end()), None
        )

    announced = customs.EXAMPLE.search(text, first, wanted.start) is not None
    if telephone := around(_TELEPHONE):
        return announced or _is_replaced_stock_number(comparison, telephone[0])
    if address := around(customs.STREET_ADDRESS):
        kept = address["street"] in comparison.target.text.around(wanted.start, wanted.end, 1000)
        return not kept and (announced or customs.STOCK_ADDRESS.match(address[0]) is not None)
    if dialling_code := around(_DIALLING_CODE):
        return announced or bool(dialling_code[1])
    return announced and around(_POSTCODE) is not None


def _is_replaced_stock_number(comparison: Comparison, number: str) -> bool:
    """A number with a digit or two changed is a slip, and not another country's example."""
    digits = "".join(DIGITS.findall(number))
    others = [
        "".join(DIGITS.findall(each)) for each in _TELEPHONE.findall(comparison.target.text.lower, 0, 2000)
    ]
    from rapidfuzz.distance import Levenshtein

    is_new = bool(others) and all(Levenshtein.distance(digits, other) > 2 for other in others)
    return is_new and customs.STOCK_TELEPHONE.search(digits) is not None
