"""Units by their CLDR names and currencies by their ISO codes, and what converts to what."""

from decimal import Decimal

PERCENT = "concentr-percent"
HOUR = "duration-hour"
MINUTE = "duration-minute"
DAY = "duration-day"
CENT = "cent"

# Each unit in terms of one base unit for its dimension.
_SIZES = {
    "length": "kilometer 1000, meter 1, centimeter .01, millimeter .001, micrometer 1e-6, nanometer 1e-9, "
    "mile 1609.344, yard .9144, foot .3048, inch .0254, nautical-mile 1852, mile-scandinavian 1e4, "
    "furlong 201.168, fathom 1.8288",
    "area": "square-kilometer 1e6, hectare 1e4, square-meter 1, square-centimeter 1e-4, "
    "square-mile 2589988.11, acre 4046.856, square-foot .09290304, square-inch .00064516",
    "volume": "cubic-meter 1000, cubic-centimeter .001, cubic-foot 28.3168, liter 1, deciliter .1, "
    "centiliter .01, milliliter .001, gallon 3.785412, gallon-imperial 4.54609, quart .946353, "
    "pint .473176, cup .24, fluid-ounce .0295735, tablespoon .015, teaspoon .005, "
    "barrel 158.987, bushel 35.2391",
    "mass": "tonne 1000, kilogram 1, gram .001, milligram 1e-6, microgram 1e-9, ton 907.18474, "
    "pound .45359237, ounce .028349523, stone 6.35029",
    "speed": "kilometer-per-hour 1, meter-per-second 3.6, mile-per-hour 1.609344, knot 1.852",
    "duration": "year 31557600, month 2629800, week 604800, day 86400, hour 3600, minute 60, second 1, "
    "millisecond .001, microsecond 1e-6, nanosecond 1e-9",
    "digital": "petabyte 1e15, terabyte 1e12, gigabyte 1e9, megabyte 1e6, kilobyte 1e3, byte 1, "
    "terabit 125e9, gigabit 125e6, megabit 125e3, kilobit 125, bit .125",
    "frequency": "gigahertz 1e9, megahertz 1e6, kilohertz 1e3, hertz 1",
    "power": "gigawatt 1e9, megawatt 1e6, kilowatt 1e3, watt 1, horsepower 745.7",
    "energy": "kilowatt-hour 3600, kilocalorie 4.184, kilojoule 1",
    "pressure": "bar 100, millibar .1, hectopascal .1, kilopascal 1, pound-force-per-square-inch 6.894757",
    "electric": "ampere 1, milliampere .001",
    "concentr": "percent .01, permille .001",
    "temperature": "celsius 1, fahrenheit 1",
}
SIZES = {
    f"{dimension}-{name}": Decimal(size)
    for dimension, units in _SIZES.items()
    for name, size in map(str.split, units.split(","))
}
CELSIUS, FAHRENHEIT = "temperature-celsius", "temperature-fahrenheit"

DOLLARS = frozenset({"USD", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD"})
PESOS = frozenset({"MXN", "ARS", "CLP", "COP", "PHP"})
CROWNS = frozenset({"SEK", "NOK", "DKK", "ISK", "CZK"})
RUPEES = frozenset({"INR", "PKR", "LKR", "NPR"})
_OTHER_CURRENCIES = (
    "EUR GBP JPY CNY CHF KRW RUB UAH PLN HUF RON BGN TRY BRL ZAR ILS AED SAR EGP THB VND IDR MYR NGN"
)
CURRENCIES = DOLLARS | PESOS | CROWNS | RUPEES | frozenset(_OTHER_CURRENCIES.split())

_PHYSICAL = ("length", "area", "volume", "mass", "speed", "temperature")
_EVERYDAY = (
    ("length-mile", "length-kilometer"),
    ("length-foot", "length-meter"),
    ("length-inch", "length-centimeter"),
    ("mass-pound", "mass-kilogram"),
    (FAHRENHEIT, CELSIUS),
)
_ROUNDING_ALLOWED = Decimal("0.105")
_CLOSE_ENOUGH = Decimal("0.025")


def dimension(unit: str) -> str:
    return unit.partition("-")[0] if unit in SIZES else "money"


def convert(value: Decimal, unit: str, into: str) -> Decimal | None:
    """`value` in another unit, or None where the two do not convert."""
    if unit == into:
        return value
    if (unit, into) == (FAHRENHEIT, CELSIUS):
        return (value - 32) * 5 / 9
    if (unit, into) == (CELSIUS, FAHRENHEIT):
        return value * 9 / 5 + 32
    if dimension(unit) != dimension(into):
        return None
    if unit in SIZES:
        return value * SIZES[unit] / SIZES[into]
    if CENT in (unit, into):
        return value / 100 if unit == CENT else value * 100
    return None


def converts_to(value: Decimal, unit: str, written: Decimal, into: str) -> bool:
    """Whether `written` is the conversion, rounded as a careful translator might."""
    exact = convert(value, unit, into)
    if exact is None or unit == into:
        return exact == written
    error = abs(exact - written)
    if dimension(unit) == "digital":
        return error <= abs(exact) * _ROUNDING_ALLOWED and _binary_multiple(exact, written)
    if dimension(unit) == "duration":
        quinzaine = unit == "duration-week" and value == 2 and written == 15
        return quinzaine or error <= abs(exact) * _CLOSE_ENOUGH
    if dimension(unit) == "temperature":
        return error < 1 or (abs(exact) > 100 and error <= abs(exact) * _CLOSE_ENOUGH)
    if _is_power_of_ten(exact / value if value else value):
        return not error
    last_place = Decimal(1).scaleb(int(written.normalize().as_tuple().exponent))
    allowed = _ROUNDING_ALLOWED if error < last_place and written != value else _CLOSE_ENOUGH
    return error <= abs(exact) * allowed


def is_physical(units: frozenset[str]) -> bool:
    """Whether these measure something that countries measure in different units."""
    return any(dimension(unit) in _PHYSICAL for unit in units)


def could_convert(value: Decimal, units: frozenset[str], written: Decimal) -> bool:
    """Whether `written` is the conversion into any unit at all."""
    return any(converts_to(value, unit, written, into) for unit in units & SIZES.keys() for into in SIZES)


def is_roughly(
    value: Decimal, units: frozenset[str], written: Decimal, others: frozenset[str], share: Decimal
) -> bool:
    """Whether `written` is within a share of the conversion into another system of units."""
    pairs = ((unit, into) for unit in units for into in others - units - {CELSIUS, FAHRENHEIT})
    conversions = filter(None, (convert(value, unit, into) for unit, into in pairs))
    return is_physical(units) and any(
        abs(exact - written) <= exact * share and not _is_power_of_ten(exact / value) for exact in conversions
    )


def looks_converted(value: Decimal, written: Decimal) -> bool:
    """Whether two bare numbers are to each other as miles to kilometres, or another everyday pair."""
    last_place = Decimal(1).scaleb(int(written.as_tuple().exponent))
    pairs = (*_EVERYDAY, *((into, unit) for unit, into in _EVERYDAY))
    conversions = filter(None, (convert(value, unit, into) for unit, into in pairs))
    return value >= 10 and any(abs(exact - written) <= last_place / 2 for exact in conversions)


def _binary_multiple(exact: Decimal, written: Decimal) -> bool:
    """A kilobyte is 1,000 or 1,024 bytes, depending on who writes."""
    step = Decimal("1.024")
    return any(exact * step**power == written or written * step**power == exact for power in range(4))


def _is_power_of_ten(ratio: Decimal) -> bool:
    return ratio.normalize().as_tuple().digits == (1,)
