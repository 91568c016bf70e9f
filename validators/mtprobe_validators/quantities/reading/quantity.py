"""What a reader finds in one side of a segment."""

from collections import OrderedDict
from dataclasses import dataclass, field
from decimal import Decimal

from mtprobe_validators.language.number_customs import ERAS
from mtprobe_validators.patterns import lazy_regex
from mtprobe_validators.quantities.vocabulary.lexicon import Lexicon
from mtprobe_validators.quantities.vocabulary.text import GAP_CHARACTERS, SEAM, Text


@dataclass(slots=True, eq=False, kw_only=True)
class Quantity:
    """A stretch of `Text.plain`. `parts` are the integers that it may be rewritten as, one by one."""

    start: int
    end: int
    parts: tuple[int, ...] = ()


@dataclass(slots=True, eq=False, kw_only=True)
class Amount(Quantity):
    """A number, with its sign, scale words and unit."""

    numeral: str
    numeral_start: int
    # Where the digits and scale words end, and the unit may begin.
    number_end: int
    # Sizes as this locale reads them, the likeliest first; and as only another locale would.
    values: tuple[Decimal, ...]
    misread: tuple[Decimal, ...] = ()
    power: int = 0
    # None where a dash stands by that may or may not be a sign.
    negative: bool | None = False
    units: frozenset[str] = frozenset()
    loose_unit: bool = False
    decade: bool = False

    @property
    def numeral_end(self) -> int:
        return self.numeral_start + len(self.numeral)

    @property
    def value(self) -> Decimal:
        return (self.values or self.misread)[0]

    @property
    def signed(self) -> Decimal:
        return -self.value if self.negative else self.value


@dataclass(slots=True, eq=False, kw_only=True)
class Date(Quantity):
    """`days` holds each (month, day) that it can be read as; day 0 stands for a whole month."""

    days: tuple[tuple[int, int], ...]
    misread: tuple[tuple[int, int], ...] = ()
    years: tuple[int, ...] = ()
    named: bool = False
    # `3/4` may as well be a fraction or a score.
    doubtful: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Time(Quantity):
    """`seconds` holds each time of day that it can be read as; `possible`, those that context suggests."""

    seconds: tuple[int, ...]
    possible: tuple[int, ...] = ()
    has_period: bool = False


@dataclass(slots=True, eq=False, kw_only=True)
class Code(Quantity):
    """A version, address, telephone number or identifier."""

    letters: str
    digits: tuple[str, ...]
    telephone: bool = False


@dataclass(slots=True)
class Side:
    """One text with its locale. `unmatched` shrinks as its quantities find their counterparts."""

    text: Text
    lexicon: Lexicon
    quantities: list[Quantity]
    unmatched: OrderedDict[Quantity, None] = field(init=False)

    def __post_init__(self) -> None:
        self.unmatched = OrderedDict.fromkeys(self.quantities)

    def plain(self, quantity: Quantity) -> str:
        return self.text.plain[quantity.start : quantity.end]

    def quote(self, quantity: Quantity) -> str:
        return self.text.quote(quantity.start, quantity.end)

    def is_spelled(self, quantity: Quantity) -> bool:
        return SEAM in self.text.plain[max(0, quantity.start - 1) : quantity.end]

    def is_name(self, quantity: Quantity) -> bool:
        """`2FA`, `5G` or `3rd-party`: the number counts nothing."""
        if not isinstance(quantity, Amount) or quantity.power or (quantity.units and not quantity.loose_unit):
            return False
        return quantity.numeral.isdigit() and _NAME.match(self.text.plain, quantity.numeral_end) is not None

    def era(self, quantity: Quantity) -> int | None:
        """The year before the first of the era that is named before a number."""
        return ERAS.get(self.text.before(quantity.start, 4).rstrip(GAP_CHARACTERS)[-2:])

    def word_follows(self, quantity: Quantity) -> bool:
        position = self.text.skip_gap(quantity.end)
        return self.text.plain[position : position + 2].lstrip("-")[:1].isalpha()

    def is_literal(self, quantity: Quantity) -> bool:
        """Whether it is quoted or assigned: something to type as it is."""
        before = self.text.before(quantity.start, 1)
        after = self.text.plain[quantity.end : quantity.end + 1]
        return _ASSIGNED.search(self.text.before(quantity.start, 3)) is not None or (
            before in _QUOTES and after in _QUOTES
        )


_ASSIGNED = lazy_regex(r"(?:[\w\]]=|\w\[|\d:|\{)$")
_NAME = lazy_regex(
    r"(?!ST|ND|RD|TH)[A-Z]{1,5}s?(?![A-Za-z])|(?i:fa\b|rd[- ]part[yi]|(?:st|nd)-(?:party|class|hand))"
)
_QUOTES = frozenset("\"'`«»")
