"""Find every quantity in a text, in one pass over its numerals."""

import re

from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.reading.amounts import read_amount, share_across_range
from mtprobe_validators.quantities.reading.clocks import read_time
from mtprobe_validators.quantities.reading.dates import read_date
from mtprobe_validators.quantities.reading.quantity import Amount, Code, Quantity, Side
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.quantities.vocabulary.numerals import DIGITS, NUMERAL, integers
from mtprobe_validators.quantities.vocabulary.text import Text

_FIRST_DIGIT = lazy_regex(r"[0-9.](?:(?<!\.)|(?<![^ (=$€£–-]\.)[0-9])")
_TELEPHONE = lazy_regex(
    r"(?<=\+)\d{1,3}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){7,12}(?![,.]?\d)"
    r"|(?<=\()\d{3}\) ?\d{3}-\d{4}(?!\d)|(?:1-)?\d{3}-\d{3}-\d{4}(?![\d-])"
)
# The letters of MP3, x86, UTF-8 and H.264; but not the x of 1920x1080, nor the T of an ISO time.
_CODE_LETTERS = lazy_regex(r"(?<![A-Za-z\d])(?:[A-Za-z]{1,24}_?|[A-Z]{2,12}-|[A-Z]\.)$")
_CODE_REST = lazy_regex(r"\d+(?:[A-Za-z_]{1,24}\d+|[._-][A-Z]{0,8}\d+|(?<=[vV]\d),\d+)*")
_HASH = lazy_regex(r"(?:\d{1,40}[a-f]{1,40}){2,40}\d{0,40}\b|0x[\da-fA-F]+")
_LOOK_BACK = 26


def read(text: Text, lexicon: Lexicon) -> Side:
    found: list[Quantity] = []
    floor = 0
    while digit := _FIRST_DIGIT.search(text.plain, floor):
        quantity = _read_one(text, digit.start(), lexicon, floor)
        if found and isinstance(quantity, Amount) and isinstance(found[-1], Amount):
            share_across_range(found[-1], quantity, text)
        found.append(quantity)
        floor = quantity.end
    return Side(text, lexicon, found)


def _read_one(text: Text, start: int, lexicon: Lexicon, floor: int) -> Quantity:
    quantity = (
        _read_code(text, start, lexicon, floor)
        or read_date(text, start, lexicon, floor)
        or read_time(text, start, lexicon, floor)
    )
    if quantity:
        return quantity
    numeral = NUMERAL.match(text.plain, start)
    assert numeral is not None
    return read_amount(text, numeral, lexicon, floor) or _code(text, start, numeral.end())


def _read_code(text: Text, start: int, lexicon: Lexicon, floor: int) -> Code | None:
    if telephone := _TELEPHONE.match(text.plain, start):
        code = _code(text, start - (text.before(start, 1) in ("+", "(")), telephone.end())
        code.telephone = True
        return code
    if text.before(start, 1) not in ("", " "):
        letters = _CODE_LETTERS.search(text.plain, max(floor, start - _LOOK_BACK), start)
        is_code = letters and not lexicon.leading_units.before(text, start - letters[0].endswith("-"))
        if (
            letters
            and is_code
            and not _is_money(text, letters, lexicon)
            and (rest := _CODE_REST.match(text.plain, start))
        ):
            return _code(text, letters.start(), rest.end(), letters[0].rstrip("_.-"))
    digest = _HASH.match(text.plain, start)
    return _code(text, start, digest.end()) if digest else None


def _is_money(text: Text, letters: re.Match[str], lexicon: Lexicon) -> bool:
    """In `R450 million`, the letter is a currency's sign."""
    numeral = NUMERAL.match(text.plain, letters.end()) if len(letters[0]) <= 3 else None
    scale = lexicon.scales.at(text, text.skip_gap(numeral.end())) if numeral else None
    return scale is not None and scale.end - scale.start > 2


def _code(text: Text, start: int, end: int, letters: str = "") -> Code:
    written = text.plain[start:end]
    digits = tuple(DIGITS.findall(written))
    return Code(start=start, end=end, parts=integers(written), letters=letters, digits=digits)
